import pLimit from 'p-limit';
import { gradeSubmission, gradeWithoutProgram, previewOf } from '../core/grade-submission.js';
import type { Host } from '../core/host.js';
import type { Suite, SuiteDraft } from '../core/model/suite.js';
import { unitsOf } from '../core/model/units.js';
import type { Executor } from '../core/run/run-units.js';
import { resultsOf } from '../core/score/class-results.js';
import { publicIds } from '../core/student-view.js';
import type { Intake } from '../lms/intake.js';
import { progressCounter, type RunOptions } from '../node/run-options.js';
import { decisionsFor } from '../policy/decisions.js';
import type { Policy } from '../policy/read.js';
import type { Given, Grading } from '../store/grading.js';
import { unitKeys } from '../store/keys.js';
import { FolderStore } from '../store/result-store.js';

/** A class that has been read and checked. Nothing has been run yet. */
export interface Batch {
  /** The suite with all its tests. */
  readonly whole: SuiteDraft;
  /** The suite with the tests that were chosen. */
  readonly draft: SuiteDraft;
  readonly intake: Intake;
  readonly policy: Policy;
  readonly out: string;
  readonly given: Given;
}

/** Grades every submission. Each is stored as soon as it is done, so an interrupted run loses little. */
export async function gradeClass(
  host: Host,
  executor: Executor,
  suite: Suite,
  batch: Batch,
  options: RunOptions & { readonly fresh?: boolean },
): Promise<Grading> {
  const {
    whole,
    intake: { submissions },
    policy,
    out,
    given,
  } = batch;
  const units = unitsOf(suite.tests, suite.groups);
  const keys = await unitKeys(executor, units);
  const store = new FolderStore(executor, keys, { ...options, out });
  const onProgress = progressCounter(options, submissions.filter((each) => 'read' in each).length * suite.tests.length);

  const results = await mapInTurn(submissions, executor.capacity, async (submission, width) => {
    const { id, student } = submission;
    const decisions = decisionsFor(policy, submission);
    const { result } =
      'read' in submission
        ? await gradeSubmission(host, suite, await submission.read(), decisions, {
            executor,
            store: store.of(id),
            width,
            onProgress,
          })
        : gradeWithoutProgram(suite, id, 'reason' in submission ? submission.reason : undefined, decisions);
    return Object.assign({ id }, student && { student }, result);
  });

  const ids = publicIds(whole.tests);
  const places = new Map(
    units.flatMap((unit, at) => unit.map((test, index) => [test, { unit: keys[at] ?? '', index }] as const)),
  );
  return {
    at: new Date().toISOString(),
    suitePath: suite.path,
    results: resultsOf(suite, results, store.reused),
    tests: suite.tests.map((test) => {
      const { id, hidden } = test;
      return {
        id,
        publicId: ids.get(id) ?? id,
        hidden,
        preview: previewOf(test),
        unit: '',
        index: 0,
        ...places.get(test),
      };
    }),
    records: submissions.flatMap(({ id }) => store.saved.get(id) ?? []),
    given,
    reasons: [...policy.students].flatMap(([id, { reason }]) => (reason ? [{ id, reason }] : [])),
  };
}

/**
 * Maps `capacity` items at a time, so that only those are in memory. After a failure no more are started.
 * `width` lets the last few items use the jobs that the others have left free.
 */
async function mapInTurn<Item, Result>(
  items: readonly Item[],
  capacity: number,
  map: (item: Item, width: () => number) => Promise<Result>,
): Promise<Result[]> {
  let unfinished = items.length;
  const width = (): number => Math.max(1, Math.floor(capacity / Math.max(1, unfinished)));
  const failures: unknown[] = [];
  const results = await pLimit(capacity).map(items, async (item) => {
    const result = failures.length > 0 ? undefined : await map(item, width).catch((error) => void failures.push(error));
    unfinished--;
    return result === undefined ? [] : [result];
  });
  if (failures.length > 0) throw failures[0];
  return results.flat();
}
