/**
 * A generator may be a JavaScript module that exports a fast-check arbitrary. It is then run through a driver, in a box
 * like any other generator: aval never loads a suite's code into its own process.
 */
import { readFileSync } from 'node:fs';
import { packagePath } from '../../node/files/package.js';
import type { NamedFile, Program } from '../model/program.js';
import { once } from '../once.js';
import { overlay } from '../upload/assemble.js';

const DRIVER = 'drive-arbitrary.mjs';
const EXPORTS_ARBITRARY = /^export (const|function) arbitrary\b/m;

const driven = new WeakMap<Program, Program>();

/** The generator as a program that can be run, or undefined when it exports no arbitrary. */
export function withDriver(generator: Program): Program | undefined {
  const source = generator.files.find(({ path }) => path === generator.entry)?.content;
  if (generator.language.id !== 'javascript' || !EXPORTS_ARBITRARY.test(String(source))) return undefined;
  const json = (path: string, value: object): NamedFile => ({ path, content: Buffer.from(JSON.stringify(value)) });
  return once(driven, generator, () => ({
    ...generator,
    entry: DRIVER,
    files: overlay(generator.files, [
      { path: DRIVER, content: readFileSync(packagePath('src/core/support', DRIVER)) },
      json('package.json', { type: 'module', imports: { '#generator': `./${generator.entry}` } }),
      json('node_modules/fast-check/package.json', { exports: './index.mjs' }),
      { path: 'node_modules/fast-check/index.mjs', content: readFileSync(packagePath('dist/fast-check.mjs')) },
    ]),
  }));
}
