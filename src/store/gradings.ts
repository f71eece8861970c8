/** The numbered gradings of an output folder. The one with the highest number is the current one. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/messages/errors.js';
import { type CompactResult, fullResult } from '../core/model/compact-result.js';
import { inExercise, missingExercises } from '../core/model/exercises.js';
import { judgeErrorOutcome, NOT_HANDED_IN, type Outcome, shownOutcome } from '../core/model/outcome.js';
import type { NamedFile } from '../core/model/program.js';
import type { Grade } from '../core/model/results.js';
import { gradingFromFormat1 } from './format-1.js';
import { gradingFromFormat2 } from './format-2.js';
import { type GradeArguments, GradeArgumentsSchema, type Grading, StoredGradingSchema } from './grading.js';
import { filesOf, readRecord, readRecordFiles, type SubmissionRecord } from './records.js';
import { namesIn, readStored, writeStored } from './stored-file.js';
import { fromStoredResults, toStoredResults } from './stored-results.js';

export interface NumberedGrading {
  readonly number: number;
  readonly grading: Grading;
}

export interface StoredSubmission {
  readonly grade: Grade;
  readonly files: readonly NamedFile[];
  /** Absent when nothing was run, or when the record is damaged. */
  readonly versions?: SubmissionRecord['versions'];
}

/** The grading that the files of an output folder show. */
export function currentGrading(out: string): Grading {
  const grading = readGrading(out, Math.max(...requireGradings(out)));
  if (grading) return grading;
  throw new InputError(
    `${out}: its latest grading is damaged. Run the same "aval grade" again: it reuses the stored test results`,
  );
}

/** Like `gradingNumbers`, but throws if there are none. */
export function requireGradings(out: string): number[] {
  const numbers = gradingNumbers(out);
  if (numbers.length > 0) return numbers;
  const cause = existsSync(out) ? 'holds no finished grading' : 'no such folder';
  throw new InputError(`${out}: ${cause}. Name a folder that "aval grade" wrote, such as reports/lab11`);
}

/** Oldest first. */
export function gradingNumbers(out: string): number[] {
  return namesIn(gradingsFolder(out))
    .flatMap((name) => (/^\d+\.json\.gz$/.test(name) ? [Number.parseInt(name, 10)] : []))
    .sort((a, b) => a - b);
}

/** Undefined when it is absent or damaged. */
export function readGrading(out: string, number: number): Grading | undefined {
  const stored = readStored(gradingPath(out, number), StoredGradingSchema, (value, format) =>
    gradingFromFormat2(format === 1 ? gradingFromFormat1(value) : value),
  );
  const results = stored && fromStoredResults(stored.results);
  return results && { ...stored, results };
}

export function lastUndamagedGrading(out: string): NumberedGrading | undefined {
  for (const number of gradingNumbers(out).reverse()) {
    const grading = readGrading(out, number);
    if (grading) return { number, grading };
  }
  return undefined;
}

/**
 * Makes a grading the current one, and returns its number. If its content equals that of `previous`, it replaces
 * `previous` and keeps that number and date.
 */
export function addGrading(out: string, grading: Grading, previous?: NumberedGrading): number {
  const last = gradingNumbers(out).at(-1) ?? 0;
  const repeats = previous?.number === last && haveSameContent(previous.grading, grading);
  const number = repeats ? last : last + 1;
  const original = repeats && { at: previous.grading.at, restoredFrom: previous.grading.restoredFrom };
  writeStored(givenPath(out), grading.given ?? { sources: [] }, true);
  writeStored(gradingPath(out, number), { ...grading, results: toStoredResults(grading.results), ...original }, true);
  return number;
}

/**
 * One submission of a grading, with its evidence. The files of each exercise are in a folder with the exercise's id.
 * Read submissions one at a time: a class's evidence can be large.
 */
export function readSubmission(out: string, grading: Grading, compact: CompactResult): StoredSubmission {
  const result = fullResult(compact);
  const own = grading.records.filter(({ id }) => id === result.id);
  const records = new Map(own.map(({ exercise, name }) => [exercise, readRecord(out, name)]));
  const missing = missingExercises(result);
  const tests = result.tests.map((test, at) => {
    const { unit = '', index = 0, preview = {} } = grading.tests[at] ?? {};
    const lost = (): Outcome => ({
      ...judgeErrorOutcome('the stored evidence is damaged; grade again to restore it'),
      verdict: test.verdict,
    });
    const stored = missing.includes(test.exercise ?? '')
      ? NOT_HANDED_IN
      : records.get(test.exercise)?.outcomes[unit]?.[index];
    return { result: test, preview, outcome: shownOutcome(stored ?? lost(), test.verdict) };
  });
  const files = [...records].flatMap(([exercise, record]) => inFolderOf(exercise, filesOf(record)));
  const [first] = records.values();
  return {
    grade: { result, tests },
    files,
    versions: [...records.values()].every(Boolean) ? first?.versions : undefined,
  };
}

/** The `files` of `readSubmission` alone. */
export function readSubmissionFiles(out: string, records: Grading['records'], id: string): NamedFile[] {
  return records
    .filter((record) => record.id === id)
    .flatMap(({ exercise, name }) => inFolderOf(exercise, readRecordFiles(out, name)));
}

function inFolderOf(exercise: string | undefined, files: readonly NamedFile[]): NamedFile[] {
  return files.map((file) => ({ ...file, path: inExercise(exercise, file.path) }));
}

export function gradingPath(out: string, number: number): string {
  return join(gradingsFolder(out), `${number}.json.gz`);
}

/** The arguments of the current grading. They are also kept in a file of their own, in case that grading is damaged. */
export function lastGiven(out: string): GradeArguments | undefined {
  return readStored(givenPath(out), GradeArgumentsSchema);
}

function givenPath(out: string): string {
  return join(out, 'store', 'given.json.gz');
}

function haveSameContent(a: Grading, b: Grading): boolean {
  const [before, after] = [partsOf(a), partsOf(b)];
  return (
    before.length === after.length && before.every((part, at) => JSON.stringify(part) === JSON.stringify(after[at]))
  );
}

/** The content of a grading in parts, so that no text of the whole class is made. */
function partsOf({ results, tests, records, reasons }: Grading): unknown[] {
  const { suite, scores, submissions } = toStoredResults(results);
  return [[suite, scores, tests, records.map(({ files }) => files), reasons], ...submissions];
}

export function gradingsFolder(out: string): string {
  return join(out, 'store', 'gradings');
}
