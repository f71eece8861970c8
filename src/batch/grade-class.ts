import pLimit from 'p-limit';
import { gradeSubmission, gradeWithoutProgram, previewOf } from '../core/grade-submission.js';
import type { Host } from '../core/host.js';
import { reasonOf } from '../core/messages/reasons.js';
import { type CompactResult, resultCompactor } from '../core/model/compact-result.js';
import type { Suite } from '../core/model/suite.js';
import { unitsOf } from '../core/model/test.js';
import type { RunTestsOptions } from '../core/run/run-tests.js';
import type { Executor } from '../core/run/run-units.js';
import { sum } from '../core/score/points.js';
import { resultsOf } from '../core/score/score.js';
import { publicIds } from '../core/student-view.js';
import { reasonFrom, type Submission } from '../lms/submission.js';
import { decisionsFor, timesOf } from '../policy/decisions.js';
import type { Grading } from '../store/grading.js';
import { unitKeys } from '../store/keys.js';
import { FolderStore } from '../store/result-store.js';
import { progressCounter } from '../suite/run-options.js';
import type { Batch } from './batch.js';
import type { ClassMarks } from './marks.js';
import { groupByTeam, teamExecutor } from './team-runs.js';

/** Grades every submission. Each is stored as soon as it is done, so an interrupted run loses little. */
export async function gradeClass(
  host: Host,
  executor: Executor,
  suite: Suite,
  batch: Batch,
  marks?: ClassMarks,
): Promise<Grading> {
  const { fullSuite, intake, policy, out, given, options } = batch;
  const { submissions } = intake;
  const units = unitsOf(suite.tests, suite.groups);
  const keys = await unitKeys(executor, units);
  const store = new FolderStore(executor, new Map(units.map(([first], at) => [first, keys[at] ?? ''])), out, options);
  const onProgress = progressCounter(options, submissions.filter((each) => 'read' in each).length * suite.tests.length);
  const compact = resultCompactor();

  const gradeOne = async (submission: Submission, how: RunTestsOptions): Promise<CompactResult> => {
    const { id, student, team } = submission;
    const decisions = { ...decisionsFor(policy, submission), ...marks?.decisions.get(id) };
    const own = batch.earlierRuns?.of(id);
    const running = { ...how, ...(own && { executor: own.executor }), store: store.of(id, own), onProgress };
    // The files may have been deleted or locked since the intake read them.
    const work =
      'read' in submission
        ? await submission.read().then(
            (upload) => ({ upload }),
            (error) => ({ reason: reasonFrom(error) }),
          )
        : submission;
    const { result } =
      'upload' in work
        ? await gradeSubmission(host, suite, work.upload, decisions, running)
        : gradeWithoutProgram(suite, id, 'reason' in work ? work.reason : undefined, decisions);
    // The intake has listed the other reviews.
    if ('read' in submission && result.status === 'needs-review')
      options.onWarning?.(`needs review: ${reasonOf(result)}`);
    return compact(Object.assign({ id }, student && { student }, team && { team }, result));
  };
  const byTeam = await mapConcurrently(
    groupByTeam(submissions),
    executor.capacity,
    async (members, maxParallelTests) => {
      const how = { executor: members.length > 1 ? teamExecutor(executor) : executor, maxParallelTests };
      const graded: CompactResult[] = [];
      for (const member of members) graded.push(await gradeOne(member, how));
      return graded;
    },
  );
  const results = byTeam.flat();

  // A submission that went to review after its run has no results to count or to keep.
  const testedIds = new Set(results.flatMap(({ id, tests }) => (tests.length > 0 ? id : [])));
  const tested = submissions.filter(({ id }) => testedIds.has(id));
  const ids = publicIds(fullSuite.tests);
  const places = new Map(
    units.flatMap((unit, at) => unit.map((test, index) => [test, { unit: keys[at] ?? '', index }] as const)),
  );
  return {
    at: new Date().toISOString(),
    suitePath: suite.path,
    results: resultsOf(suite, results, sum(tested.map(({ id }) => store.reused.get(id) ?? 0))),
    tests: suite.tests.map((test) => {
      const { id, hidden, exercise } = test;
      const { unit = '', index = 0 } = places.get(test) ?? {};
      return { id, publicId: ids.get(id) ?? id, hidden, exercise, preview: previewOf(test), unit, index };
    }),
    records: tested.flatMap(({ id }) => store.saved.get(id) ?? []),
    given,
    marking: marks?.marking,
    times: submissions.flatMap((submission) => timesOf(policy, submission) ?? []),
    reasons: [...policy.students].flatMap(([id, { reason }]) => (reason ? [{ id, reason }] : [])),
  };
}

/**
 * Maps `capacity` items at a time, so that only those are in memory. After a failure, it starts no more items, and
 * waits for those that are running. `maxParallelTests` grows at the end, when there are fewer items than jobs.
 */
async function mapConcurrently<Item, Result>(
  items: readonly Item[],
  capacity: number,
  map: (item: Item, maxParallelTests: () => number) => Promise<Result>,
): Promise<Result[]> {
  let unfinished = items.length;
  const maxParallelTests = (): number => Math.max(1, Math.floor(capacity / Math.max(1, unfinished)));
  const failures: unknown[] = [];
  const results = await pLimit(capacity).map(items, async (item) => {
    const result =
      failures.length > 0 ? undefined : await map(item, maxParallelTests).catch((error) => void failures.push(error));
    unfinished--;
    return result === undefined ? [] : [result];
  });
  if (failures.length > 0) throw failures[0];
  return results.flat();
}
