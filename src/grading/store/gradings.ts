/** A grading is one finished `aval grade`: its results, and where their evidence is. The highest number is the current one. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../messages/errors.js';
import { type Outcome, withoutRun } from '../../model/outcome.js';
import type { NamedFile } from '../../model/program.js';
import type { SubmissionReport, TestPreview } from '../../model/report.js';
import type { Results, SubmissionResult } from '../../model/results.js';
import type { OutcomeAddress } from '../batch.js';
import { readRecord, type SubmissionRecord } from './records.js';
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
  readonly records: readonly { readonly id: string; readonly name: string }[];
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

export function readGrading(out: string, number: number): Grading | undefined {
  return readSealed(join(gradingsFolder(out), `${number}.json.gz`));
}

export function addGrading(out: string, grading: Grading): void {
  writeSealed(join(gradingsFolder(out), `${(gradingNumbers(out).at(-1) ?? 0) + 1}.json.gz`), grading, true);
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
    return { result: test, preview, outcome: record?.outcomes[unit]?.[index] ?? lost() };
  });
  const files = (record?.files ?? []).map(({ path, content }) => ({ path, content: Buffer.from(content, 'base64') }));
  return { report: { result, tests }, files, versions: record?.versions };
}

function gradingsFolder(out: string): string {
  return join(out, 'store', 'gradings');
}
