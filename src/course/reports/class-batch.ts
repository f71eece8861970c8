/** Turns a snapshot into what `aval grade` works on, so that the site's grades come from the same code. */
import { join } from 'node:path';
import { DateTime } from 'luxon';
import { type Batch, type GradeOptions, warningsOnSuite } from '../../batch/batch.js';
import { rubricOf } from '../../core/kinds/rubric/kind.js';
import { describeError } from '../../core/messages/errors.js';
import { maxScoreOf } from '../../core/model/exercises.js';
import type { SuiteDraft } from '../../core/model/suite.js';
import { SITE_LAYOUT } from '../../lms/layouts/layout.js';
import { examine, type Submission } from '../../lms/submission.js';
import { marksFilesIn } from '../../marks/read.js';
import { statOf } from '../../node/files/read.js';
import type { Policy } from '../../policy/read.js';
import type { OwnRuns } from '../../store/result-store.js';
import { listedFiles, loadValue } from '../data/files.js';
import type { Override } from '../data/history.js';
import { layoutOf } from '../data/layout.js';
import { loadSuiteCopy } from '../data/suite-copy.js';
import { NO_RUNS, RunsSchema, replay } from '../grading/runs.js';
import type { Snapshot } from './snapshot.js';

export async function classBatch(snapshot: Snapshot, out: string, given: GradeOptions): Promise<Batch> {
  // The markers' files name their suite. The assignment's id stays the same when the suite is renamed.
  const copy = await loadSuiteCopy(snapshot.data, snapshot.suiteCopy, given);
  const suite = { ...copy, name: snapshot.assignment, title: snapshot.title ?? copy.title };
  for (const warning of warningsOnSuite(suite, {})) given.onWarning?.(warning);
  const submissions: Submission[] = [];
  for (const student of snapshot.students) submissions.push(await submissionOf(snapshot, suite, student, given));
  const hasMarks = rubricOf(suite).length > 0 && marksFilesOf(snapshot).length > 0;
  const marks = hasMarks && [marksFolderOf(snapshot)];
  const runs = new Map(snapshot.students.map(({ id, attempt }) => [id, attempt?.runs]));
  return {
    fullSuite: suite,
    selectedSuite: suite,
    intake: { layouts: [SITE_LAYOUT], submissions, unmatched: [], warnings: [], close: async () => {} },
    policy: policyOf(snapshot, suite),
    out,
    given: { sources: [], ...(marks && { marks }), layouts: [SITE_LAYOUT] },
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
  { data, timeZone, canStillHandIn }: Snapshot,
  suite: SuiteDraft,
  { id, student: known, earlierName, attempt, override }: Snapshot['students'][number],
  { onWarning }: GradeOptions,
): Promise<Submission> {
  const student = known?.name || known?.key || known?.section ? known : undefined;
  if (isOutdated(override, suite)) {
    const text = `${id}: the override was given out of ${override.outOf}, and the full grade is now ${maxScoreOf(suite)}. Save it again`;
    onWarning?.(text);
    return { id, student, state: 'needs-review', reason: { kind: 'message', text } };
  }
  if (!attempt && canStillHandIn?.includes(id))
    return { id, student, state: 'needs-review', reason: { kind: 'message', text: `${id} can still hand in` } };
  if (!attempt) return { id, student, state: 'missing' };
  if (earlierName !== undefined)
    onWarning?.(`${id}: this work may be from ${earlierName}, who had this id in an earlier roster`);
  const submittedAt = DateTime.fromMillis(attempt.arrivedAt, { zone: timeZone }).toISO() ?? undefined;
  if (attempt.runs === undefined) {
    const text = `${id}: attempt ${attempt.number} is still being graded`;
    return { id, student, submittedAt, state: 'needs-review', reason: { kind: 'message', text } };
  }
  const files = listedFiles(data, attempt.files);
  return examine(
    id,
    [{ id, student, submittedAt, files, layout: SITE_LAYOUT, source: SITE_LAYOUT, order: 0 }],
    suite,
    () => (attempt.entry === undefined ? undefined : { entry: attempt.entry }),
  );
}

/** An override of 8 means something else when the full grade goes from 10 to 100, and only the staff know what. */
function isOutdated({ outOf }: Override, suite: SuiteDraft): boolean {
  return outOf !== undefined && outOf !== maxScoreOf(suite);
}

function ownRuns(data: string, hash: string | undefined): OwnRuns | undefined {
  if (hash === undefined) return undefined;
  try {
    return { key: hash, executor: replay(loadValue(data, hash, RunsSchema)) };
  } catch (error) {
    return { key: '', executor: replay({ ...NO_RUNS, fault: describeError(error) }) };
  }
}

function policyOf({ timeZone: zone, deadline, grace, penalty, students }: Snapshot, suite: SuiteDraft): Policy {
  const timeOf = (ms: number | undefined): DateTime | undefined =>
    ms === undefined ? undefined : DateTime.fromMillis(ms, { zone });
  const own = students.map(
    ({ id, extension, override, reason }) =>
      [id, { ...(!isOutdated(override, suite) && override), extension: timeOf(extension), reason }] as const,
  );
  return { deadline: timeOf(deadline), grace, penalty, tests: new Map(), students: new Map(own) };
}
