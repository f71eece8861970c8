/**
 * A generator may be a JavaScript module that exports a fast-check arbitrary. It is then run through a driver, in a box
 * like any other generator: aval never loads a suite's code into its own process.
 */

import type { SupportFiles } from '../host.js';
import type { NamedFile, Program } from '../model/program.js';
import { once } from '../once.js';
import { NO_BYTES, toBytes, toText } from '../text/bytes.js';
import { overlay } from '../upload/files.js';

const DRIVER = 'drive-arbitrary.mjs';
const EXPORTS_ARBITRARY = /^export (const|function) arbitrary\b/m;

const driven = new WeakMap<Program, Program>();

/** The generator as a program that can be run, or undefined when it exports no arbitrary. */
export function withDriver(support: SupportFiles, generator: Program): Program | undefined {
  const source = generator.files.find(({ path }) => path === generator.entry)?.content;
  if (generator.language.id !== 'javascript' || !EXPORTS_ARBITRARY.test(toText(source ?? NO_BYTES))) return undefined;
  const json = (path: string, value: object): NamedFile => ({ path, content: toBytes(JSON.stringify(value)) });
  return once(driven, generator, () => ({
    ...generator,
    entry: DRIVER,
    files: overlay(generator.files, [
      { path: DRIVER, content: support.supportFile(DRIVER) },
      json('package.json', { type: 'module', imports: { '#generator': `./${generator.entry}` } }),
      json('node_modules/fast-check/package.json', { exports: './index.mjs' }),
      { path: 'node_modules/fast-check/index.mjs', content: support.supportFile('fast-check.mjs') },
    ]),
  }));
}
