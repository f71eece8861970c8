/**
 * Says how unlikely it is that an honest program has some words. The unit is about one digit: `7` weighs 1, and `6765`
 * weighs 4. What the assignment itself needs, such as a message or a constant, weighs nothing.
 */
import { LANGUAGES } from '../../core/languages/table.js';
import type { Suite } from '../../core/model/suite.js';
import { sum } from '../../core/score/points.js';
import { readSources } from '../../core/source/search.js';
import { decodeStart } from '../../core/text/decode.js';
import type { Answer } from './answers.js';
import { readLiterals } from './literals.js';
import type { Match } from './matches.js';
import { countWords, isNumber, wordsIn } from './words.js';

export interface WeighedMatch extends Match {
  readonly keyWeight: number;
  readonly answerWeight: number;
}

/** A word is a part of the assignment when this share of the programs that pass every test have it. */
const MOST = 0.6;
/** For a long number, they must also be this many. */
const MANY = 5;
const MAX_STATEMENT_BYTES = 100_000;
/** An honest program may have a special case for the largest or the smallest integer. */
const INTEGER_LIMITS = new Set(
  [7n, 8n, 15n, 16n, 31n, 32n, 63n, 64n].flatMap((bits) => [2n ** bits - 1n, 2n ** bits]).map(String),
);

/** `solvers` has the words of each program that passes every test. */
export function weigher(
  suite: Suite,
  answers: readonly Answer[],
  solvers: readonly ReadonlySet<string>[],
): (match: Match) => WeighedMatch {
  const staff = staffWords(suite);
  const staffText = ` ${staff.join(' ')} `;
  const statement = new Set(
    suite.statement.flatMap(({ content }) => wordsIn(decodeStart(content, MAX_STATEMENT_BYTES))),
  );
  const distinct = [...new Map(answers.map((answer) => [`${answer.input.join(' ')}>${answer.text}`, answer])).values()];
  const sameAnswers = countWords(distinct.map(({ text }) => [text]));
  const usual = new Set([
    ...staff,
    ...repeatedWords(distinct.map(({ input }) => input)),
    ...repeatedWords(distinct.map(({ output }) => output)),
    ...classWords(solvers, suite.reference !== undefined),
  ]);
  const weigh = (words: readonly string[], isUsual: (word: string) => boolean): number => {
    if (staffText.includes(` ${words.join(' ')} `)) return 0;
    // A list of usual numbers can still be an unusual list.
    const least = (word: string): number => (words.length > 1 && isNumber(word) && word !== '0' ? 0.5 : 0);
    return sum(words.map((word) => Math.max(least(word), isUsual(word) ? 0 : weightOf(word))));
  };
  return (match) => {
    const { answer, key, written } = match;
    // The statement gives both constants and examples. Only an example comes with its input.
    const isExample = answer.input.every((word) => statement.has(word));
    const isUsual = (word: string): boolean => usual.has(word) || (!isExample && statement.has(word));
    const own = written.map(({ word }) => word).filter((word) => !answer.frame.has(word));
    const most = (sameAnswers.get(answer.text) ?? 0) > 1 ? 1 : Number.POSITIVE_INFINITY;
    const keyWords = key.map(({ word }) => word);
    return { ...match, keyWeight: weigh(keyWords, isUsual), answerWeight: Math.min(most, weigh(own, isUsual)) };
  };
}

function weightOf(word: string): number {
  if (!isNumber(word)) return Math.min(word.length, 8) / 2;
  if (word === '0' || word === '1') return 0;
  if (word === '2') return 0.5;
  if (INTEGER_LIMITS.has(word)) return 1;
  // Limits and markers are often round, or all nines.
  if (/^9{2,}$/.test(word)) return 1.5;
  const digits = word.replace('.', '').replace(/^0+/, '');
  return digits.endsWith('0') ? digits.search(/0{1,30}$/) + 0.5 : digits.length;
}

function staffWords({ reference, starter, provide, perLanguage }: Suite): string[] {
  const provided = [...(perLanguage?.values() ?? [])].flatMap((own) => own.provide);
  const files = [...(reference?.files ?? []), ...starter, ...provide, ...provided];
  const languages = new Map([...LANGUAGES, ...(reference ? [reference.language] : [])].map((each) => [each.id, each]));
  const sources = [...languages.values()].flatMap((language) =>
    readSources({ language, files })
      .filter(({ path }) => !/\.h(pp)?$/.test(path) || language.id === 'cpp')
      .map((source) => readLiterals(source, language.id)),
  );
  return sources.flatMap(({ literals }) => literals.map(({ word }) => word));
}

/** The commands and the messages of an assignment are in several tests. */
function repeatedWords(lists: readonly Iterable<string>[]): string[] {
  return [...countWords(lists)].filter(([word, tests]) => tests > 1 && !isNumber(word)).map(([word]) => word);
}

/** A reference shows which numbers can be computed. Without one, the class can show that one is a constant. */
function classWords(solvers: readonly ReadonlySet<string>[], hasReference: boolean): string[] {
  const all = solvers.length + Number(hasReference);
  // Among a few programs, those that hard-code can be the most.
  const enough = Math.min(all, MOST * all + 2);
  const isConstant = (word: string, programs: number): boolean =>
    !hasReference && (weightOf(word) <= 3 || programs >= MANY);
  return [...countWords(solvers)]
    .filter(([word, programs]) => programs >= enough && (!isNumber(word) || isConstant(word, programs)))
    .map(([word]) => word);
}
