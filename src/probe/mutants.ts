/** Small changes to a program, each of one token. Comments and strings are read past, and never changed. */
import type { NamedFile, Program } from '../core/model/program.js';
import type { Mutation } from './verify/verification.js';

export interface Mutant extends Mutation {
  readonly program: Program;
}

const QUOTED = String.raw`"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'`;
const TRIPLE_QUOTED = String.raw`"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''`;
const C_COMMENT = String.raw`//.*|/\*[^]*?\*/`;
const C_DIRECTIVE = String.raw`#[ \t]*(?:include|pragma).*`;
const RAW_STRING = String.raw`(?:u8|[uUL])?R"(?<fence>[^(\s]*)\([^]*?\)\k<fence>"`;
const TEMPLATE = String.raw`\x60(?:\\[^]|\$\{(?:[^{}]|\{[^{}]*\})*\}|[^\x60\\])*\x60`;
const REGEX = String.raw`/(?<=(?:[=(,:;!&|?[{>]|return)\s*/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+/`;
const NUMBER = String.raw`\.?\d(?:[eE][+-]|'(?=\d)|[\w.])*`;
const WORD = String.raw`[\w$\x80-\xff]+`;
const OPERATOR = String.raw`<=>|->|=>|<<=?|>>>?=?|\+\+|--|&&|\|\||\*\*=?|//=?|[=!]==|[-+*/%<>=!]=?`;

/** What to read past, by language. To change Python's `__main__` guard would only make a program that does nothing. */
const SKIPPED: Readonly<Record<string, readonly string[]>> = {
  python: ['#.*', TRIPLE_QUOTED, QUOTED, String.raw`__name__\s*==`],
  c: [C_COMMENT, C_DIRECTIVE, QUOTED],
  cpp: [C_COMMENT, C_DIRECTIVE, RAW_STRING, QUOTED],
  java: [C_COMMENT, TRIPLE_QUOTED, QUOTED],
  javascript: ['#!.*', C_COMMENT, TEMPLATE, REGEX, QUOTED],
};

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

/** None for a language whose comments and strings are not known here. */
export function mutantsOf(program: Program): Mutant[] {
  const skipped = SKIPPED[program.language.id];
  if (!skipped) return [];
  const tokens = new RegExp([...skipped, `(?<token>${NUMBER}|${WORD}|${OPERATOR})`].join('|'), 'g');
  return program.files
    .filter(({ path, provided }) => !provided && program.language.extensions.some((end) => path.endsWith(end)))
    .flatMap((file) => mutateFile(program, file, tokens));
}

function mutateFile(program: Program, file: NamedFile, tokens: RegExp): Mutant[] {
  // As Latin-1, so that the bytes round the change stay as they are.
  const source = file.content.toString('latin1');
  return [...source.matchAll(tokens)].flatMap(({ index, groups }) => {
    const from = groups?.token ?? '';
    return changesOf(from).map((to): Mutant => {
      const before = source.slice(0, index);
      const content = Buffer.from(before + to + source.slice(index + from.length), 'latin1');
      const line = before.split('\n').length;
      return {
        program: { ...program, files: program.files.map((each) => (each === file ? { ...file, content } : each)) },
        file: file.path,
        line,
        column: index - before.lastIndexOf('\n'),
        from,
        to,
        code: content.toString().split('\n')[line - 1]?.trim() ?? '',
      };
    });
  });
}

function changesOf(token: string): string[] {
  if (token === '0') return ['1', '(-1)'];
  if (/^[1-9]\d{0,14}$/.test(token)) return [String(Number(token) + 1), String(Number(token) - 1)];
  return CHANGES.filter(([from]) => from === token).map(([, to]) => to);
}
