/** Reads the numbers and strings of a source file, and how each is used. It uses patterns, and never the parser. */
import { once } from '../../core/once.js';
import { blank, commentsAndStrings, type Source } from '../../core/source/search.js';
import { withoutOwnChecks } from './own-checks.js';
import { normalWord, wordsIn } from './words.js';

/** One word of a literal. The words of a string all have the offsets of the whole string. */
export interface Literal {
  readonly word: string;
  readonly start: number;
  readonly end: number;
  /** The offsets of the literals that only commas and brackets separate from this one. */
  readonly list: { readonly start: number; end: number; size: number };
}

export interface LiteralSource extends Pick<Source, 'path' | 'text'> {
  /** `text` without comments and the student's own checks. Each character of a string is `"`. */
  readonly code: string;
  readonly literals: readonly Literal[];
}

/**
 * `compared`: the program asks whether something equals it. `entry`: it is in a table. `operand`: the program computes
 * with it. `value`: it is printed, returned, assigned or passed to a function.
 */
export type Use = 'compared' | 'entry' | 'operand' | 'value';

const LITERAL = /"+|(?<![\w.])\d[\d_]*(?:\.\d+)?|\b(?:[Tt]rue|[Ff]alse)\b/g;
const ESCAPE_OR_FIELD = /\\[a-z]|%[-+\d.]{0,8}l{0,2}[a-z]|\$?\{[\w.:+\- ]{0,40}\}/g;
const BETWEEN_ITEMS = /^[Llnf]{0,2}[\s,()[\]{}-]*$/;

/** What opens a list in Java and C++. */
const TYPE = /(?:new \w+(?:\[\])+|(?:\w+\.)(?:of|asList)|(?:std::)?\w+<[\w:<>, ]+>)?/.source;
const COMPARES =
  /(?:[^!=]===?|\bcase|(?<!\bfor [\w, ()]*)\bin|(?:equals\w*|compare\w*|cmp|strstr|startswith|includes|contains) ?\((?:[\w[\]]+,)?)/i;
const COMPARED_BEFORE = new RegExp(`${COMPARES.source}\\s*${TYPE}[\\s([{-]*$`, 'i');
const COMPARED_AFTER = /^[\s)\]}]{0,9}(?:==|\.equals|\.includes|in\b)/;
const OPERATOR_BEFORE = /(?:[*/%+^&|]=?|[\w)\]] ?-=?|(?<![<=-])[<>]=?|!==?)[\s(]*-?$/;
const OPERATOR_AFTER = /^ ?(?:[*/%+^-](?!>)|[<>](?![<>])|!=)/;
const STORED = /\b(?:put|set|of|entry|insert|emplace|make_pair|dict|Map|asList) ?\([\s([{-]*$/;
const ARGUMENT = /(?<!\breturn|\bin|\bof)(?<=\w) ?\([\s([{-]*$/;

const uses = new WeakMap<Literal['list'], Use>();

export function readLiterals(
  { path, text }: Pick<Source, 'path' | 'text'>,
  language: string,
  isCalled = false,
): LiteralSource {
  const marked = text.replace(commentsAndStrings(language), (piece, at: number) =>
    /^R?["'`]/.test(piece) && !(language === 'python' && isDocstring(text, piece, at))
      ? '"'.repeat(piece.length)
      : blank(piece),
  );
  const code = withoutOwnChecks(marked, language, isCalled);
  const literals: Literal[] = [];
  let list: Literal['list'] | undefined;
  for (const { 0: found, index: start } of code.matchAll(LITERAL)) {
    const end = start + found.length;
    const isString = found.startsWith('"');
    if (!isString && isIndex(code, start, end)) continue;
    if (!list || !BETWEEN_ITEMS.test(code.slice(list.end, start))) list = { start, end, size: 0 };
    list.end = end;
    list.size++;
    const words = isString
      ? wordsIn(text.slice(start, end).replace(/^R/, '').replace(ESCAPE_OR_FIELD, ' '))
      : [normalWord(found.replaceAll('_', ''))];
    for (const word of words) literals.push({ word, start, end, list });
  }
  return { path, text, code, literals };
}

export function useOf({ code }: LiteralSource, { list }: Literal): Use {
  return once(uses, list, () => {
    const [before, after] = [codeBefore(code, list.start), code.slice(list.end, list.end + 20)];
    const isString = code.charAt(list.start) === '"';
    const hasOperator = !isString && OPERATOR_BEFORE.test(before);
    if (!isString && OPERATOR_AFTER.test(after)) return 'operand';
    if (COMPARED_BEFORE.test(before) || (!hasOperator && COMPARED_AFTER.test(after))) return 'compared';
    if (hasOperator) return 'operand';
    if (STORED.test(before)) return 'entry';
    if (ARGUMENT.test(before)) return 'value';
    const isKey = /[,{[(]\s*-?$/.test(before) && /^[\s)\]]*(?::|=[^=])/.test(after);
    return isKey || list.size > 1 ? 'entry' : 'value';
  });
}

/** The last of the code before an offset, with runs of spaces made short. */
function codeBefore(code: string, at: number): string {
  return code
    .slice(Math.max(0, at - 200), at)
    .replace(/\s+/g, ' ')
    .slice(-60);
}

/** A string that starts a statement. */
function isDocstring(text: string, piece: string, at: number): boolean {
  return /^("""|''')/.test(piece) && /(?:^|[^\s(,=[+\\]\s*\n)\s*r?$/.test(text.slice(Math.max(0, at - 200), at));
}

/** `v[2]` names a place. But `answers[20] = 6765` makes an entry of a table. */
function isIndex(code: string, start: number, end: number): boolean {
  if (code.charAt(start - 1) !== '[' || code.charAt(end) !== ']') return false;
  return /[\w)\]]/.test(code.charAt(start - 2)) && !/^\] ?= ?[-\d"]/.test(code.slice(end, end + 6));
}
