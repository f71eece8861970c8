/** A grading is one finished `aval grade`: its results, and where their evidence is. The highest number is the current one. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Locale } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import { asScored, type Outcome, withoutRun } from '../core/model/outcome.js';
import type { NamedFile } from '../core/model/program.js';
import type { SubmissionReport, TestPreview } from '../core/model/report.js';
import type { Results, SubmissionResult } from '../core/model/results.js';
import type { Counterexample } from '../probe/hunt-result.js';
import type { Insights } from './insights.js';
import { readRecord, type SubmissionRecord } from './records.js';
import type { OutcomeAddress } from './result-store.js';
import { readSealed, writeSealed } from './sealed.js';

export interface Grading {
  /** When it finished, as ISO 8601. */
  readonly at: string;
  /** The absolute path of the suite. */
  readonly suitePath: string;
  readonly results: Results;
  /** In the suite's order. */
  readonly tests: readonly GradedTest[];
  /** The record of each submission that was run. */
  readonly records: readonly GradedRecord[];
  readonly given?: Given;
  /** The policy's reasons. They are for the staff alone, so they are kept out of `results`. */
  readonly reasons?: readonly { readonly id: string; readonly reason: string }[];
  /** How the students' pages are written. By default, in English and with hidden tests kept hidden. */
  readonly feedback?: { readonly locale?: Locale; readonly reveal?: boolean };
  readonly insights?: Insights;
  /** From `--hunt`. */
  readonly counterexamples?: readonly Counterexample[];
  /** The number of the grading that this one brought back. */
  readonly restoredFrom?: number;
}

export interface GradedRecord {
  readonly id: string;
  readonly name: string;
  /** A hash of the student's own files. */
  readonly files?: string;
}

/** What the command was given. Paths are absolute. */
export interface Given {
  readonly sources: readonly string[];
  readonly roster?: string;
  readonly policy?: string;
  readonly timeMs?: number;
  /** The globs of `--test`. */
  readonly tests?: readonly string[];
  /** What the sources were recognised as. */
  readonly layouts?: readonly string[];
}

export interface NumberedGrading {
  readonly number: number;
  readonly grading: Grading;
}

export interface GradedTest extends OutcomeAddress {
  readonly id: string;
  /** The name by which students know it. */
  readonly publicId: string;
  readonly hidden: boolean;
  readonly preview: TestPreview;
}

export interface StoredSubmission {
  readonly report: SubmissionReport;
  readonly files: readonly NamedFile[];
  /** Absent when nothing was run, or when the record is damaged. */
  readonly versions?: SubmissionRecord['versions'];
}

/** The grading that the files of an output folder show. */
export function currentGrading(out: string): Grading {
  const number = gradingNumbers(out).at(-1);
  if (number === undefined) {
    const cause = existsSync(out) ? 'holds no finished grading' : 'no such folder';
    throw new InputError(`${out}: ${cause}. Name a folder that "aval grade" wrote, such as reports/lab11`);
  }
  const grading = readGrading(out, number);
  if (grading) return grading;
  throw new InputError(
    `${out}: its latest grading is damaged. Run the same "aval grade" again: it reuses the stored test results`,
  );
}

/** Oldest first. */
export function gradingNumbers(out: string): number[] {
  const names = existsSync(gradingsFolder(out)) ? readdirSync(gradingsFolder(out)) : [];
  return names
    .flatMap((name) => (/^\d+\.json\.gz$/.test(name) ? [Number.parseInt(name, 10)] : []))
    .sort((a, b) => a - b);
}

/** Undefined when it is absent or damaged. */
export function readGrading(out: string, number: number): Grading | undefined {
  return readSealed(gradingPath(out, number));
}

/** The newest grading that is not damaged. */
export function lastSoundGrading(out: string): NumberedGrading | undefined {
  for (const number of gradingNumbers(out).reverse()) {
    const grading = readGrading(out, number);
    if (grading) return { number, grading };
  }
  return undefined;
}

/** Makes a grading the current one, and returns its number. One that says the same as `previous` takes its place. */
export function addGrading(out: string, grading: Grading, previous?: NumberedGrading): number {
  const last = gradingNumbers(out).at(-1) ?? 0;
  const repeats = previous?.number === last && substance(previous.grading) === substance(grading);
  const number = repeats ? last : last + 1;
  const first = repeats && { at: previous.grading.at, restoredFrom: previous.grading.restoredFrom };
  writeSealed(gradingPath(out, number), { ...grading, ...first }, true);
  return number;
}

/** One submission of a grading, with its evidence. Read them one at a time: a class's evidence can be large. */
export function readSubmission(out: string, grading: Grading, result: SubmissionResult): StoredSubmission {
  const name = grading.records.find(({ id }) => id === result.id)?.name;
  const record = name === undefined ? undefined : readRecord(out, name);
  const tests = result.tests.map((test, at) => {
    const { unit = '', index = 0, preview = {} } = grading.tests[at] ?? {};
    const lost = (): Outcome => ({
      ...withoutRun('judge-error', {
        kind: 'judge-error',
        detail: 'the stored evidence is damaged; grade again to restore it',
      }),
      verdict: test.verdict,
    });
    return { result: test, preview, outcome: asScored(record?.outcomes[unit]?.[index] ?? lost(), test.verdict) };
  });
  const files = (record?.files ?? []).map((file) => ({ ...file, content: Buffer.from(file.content, 'base64') }));
  return { report: { result, tests }, files, versions: record?.versions };
}

export function gradingPath(out: string, number: number): string {
  return join(gradingsFolder(out), `${number}.json.gz`);
}

/** Students and tests are built in a fixed order, so equal gradings are spelled alike. */
function substance({ results, tests, records, reasons }: Grading): string {
  return JSON.stringify([results.suite, results.submissions, tests, records.map(({ files }) => files), reasons]);
}

export function gradingsFolder(out: string): string {
  return join(out, 'store', 'gradings');
}
