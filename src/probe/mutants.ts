/** Makes mutants: copies of a program with one token changed. Comments and strings are never changed. */

import type { SupportFiles } from '../core/host.js';
import { languageOf } from '../core/languages/table.js';
import type { NamedFile, Program } from '../core/model/program.js';
import { parserFor } from '../core/source/parse.js';
import { tokensOf } from '../core/source/tokens.js';
import { fromCharCodes, toBytes, toLatin1, toValidText } from '../core/text/bytes.js';
import type { Mutation } from './verify/verification.js';

export interface Mutant extends Mutation {
  readonly program: Program;
}

const OPPOSITES: readonly (readonly [string, string])[] = [
  ['<', '<='],
  ['>', '>='],
  ['<', '>='],
  ['>', '<='],
  ['==', '!='],
  ['===', '!=='],
  ['+', '-'],
  ['+=', '-='],
  ['++', '--'],
  ['and', 'or'],
  ['&&', '||'],
  ['True', 'False'],
  ['true', 'false'],
  ['min', 'max'],
  ['all', 'any'],
  ['break', 'continue'],
];

const ONE_WAY: readonly (readonly [string, string])[] = [
  ...['*', '/', '//', '%'].map((operator) => [operator, '+'] as const),
  ['not', ''],
  ['!', ''],
];

const CHANGES = [...OPPOSITES, ...OPPOSITES.map(([a, b]) => [b, a] as const), ...ONE_WAY];

/** Returns no mutants for a language that aval has no grammar for. */
export async function mutantsOf(support: SupportFiles, program: Program): Promise<Mutant[]> {
  const files = program.files.filter(({ path, provided }) => !provided && languageOf(path, [program.language]));
  return (await Promise.all(files.map((file) => mutateFile(support, program, file)))).flat();
}

async function mutateFile(support: SupportFiles, program: Program, file: NamedFile): Promise<Mutant[]> {
  // A file that is not UTF-8 is read as Latin-1, so that the bytes around the change stay as they are.
  const utf8 = toValidText(file.content);
  const [source, encode] = utf8 === undefined ? [fromCharCodes(file.content), toLatin1] : [utf8, toBytes];
  const parse = await parserFor(support, file.path);
  // Changing Python's `__name__ == '__main__'` would only make a program that does nothing.
  const tokens = (parse ? tokensOf(parse, source) : []).filter((_, index, all) => all[index - 1]?.text !== '__name__');
  return tokens.flatMap(({ text: from, at }) =>
    changesOf(from).map((to): Mutant => {
      const before = source.slice(0, at);
      const changed = before + to + source.slice(at + from.length);
      const files = program.files.map((each) => (each === file ? { ...file, content: encode(changed) } : each));
      const [line, column] = [before.split('\n').length, at - before.lastIndexOf('\n')];
      const code = changed.split('\n')[line - 1]?.trim() ?? '';
      return { program: { ...program, files }, file: file.path, line, column, from, to, code };
    }),
  );
}

function changesOf(token: string): string[] {
  if (token === '0') return ['1', '(-1)'];
  if (/^[1-9]\d{0,14}$/.test(token)) return [String(Number(token) + 1), String(Number(token) - 1)];
  return CHANGES.filter(([from]) => from === token).map(([, to]) => to);
}
