import { readFileSync } from 'node:fs';
import { packagePath } from '../../node/files/package.js';
import type { Language, Program } from '../model/program.js';
import { LANGUAGES, languageOf } from './table.js';

export const SAMPLE_INPUT = '21\n';
export const SAMPLE_OUTPUT = '42';

/** A tiny program that proves a toolchain, under the suite's flags. There is none for a language that a suite defines, or a build such as `make`. */
export function sampleProgram(language: Language): Program | undefined {
  const known = LANGUAGES.find(({ id }) => id === language.id);
  const namesItsFiles = (language.build ?? language.run).some((word) => word === '{sources}' || word === '{entry}');
  if (!known || !namesItsFiles || !languageOf(`sample${known.extensions[0]}`, [language])) return undefined;
  const entry = `sample${known.extensions[0]}`;
  const content = readFileSync(packagePath('src/core/support', entry));
  return { name: entry, language, entry, files: [{ path: entry, content }] };
}
