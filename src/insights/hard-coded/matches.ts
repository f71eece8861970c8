/** Finds where a source has a test's answer, and the test's input beside it. `suspects.ts` decides what that means. */
import { once } from '../../core/once.js';
import type { Answer } from './answers.js';
import { type Literal, type LiteralSource, useOf } from './literals.js';
import { isGiven, isLookedUp } from './statements.js';
import { isNumber } from './words.js';

export interface Match {
  readonly answer: Answer;
  readonly source: Pick<LiteralSource, 'path' | 'text'>;
  readonly written: readonly Literal[];
  /** The words of the input that choose this answer. Empty when there are none. */
  readonly key: readonly Literal[];
  /** The key has all of the input, or all but the count at its start. */
  readonly hasWholeInput: boolean;
  /** The answer is printed or returned where it is written. */
  readonly isGiven: boolean;
  /** The entries around it include some that no open test has, as in a table of all the months. */
  readonly isInLargerTable: boolean;
}

/** These bound the work for one answer in one file. */
const MAX_STARTS = 40;
const MAX_GAP = 400;
const MAX_SPAN = 600;
/** How many literals on each side of a match show whether it is in a larger table. */
const NEIGHBOURS = 6;

const OTHER_BRANCH = /\b(?:if|elif|else|for|while|def|break|default)\b|\breturn\b[^;\n]*[;\n]|\}/;
const SAME_CONDITION = /^[^;{}]*(?:&&|\|\||\b(?:and|or|case|if)\b|\{\s*if\b)[^;{}]*$|^[\s)]*\{\s*if\b[^;{}]*$/;
const KEY_TO_VALUE = /^(?:[\s,:=()[\]{}-]|new \w+|\w+\.of)*$/;

/** `openWords` has the words of all the open tests. */
export function matchesIn(source: LiteralSource, answers: readonly Answer[], openWords: ReadonlySet<string>): Match[] {
  const { path, text, literals } = source;
  const starts = new Map<string, number[]>();
  for (const [at, { word }] of literals.entries()) if (openWords.has(word)) once(starts, word, () => []).push(at);
  const isOtherEntry = (literal: Literal): boolean =>
    !openWords.has(literal.word) &&
    !/^(?:[012]|main)$/.test(literal.word) &&
    ['compared', 'entry'].includes(useOf(source, literal));
  return answers.flatMap((answer) =>
    (starts.get(answer.needed[0] ?? '') ?? []).slice(0, MAX_STARTS).flatMap((start) => {
      const [from, to] = spanOf(source, answer, start) ?? [];
      const first = from === undefined ? undefined : literals[from];
      if (from === undefined || to === undefined || !first) return [];
      const key = keyBefore(source, answer, from, openWords) ?? keyAfter(source, answer, to);
      // Any program has these.
      if (key.length === 0 && /^[01]$/.test(answer.text)) return [];
      const given = isGiven(source, first);
      const isEntry = useOf(source, key[0] ?? first) === 'entry';
      if (isEntry && !given && !isLookedUp(source, first, answer.isCall)) return [];
      const around = literals.slice(Math.max(0, from - key.length - NEIGHBOURS), to + NEIGHBOURS);
      return {
        answer,
        source: { path, text },
        written: literals.slice(from, to),
        key,
        hasWholeInput: key.length > 0 && isWholeInput(key, answer),
        isGiven: given,
        isInLargerTable: new Set(around.filter(isOtherEntry).map((each) => each.start)).size > 1,
      };
    }),
  );
}

/** The indexes of the literals that give the answer, when its first needed word is at `start`. */
function spanOf(source: LiteralSource, { needed, output }: Answer, start: number): [number, number] | undefined {
  const { literals } = source;
  const fits = (literal: Literal | undefined): literal is Literal =>
    literal !== undefined && output.has(literal.word) && ['value', 'entry'].includes(useOf(source, literal));
  let [from, to] = [start, start];
  for (let found = 0; found < needed.length; to++) {
    const literal = literals[to];
    if (!fits(literal) || to - start > MAX_SPAN) return undefined;
    if (to > start && literal.start - (literals[to - 1]?.end ?? 0) > MAX_GAP) return undefined;
    if (literal.word === needed[found]) found++;
  }
  // A string that says more than the output is a message of its own.
  for (; from > 0 && literals[from - 1]?.start === literals[from]?.start; from--)
    if (!fits(literals[from - 1])) return undefined;
  for (; literals[to]?.start === literals[to - 1]?.start; to++) if (!fits(literals[to])) return undefined;
  return [from, to];
}

/** As in `if n == 10: print(55)` and `{10: 55}`. */
function keyBefore(
  source: LiteralSource,
  { input, output }: Answer,
  from: number,
  openWords: ReadonlySet<string>,
): Literal[] | undefined {
  const { code, literals } = source;
  const between = (at: number): string => code.slice(literals[at]?.end, literals[at + 1]?.start);
  const isUsed = (at: number, ...uses: string[]): boolean => {
    const literal = literals[at];
    return literal !== undefined && between(at).length <= MAX_GAP && uses.includes(useOf(source, literal));
  };
  const wordAt = (at: number): string => literals[at]?.word ?? '';
  const unused = [...input];
  const take = (at: number): Literal[] => {
    const index = unused.indexOf(wordAt(at));
    return index >= 0 && unused.splice(index, 1) ? literals.slice(at, at + 1) : [];
  };

  let last = from - 1;
  while (isUsed(last, 'value', 'entry') && output.has(wordAt(last)) && from - last <= output.size + input.length)
    last--;
  // `strcmp(a, "b") == 0` ends with a literal that is not the input.
  if (isUsed(last, 'compared') && wordAt(last) === '0' && /^\) ?== ?$/.test(between(last - 1))) last--;
  if (isUsed(last, 'compared')) {
    if (OTHER_BRANCH.test(code.slice(literals[last]?.list.end, literals[from]?.start).replace(/^[\])}]+/, '')))
      return undefined;
    const key: Literal[] = [];
    for (let at = last; isUsed(at, 'compared') && (openWords.has(wordAt(at)) || wordAt(at) === '0'); at--) {
      key.unshift(...take(at));
      if (literals[at - 1]?.list !== literals[at]?.list && !SAME_CONDITION.test(between(at - 1))) break;
    }
    return key.length > 0 ? key : undefined;
  }
  // The answer may start with some words of the input.
  for (let end = from; end > last; end--) {
    const key: Literal[] = [];
    unused.splice(0, unused.length, ...input);
    for (let at = end - 1; isUsed(at, 'entry') && KEY_TO_VALUE.test(between(at)) && unused.includes(wordAt(at)); at--)
      key.unshift(...take(at));
    if (key.length > 0 && unused.length === 0) return key;
  }
  return undefined;
}

/** As in Python's `55 if n == 10 else`. */
function keyAfter(source: LiteralSource, { input }: Answer, to: number): Literal[] {
  const { code, literals } = source;
  const end = literals[to - 1]?.end ?? 0;
  const condition = /^[\])]* if [^\n]*? else\b/.exec(code.slice(end, end + MAX_GAP))?.[0] ?? '';
  return literals
    .slice(to, to + input.length)
    .filter((each) => each.start < end + condition.length && input.includes(each.word))
    .filter((each) => useOf(source, each) === 'compared');
}

function isWholeInput(key: readonly Literal[], { input }: Answer): boolean {
  const startsWithCount = input.length > 2 && isNumber(input[0] ?? '') && Number(input[0]) <= input.length;
  return key.length >= input.length - Number(startsWithCount);
}
