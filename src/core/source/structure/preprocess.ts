/**
 * Does the work of the C preprocessor for the program's own headers and macros, because tree-sitter does not. The
 * system's headers are not read: their macros contain loops and calls that the student did not write.
 */
import type { NamedFile, Program } from '../../model/program.js';
import { toText } from '../../text/bytes.js';
import { fileNameOf, folderOf } from '../../text/path.js';
import { fitToGrammar } from './grammar-gaps.js';
import { type Budget, defineMacro, expand, type Macro, type Token } from './macros.js';
import type { Import, Line } from './model.js';

export interface Preprocessed {
  /** All the files in one text, with one token on each line. */
  readonly text: string;
  /** For each line of `text`, where it came from. */
  readonly origins: readonly Line[];
  readonly includes: readonly Import[];
  /** The first `#if` whose value is not known. It may depend on the system's headers. */
  readonly uncertain?: Line;
  readonly isTooLarge: boolean;
}

const TOKEN = new RegExp(
  [
    /\n|(?<space>[^\S\n]+|\\[ \t]*\n|\/\/(?:\\\n|.)*|\/\*[\s\S]*?(?:\*\/|$))/,
    /(?<string>(?:u8|[uUL])?(?:R"(?<end>[^\s()]{0,16})\([\s\S]*?\)\k<end>"|"(?:\\[\s\S]|[^"\\\n])*"))/,
    /(?<character>(?:u8|[uUL])?'(?:\\.|[^'\\\n])+')/,
    /\.?\d(?:[eEpP][-+]|'\w|[\w.])*|[\p{L}\p{M}\p{N}_$]+/u,
    /\.\.\.|<=>|<<=?|>>=?|->\*?|##|::|\+\+|--|&&|\|\||[-+*/%&|^!=<>]=|[\s\S]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);
const DEFINED = /^(__GNUC__|__linux__|__linux|__unix__|__unix|linux|unix|__STDC__)$/;
/** Names that students test, and that no header or compiler defines on Linux. */
const NOT_DEFINED =
  /^(_*(WIN(32|64|DOWS)|MSC_VER|APPLE|MINGW\d*|CYGWIN|N?DEBUG\w*|LOCAL\w*|TEST\w*)_*|ONLINE_JUDGE|__cplusplus)$/i;
const MAX_STEPS = 1_000_000;
const MAX_INCLUDE_DEPTH = 50;

/** `assume` is the value of a condition that is not known. */
export function preprocess(
  program: Program,
  sources: readonly NamedFile[],
  isCpp: boolean,
  assume: boolean,
): Preprocessed {
  const output: Token[] = [];
  const includes: Import[] = [];
  const budget: Budget = { left: MAX_STEPS };
  const written = new Set<NamedFile>();
  let uncertain: Line | undefined;

  const readFile = (file: NamedFile, macros: Map<string, Macro>, seen: Set<NamedFile>, depth: number): void => {
    // A header that several files include is needed only once, but each of them needs its macros.
    const isNew = !written.has(file);
    written.add(file);
    seen.add(file);
    const branches: { isActive: boolean; wasTaken: boolean }[] = [];
    let code: Token[] = [];
    const flush = (): void => {
      if (isNew) for (const token of expand(code, macros, budget)) output.push(token);
      code = [];
    };
    const lines = linesOf(file, toText(file.content));
    for (const [at, tokens] of lines.entries()) {
      const [first, directive, ...rest] = tokens;
      const word = first?.text === '#' ? (directive?.text ?? '') : undefined;
      if (word?.startsWith('if')) branches.push({ isActive: false, wasTaken: branches.some((each) => !each.isActive) });
      const branch = branches.at(-1);
      if (branch && first && word && /^(if|el)/.test(word)) {
        const name = rest[0]?.text ?? '';
        const isGuard = word === 'ifndef' && !macros.has(name) && lines[at + 1]?.[2]?.text === name;
        const value = branch.wasTaken ? false : word === 'else' || isGuard || conditionOf(word, rest, macros, isCpp);
        if (value === undefined && !file.provided) uncertain ??= first;
        branch.isActive = value ?? assume !== word.endsWith('ndef');
        branch.wasTaken ||= branch.isActive;
      } else if (word === 'endif') branches.pop();
      else if (branch && !branch.isActive) continue;
      else if (word === undefined) for (const token of tokens) code.push(token);
      else flush();
      if (branches.some((each) => !each.isActive) || !first || !rest[0]) continue;
      if (word === 'define') macros.set(rest[0].text, defineMacro(rest.slice(1)));
      if (word === 'undef') macros.delete(rest[0].text);
      if (word !== 'include') continue;
      const named = /^["<]/.test(rest[0].text) ? rest : expand(rest, macros, budget);
      const [, quote, name = ''] = /^(["<])([^">]*)/.exec(named.map(({ text }) => text).join('')) ?? [];
      const target = findHeader(program, file, name, quote === '"');
      if (isNew) includes.push({ file, line: first.line, path: [name], target });
      if (target && !seen.has(target) && depth < MAX_INCLUDE_DEPTH) readFile(target, macros, seen, depth + 1);
    }
    flush();
  };
  for (const file of sources) readFile(file, macrosOfFlags(program, file), new Set(), 0);
  const origins = fitToGrammar(output, isCpp);
  const text = origins.map(({ text }) =>
    text.endsWith('"') ? text.replace(/^\w*R".*|\\\n/gs, (all) => (all.length > 2 ? '""' : '')) : text,
  );
  return { text: text.join('\n'), origins, includes, uncertain, isTooLarge: budget.left <= 0 };
}

/** The tokens of each line that has any. A line that ends in a backslash goes on in the next. */
function linesOf(file: NamedFile, source: string): Token[][] {
  const lines: Token[][] = [[]];
  let [line, isAfterSpace] = [1, false];
  for (const { 0: text, groups = {} } of source.replaceAll('\r\n', '\n').matchAll(TOKEN)) {
    if (text === '\n') lines.push([]);
    else if (!groups.space) lines.at(-1)?.push({ text: groups.character ? '0' : text, file, line, isAfterSpace });
    isAfterSpace = Boolean(groups.space);
    if (text.includes('\n')) line += text.split('\n').length - 1;
  }
  return lines.filter((tokens) => tokens.length > 0);
}

function macrosOfFlags({ language }: Program, file: NamedFile): Map<string, Macro> {
  const flags = [...(language.build ?? []), ...language.flags].join(' ');
  const provided = { ...file, provided: true };
  return new Map(
    [...flags.matchAll(/(?:^| )-D ?(\w+)(?:=(\S*))?/g)].map(([, name = '', value = '1']) => [
      name,
      { body: linesOf(provided, value).flat() },
    ]),
  );
}

/** Understands numbers, `defined`, `!`, `&&` and `||`. Undefined for anything else. */
function conditionOf(
  word: string,
  tokens: readonly Token[],
  macros: ReadonlyMap<string, Macro>,
  isCpp: boolean,
): boolean | undefined {
  const valueOfTerm = (term: string): boolean | undefined => {
    const [, not, defined, name = ''] = /^(! )?(defined )?(?:\( )?(\w+)(?: \))?$/.exec(term) ?? [];
    const macro = macros.get(name);
    const text = macro && !defined ? macro.body.map(({ text }) => text).join(' ') : name;
    let value: boolean | undefined;
    if (/^(\d+|true|false)$/.test(text)) value = !/^(0+|false)$/.test(text);
    else if (macro) value = defined ? true : undefined;
    else if (DEFINED.test(name) || (isCpp && name === '__cplusplus')) value = true;
    else if (NOT_DEFINED.test(name)) value = false;
    return value === undefined ? undefined : value !== Boolean(not);
  };
  const combine = (values: readonly (boolean | undefined)[], decisive: boolean): boolean | undefined =>
    values.includes(decisive) ? decisive : values.includes(undefined) ? undefined : !decisive;
  const start = word.endsWith('ndef') ? '! defined ' : word.endsWith('def') ? 'defined ' : '';
  const text = start + tokens.map(({ text }) => text).join(' ');
  if (/\((?! \w+ \))/.test(text)) return undefined;
  const alternatives = text.split(' || ').map((all) => combine(all.split(' && ').map(valueOfTerm), false));
  return combine(alternatives, true);
}

function findHeader({ files }: Program, from: NamedFile, name: string, isQuoted: boolean): NamedFile | undefined {
  const exact = files.find(({ path }) => path === folderOf(from.path) + name);
  if (!isQuoted) return files.find(({ path, provided }) => provided && path === name);
  return exact ?? files.find(({ path }) => fileNameOf(path) === fileNameOf(name));
}
