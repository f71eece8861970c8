/**
 * Decides which programs seem to hard-code answers. `matches.ts` finds the answers of open tests in a source, and
 * `weights.ts` says how unusual each is. An unusual answer for an unusual input is enough. Short answers count only when
 * the test results agree: the program must pass nothing that it would have had to compute.
 */
import type { SourcePlace } from '../../core/model/finding.js';
import type { Language, NamedFile } from '../../core/model/program.js';
import type { Suite } from '../../core/model/suite.js';
import { once } from '../../core/once.js';
import { sum } from '../../core/score/points.js';
import { lineOf, readSources } from '../../core/source/search.js';
import type { HardCodedProgram } from '../../store/grading.js';
import { type Answer, answersOf } from './answers.js';
import { readLiterals } from './literals.js';
import { type Match, matchesIn } from './matches.js';
import { type WeighedMatch, weigher } from './weights.js';
import { isNumber } from './words.js';

export interface Candidate {
  readonly id: string;
  readonly language: Language;
  /** The ids of the tests that it passes. */
  readonly passed: Pick<ReadonlySet<string>, 'has'>;
  readFiles(): NamedFile[];
}

/** A program that passes some open tests, with what its source has of them. */
interface Searched extends Pick<Candidate, 'id' | 'passed'> {
  readonly language: string;
  readonly answers: readonly Answer[];
  readonly matches: readonly Match[];
  readonly words: ReadonlySet<string>;
  /** It has no condition, loop or arithmetic. */
  readonly computesNothing: boolean;
}

const MAX_OPEN_TESTS = 100;
const MAX_PLACES = 8;
const COMPUTES = /\b(?:if(?! __name__)|for|while|switch|match|try)\b|[\w)\]] ?[-+*/%?] ?[\w(]/;

export function suspectPrograms(suite: Suite, candidates: Iterable<Candidate>): HardCodedProgram[] {
  const tests = new Map<string, { answers: Answer[]; open: Answer[]; openWords: Set<string> }>();
  const searched: Searched[] = [];
  for (const { id, language, passed, readFiles } of candidates) {
    const { answers, open, openWords } = once(tests, language.id, () => testsFor(suite, language.id));
    const sought = open.filter(({ test }) => passed.has(test.id));
    if (sought.length === 0) continue;
    const isCalled = answers.every(({ isCall }) => isCall);
    const sources = readSources({ language, files: readFiles() }).map((each) =>
      readLiterals(each, language.id, isCalled),
    );
    const matches = sources.flatMap((source) => matchesIn(source, sought, openWords));
    const words = sources
      .flatMap(({ literals }) => literals.map(({ word }) => word))
      .filter((word) => openWords.has(word));
    const computesNothing = !sources.some(({ code }) => COMPUTES.test(code.replace(/^#include.*/gm, '')));
    searched.push({ id, language: language.id, passed, answers, matches, words: new Set(words), computesNothing });
  }

  const solvers = searched.filter(({ answers, passed }) => answers.every(({ test }) => passed.has(test.id)));
  // With no solution and no hidden test, only the other programs can show what the assignment needs.
  const isUnknown = solvers.length === 0 && !suite.reference && !suite.tests.some(({ hidden }) => hidden);
  const solversWords = (isUnknown ? searched : solvers).map(({ words }) => words);
  const weighers = new Map<string, (match: Match) => WeighedMatch>();
  return searched.flatMap((program) => {
    if (program.matches.length === 0) return [];
    const weigh = once(weighers, program.language, () => weigher(suite, program.answers, solversWords));
    const evidence = evidenceIn(program, heaviestByTest(program.matches.map(weigh)), suite.reference !== undefined);
    return evidence.length > 0 ? findingOf(program.id, evidence) : [];
  });
}

function testsFor(suite: Suite, language: string): { answers: Answer[]; open: Answer[]; openWords: Set<string> } {
  const answers = answersOf(suite.tests, language);
  const open = answers.filter(({ test }) => !test.hidden).slice(0, MAX_OPEN_TESTS);
  return { answers, open, openWords: new Set(open.flatMap(({ input, output }) => [...input, ...output])) };
}

function heaviestByTest(matches: readonly WeighedMatch[]): WeighedMatch[] {
  const rank = (match: WeighedMatch): number => weightOf(match) + match.key.length + Number(match.isGiven) / 2;
  const best = new Map<Answer, WeighedMatch>();
  for (const match of matches) if (rank(match) >= rank(best.get(match.answer) ?? match)) best.set(match.answer, match);
  return [...best.values()];
}

/** The matches to show. Empty for a program that seems honest. */
function evidenceIn(program: Searched, matches: readonly WeighedMatch[], hasReference: boolean): WeighedMatch[] {
  const own = matches.filter(({ isInLargerTable }) => !isInLargerTable);
  const table = own.filter((match) => match.key.length > 0 || (match.answerWeight >= 2 && hasNumbers(match)));
  const special = matches.filter(isSpecialCase);
  if (special.length > 0) return matches.filter((match) => special.includes(match) || table.includes(match));
  if (!passesOnly(program, own)) return [];
  if (table.length > 1 && sum(table.map(weightOf)) >= 3.5) return table;
  return own.filter((match) => isOnlyPrinted(match, program, hasReference));
}

/** As in `if n == 20: return 6765`, whatever else the program does. */
function isSpecialCase(match: WeighedMatch): boolean {
  const { key, keyWeight, answerWeight, hasWholeInput, isInLargerTable } = match;
  if (hasWholeInput && key.length > 2 && keyWeight >= 4) return true;
  if (isInLargerTable || key.length === 0) return false;
  if (answerWeight >= 4 && hasNumbers(match)) return true;
  return hasWholeInput && (keyWeight >= 3 || (keyWeight >= 1 && answerWeight >= 2 && weightOf(match) >= 3.5));
}

/** As in `print(6765)`. Only the reference can show that the answer of a test without input must be computed. */
function isOnlyPrinted(match: WeighedMatch, { computesNothing }: Searched, hasReference: boolean): boolean {
  const { answer, answerWeight, isGiven } = match;
  if (answer.input.length === 0 && !hasReference) return false;
  if (computesNothing) return answerWeight >= 1 && (hasReference || hasNumbers(match));
  return isGiven && answerWeight >= 3 && hasNumbers(match);
}

/** Each test that it passes has one of these answers, or a usual default. If some tests are hidden, it fails one. */
function passesOnly({ answers, passed }: Searched, matches: readonly Match[]): boolean {
  const written = new Set(['', '0', '1', ...matches.map(({ answer }) => answer.text)]);
  const hidden = answers.filter(({ test }) => test.hidden);
  return (
    answers.every(({ test, text }) => !passed.has(test.id) || written.has(text)) &&
    (hidden.length === 0 || hidden.some(({ test }) => !passed.has(test.id)))
  );
}

function weightOf({ keyWeight, answerWeight }: WeighedMatch): number {
  return keyWeight + answerWeight;
}

function hasNumbers({ answer }: Match): boolean {
  return answer.needed.some(isNumber);
}

function findingOf(id: string, evidence: readonly WeighedMatch[]): HardCodedProgram {
  const { exercise } = evidence[0]?.answer.test ?? {};
  const clearest = evidence.toSorted(
    (a, b) => Math.sign(b.key.length) - Math.sign(a.key.length) || weightOf(b) - weightOf(a),
  );
  const places = new Map(
    clearest
      .slice(0, MAX_PLACES)
      .flatMap(placesOf)
      .map((each) => [`${each.file}:${each.line}`, each]),
  );
  return {
    id,
    ...(exercise && { exercise }),
    how: evidence.some(({ key }) => key.length > 0) ? 'for-input' : 'answer-only',
    tests: evidence.map(({ answer }) => answer.test.id),
    places: [...places.values()].slice(0, MAX_PLACES),
  };
}

/** The first lines of the key and of the answer. */
function placesOf({ source: { path, text }, key, written }: Match): SourcePlace[] {
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const firstLines = (literals: Match['key']): number[] => {
    const [from, to] = [lineAt(literals[0]?.start ?? 0), lineAt(literals.at(-1)?.end ?? 0)];
    return literals.length > 0 ? [from, from + 1, from + 2].filter((line) => line <= to) : [];
  };
  return [key, written].flatMap(firstLines).flatMap((line) => lineOf(path, text, line) ?? []);
}
