import type { SupportFiles } from '../host.js';
import type { Language, Program } from '../model/program.js';
import { LANGUAGES, languageOf } from './table.js';

export const SAMPLE_INPUT = '21\n';
export const SAMPLE_OUTPUT = '42';

/** A tiny correct program, used to check a toolchain. There is none for a suite's own language, or for a build such as `make`. */
export function sampleProgram(support: SupportFiles, language: Language): Program | undefined {
  const known = LANGUAGES.find(({ id }) => id === language.id);
  const namesItsFiles = (language.build ?? language.run).some((word) => word === '{sources}' || word === '{entry}');
  if (!known || !namesItsFiles || !languageOf(`sample${known.extensions[0]}`, [language])) return undefined;
  const entry = `sample${known.extensions[0]}`;
  const content = support.supportFile(entry);
  return { name: entry, language, entry, files: [{ path: entry, content }] };
}
