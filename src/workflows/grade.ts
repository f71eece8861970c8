import { join, resolve } from 'node:path';
import { stillStanding, withCounterexamples } from '../batch/counterexamples.js';
import { withExecutor } from '../batch/executor.js';
import { type Batch, gradeClass } from '../batch/grade-class.js';
import { huntClass } from '../batch/hunt-class.js';
import { previousGrading, requireSameTests } from '../batch/previous-grading.js';
import { warningsOnGrades, warningsOnSuite } from '../batch/warnings.js';
import { JudgeError } from '../core/messages/errors.js';
import { prepareSuite } from '../core/run/prepare.js';
import { findLookalikes } from '../insights/lookalikes.js';
import { behavioursIn, studyClass } from '../insights/study-class.js';
import { openIntake } from '../lms/intake.js';
import type { RunOptions } from '../node/run-options.js';
import { NO_POLICY, readPolicy } from '../policy/read.js';
import { checkReference } from '../probe/check-reference.js';
import { changesBetween } from '../report/changes.js';
import { type Publication, publish } from '../report/publish.js';
import { type ResultsDocument, resultsDocument } from '../report/results-document.js';
import type { Given } from '../store/grading.js';
import { addGrading, type NumberedGrading } from '../store/gradings.js';
import { withLock } from '../store/lock.js';
import { prune } from '../store/prune.js';
import { loadSuite } from '../suite/load.js';
import { overrideTime, selectTests } from '../suite/select.js';

export interface GradeOptions extends RunOptions {
  /** Where the results go. By default, `reports/<suite name>`. */
  readonly out?: string;
  /** Runs everything, whatever is stored. */
  readonly fresh?: boolean;
  /** The path of a class list. Once a folder has been graded with one, it takes `false` to go without. */
  readonly roster?: string | false;
  /** The path of a policy. Once a folder has been graded with one, it takes `false` to go without. */
  readonly policy?: string | false;
  /** How submissions are named, such as `{id}_{name}_{file}`. */
  readonly pattern?: string;
  /** Gives the results, and keeps what it ran, but changes no grade and no published file. */
  readonly preview?: boolean;
  /** Also looks for a small failing input for each program. */
  readonly hunt?: boolean;
  /** Shows hidden tests in full on the students' pages. */
  readonly reveal?: boolean;
  /** The URL of a Redis, whose workers then run the submissions. */
  readonly queue?: string;
}

export interface GradedClass extends Publication {
  readonly out: string;
  /** The number of the grading that the changes are counted from. */
  readonly since?: number;
  /** About the grades, so they belong after them. */
  readonly warnings: readonly string[];
}

/** Grades a class on all of a suite's tests, and writes the output folder. Unless told otherwise, it needs a sandbox. */
export async function grade(
  suite: string,
  sources: readonly string[],
  options: GradeOptions = {},
): Promise<ResultsDocument> {
  const { grading, changes, warnings } = await withBatch(suite, sources, options, (batch) =>
    gradeBatch(batch, options),
  );
  for (const warning of warnings) options.onWarning?.(warning);
  return resultsDocument(grading.results, changes);
}

/** Reads and checks all that a grading is given. It runs nothing and writes nothing. */
export async function withBatch<T>(
  reference: string,
  sources: readonly string[],
  options: GradeOptions,
  work: (batch: Batch) => Promise<T>,
): Promise<T> {
  const whole = await loadSuite(reference);
  const draft = selectTests(whole, options);
  const policy = options.policy ? readPolicy(options.policy, whole) : NO_POLICY;
  const useFiles = new Map([...policy.students].flatMap(([id, { use }]) => (use ? [[id, use] as const] : [])));
  const roster = options.roster || undefined;
  const out = options.out ?? join('reports', draft.name);
  const intake = await openIntake(sources, draft, { roster, pattern: options.pattern, useFiles, out });
  try {
    const warnings = [...warningsOnSuite(whole, options), ...policy.warnings, ...intake.warnings];
    for (const warning of warnings) options.onWarning?.(warning);
    policy.requireKnown(intake.submissions);
    return await work({
      whole,
      draft,
      intake,
      policy,
      out,
      given: { ...givenTo(sources, options), layouts: intake.layouts },
    });
  } finally {
    await intake.close();
  }
}

/** `onStart` is called once the output folder is known to be fit for this class, and before anything runs. */
export function gradeBatch(batch: Batch, options: GradeOptions, onStart?: () => void): Promise<GradedClass> {
  const { out } = batch;
  return withLock(out, async () => {
    const previous = previousGrading(batch, options);
    onStart?.();
    const { grading, insights } = await runBatch(batch, previous, options);
    const publication = { grading, insights, changes: previous && changesBetween(previous.grading, grading) };
    const number = options.preview ? undefined : addGrading(out, grading, previous);
    if (!options.preview) publish(out, publication);
    if (grading.results.counts.ran > 0 || (number ?? previous?.number) !== previous?.number) prune(out, grading);
    const warnings = [...warningsOnGrades(batch, grading.results, previous, options), ...insights.doubts];
    return { ...publication, out, since: previous?.number, warnings };
  });
}

/** All that needs programs to run. */
function runBatch(
  batch: Batch,
  previous: NumberedGrading | undefined,
  options: GradeOptions,
): Promise<Omit<Publication, 'changes'>> {
  const { draft, intake, out, given } = batch;
  const hide = [...draft.folders, ...given.sources, resolve(out)];
  return withExecutor({ ...options, out }, hide, async (host, executor) => {
    const suite = overrideTime(await prepareSuite(host, draft), options);
    // A hunt runs students' programs here, and a coordinator may have no sandbox.
    if (options.hunt && options.queue && executor.isolation !== 'none' && host.runner.isolation === 'none') {
      throw new JudgeError('--hunt runs submissions on this machine, which has no sandbox. See "aval doctor"');
    }
    if (previous) requireSameTests(out, previous.grading, suite);
    const doubts = await checkReference(host, suite);
    const graded = await gradeClass(host, executor, suite, batch, options);
    const hunted = options.hunt
      ? await huntClass(host, batch.whole, intake.submissions, graded.results, options)
      : stillStanding(previous?.grading, graded, options);
    const behaviours = behavioursIn(out, graded);
    const lookalikes = await findLookalikes(host, suite, behaviours);
    const feedback = { locale: options.locale, reveal: options.reveal };
    const grading = { ...withCounterexamples(graded, hunted), doubts, lookalikes, feedback };
    return { grading, insights: studyClass(out, grading, behaviours) };
  });
}

function givenTo(sources: readonly string[], { roster, policy, timeMs, tests }: GradeOptions): Given {
  return {
    sources: sources.map((source) => resolve(source)),
    ...(roster && { roster: resolve(roster) }),
    ...(policy && { policy: resolve(policy) }),
    timeMs,
    ...(tests?.length && { tests }),
  };
}
