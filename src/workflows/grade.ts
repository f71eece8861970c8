import { join, resolve } from 'node:path';
import { stillStanding, withCounterexamples } from '../batch/counterexamples.js';
import { withJudge } from '../batch/executor.js';
import { markClass } from '../batch/grade-class.js';
import { huntClass } from '../batch/hunt-class.js';
import { previousGrading, requireSameTests } from '../batch/previous-grading.js';
import { warningsOnGrades, warningsOnSuite } from '../batch/warnings.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Results } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { prepareSuite } from '../core/run/prepare.js';
import { studyClass } from '../insights/study-class.js';
import { type Intake, openIntake } from '../lms/intake.js';
import { progressCounter, type RunOptions } from '../node/run-options.js';
import { NO_POLICY, type Policy, readPolicy } from '../policy/read.js';
import { rehearse } from '../probe/check-reference.js';
import { withChanges } from '../report/changes.js';
import { publish } from '../report/publish.js';
import { addGrading, type Given, type Grading, type NumberedGrading } from '../store/gradings.js';
import { withLock } from '../store/lock.js';
import { prune } from '../store/prune.js';
import { Batch } from '../store/result-store.js';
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

/** A class that is accounted for, of which nothing has run yet. */
export interface Course {
  /** With all its tests, whichever were chosen. */
  readonly whole: SuiteDraft;
  readonly draft: SuiteDraft;
  readonly intake: Intake;
  readonly policy: Policy;
  readonly out: string;
  readonly given: Given;
}

export interface Graded extends Pick<Grading, 'counterexamples' | 'insights'> {
  readonly out: string;
  readonly results: Results;
  /** The number of the grading that `results.changes` are counted from. */
  readonly since?: number;
  /** About the grades, so they belong after them. */
  readonly warnings: readonly string[];
}

/** Grades a class on all of a suite's tests, and writes the output folder. Unless told otherwise, it needs a sandbox. */
export async function grade(suite: string, sources: readonly string[], options: GradeOptions = {}): Promise<Results> {
  const { results, warnings } = await withCourse(suite, sources, options, (course) => gradeClass(course, options));
  for (const warning of warnings) options.onWarning?.(warning);
  return results;
}

/** Reads and checks all that a grading is given. It runs nothing and writes nothing. */
export async function withCourse<T>(
  reference: string,
  sources: readonly string[],
  options: GradeOptions,
  work: (course: Course) => Promise<T>,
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
export function gradeClass(course: Course, options: GradeOptions, onStart?: () => void): Promise<Graded> {
  const { out } = course;
  return withLock(out, async () => {
    const previous = previousGrading(course, options);
    onStart?.();
    const grading = withChanges(await judgeClass(course, previous, options), previous?.grading);
    const number = options.preview ? undefined : addGrading(out, grading, previous);
    if (!options.preview) await publish(out, grading);
    if (grading.results.counts.ran > 0 || (number ?? previous?.number) !== previous?.number) prune(out, grading);
    const warnings = [
      ...warningsOnGrades(course, grading.results, previous, options),
      ...(grading.insights?.doubts ?? []),
    ];
    const { results, counterexamples, insights } = grading;
    return { out, results, counterexamples, insights, since: previous?.number, warnings };
  });
}

/** All that needs programs to run. */
function judgeClass(course: Course, previous: NumberedGrading | undefined, options: GradeOptions): Promise<Grading> {
  const { draft, intake, out, given } = course;
  const hide = [...draft.folders, ...given.sources, resolve(out)];
  return withJudge({ ...options, out }, hide, async (session, judge) => {
    const suite = overrideTime(await prepareSuite(session, draft), options);
    // A hunt runs students' programs here, and a coordinator may have no sandbox.
    if (options.hunt && options.queue && judge.isolation !== 'none' && session.runner.isolation === 'none') {
      throw new JudgeError('--hunt runs submissions on this machine, which has no sandbox. See "aval doctor"');
    }
    if (previous) requireSameTests(out, previous.grading, suite);
    const doubts = await rehearse(session, suite);
    const programs = intake.submissions.filter((submission) => 'read' in submission).length;
    const onProgress = progressCounter(options, programs * suite.tests.length);
    const batch = await Batch.open(judge, suite, { ...options, out, onProgress });
    const grading = await markClass({ ...course, suite, batch, isolation: judge.isolation });
    const hunted = options.hunt
      ? await huntClass(session, course.whole, intake.submissions, grading.results, options)
      : stillStanding(previous?.grading, grading, options);
    const insights = { ...(await studyClass(session, suite, out, grading)), doubts };
    return {
      ...withCounterexamples(grading, hunted),
      insights,
      feedback: { locale: options.locale, reveal: options.reveal },
    };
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
