/** Turns a snapshot into what `aval grade` works on, so that the site's grades come from the same code. */
import { join } from 'node:path';
import { DateTime } from 'luxon';
import { type Batch, type GradeOptions, warningsOnSuite } from '../../batch/batch.js';
import { rubricOf } from '../../core/kinds/rubric/kind.js';
import { describeError } from '../../core/messages/errors.js';
import type { SuiteDraft } from '../../core/model/suite.js';
import { examine, type Submission } from '../../lms/submission.js';
import { marksFilesIn } from '../../marks/read.js';
import { statOf } from '../../node/files/read.js';
import type { Policy } from '../../policy/read.js';
import type { OwnRuns } from '../../store/result-store.js';
import { listedFiles, loadValue } from '../data/files.js';
import { layoutOf } from '../data/layout.js';
import { loadSuiteCopy } from '../data/suite-copy.js';
import { type Runs, RunsSchema, replay } from '../grading/runs.js';
import type { Snapshot } from './snapshot.js';

const LAYOUT = "the course's site";
const NO_RUNS: Runs = { isolation: 'none', supervised: false, programs: [] };

export async function classBatch(snapshot: Snapshot, out: string, given: GradeOptions): Promise<Batch> {
  // The markers' files name their suite. The assignment's id stays the same when the suite is renamed.
  const suite = { ...(await loadSuiteCopy(snapshot.data, snapshot.suiteCopy, given)), name: snapshot.assignment };
  for (const warning of warningsOnSuite(suite, {})) given.onWarning?.(warning);
  const submissions: Submission[] = [];
  for (const student of snapshot.students) submissions.push(await submissionOf(snapshot, suite, student));
  const hasMarks = rubricOf(suite).length > 0 && marksFilesOf(snapshot).length > 0;
  const marks = hasMarks && [marksFolderOf(snapshot)];
  const runs = new Map(snapshot.students.map(({ id, attempt }) => [id, attempt?.runs]));
  return {
    fullSuite: suite,
    selectedSuite: suite,
    intake: { layouts: [LAYOUT], submissions, unmatched: [], warnings: [], close: async () => {} },
    policy: policyOf(snapshot),
    out,
    given: { sources: [], ...(marks && { marks }), layouts: [LAYOUT] },
    options: { ...given, marks, locale: snapshot.locale },
    earlierRuns: { none: replay(NO_RUNS), of: (id) => ownRuns(snapshot.data, runs.get(id)) },
  };
}

export function marksFolderOf({ data, assignment }: Pick<Snapshot, 'data' | 'assignment'>): string {
  return join(layoutOf(data).marks, assignment);
}

export function marksFilesOf(snapshot: Snapshot): string[] {
  const folder = marksFolderOf(snapshot);
  return statOf(folder) ? marksFilesIn([folder]) : [];
}

async function submissionOf(
  { data, timeZone }: Snapshot,
  suite: SuiteDraft,
  { id, student: known, attempt }: Snapshot['students'][number],
): Promise<Submission> {
  const student = known?.name || known?.key || known?.section ? known : undefined;
  if (!attempt) return { id, student, state: 'missing' };
  const submittedAt = DateTime.fromMillis(attempt.arrivedAt, { zone: timeZone }).toISO() ?? undefined;
  if (attempt.runs === undefined) {
    const text = `${id}: attempt ${attempt.number} is still being graded`;
    return { id, student, submittedAt, state: 'needs-review', reason: { kind: 'message', text } };
  }
  const files = listedFiles(data, attempt.files);
  return examine(
    id,
    [{ id, student, submittedAt, files, layout: LAYOUT, source: LAYOUT, order: 0 }],
    suite,
    () => undefined,
  );
}

function ownRuns(data: string, hash: string | undefined): OwnRuns | undefined {
  if (hash === undefined) return undefined;
  try {
    return { key: hash, executor: replay(loadValue(data, hash, RunsSchema)) };
  } catch (error) {
    return { key: '', executor: replay({ ...NO_RUNS, fault: describeError(error) }) };
  }
}

function policyOf({ timeZone: zone, deadline, grace, penalty, students }: Snapshot): Policy {
  const timeOf = (ms: number | undefined): DateTime | undefined =>
    ms === undefined ? undefined : DateTime.fromMillis(ms, { zone });
  const own = students.map(
    ({ id, extension, override, reason }) => [id, { ...override, extension: timeOf(extension), reason }] as const,
  );
  return { deadline: timeOf(deadline), grace, penalty, tests: new Map(), students: new Map(own) };
}
