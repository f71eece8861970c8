import { describePartChecks } from '../../core/describe.js';
import { gradeSubmission } from '../../core/grade-submission.js';
import type { Host } from '../../core/host.js';
import { rubricOf } from '../../core/kinds/rubric/kind.js';
import { describeError } from '../../core/messages/errors.js';
import { maxScoreOf } from '../../core/model/exercises.js';
import type { Grade } from '../../core/model/results.js';
import type { Suite, SuiteDraft } from '../../core/model/suite.js';
import { unitsOf } from '../../core/model/test.js';
import { prepareSuite } from '../../core/run/prepare.js';
import type { Executor } from '../../core/run/run-units.js';
import { addPoints, sum } from '../../core/score/points.js';
import { withoutRubric } from '../../core/score/score.js';
import { countPassed } from '../../core/score/test-results.js';
import { ignoreErrors } from '../../node/ignore-errors.js';
import { unpack } from '../../node/uploads/unpack.js';
import { unitKeys } from '../../store/keys.js';
import { type AttemptResult, type ResultSummary, resultOf } from '../data/attempts.js';
import { listedFiles, loadValue, saveValue } from '../data/files.js';
import type { Log } from '../model.js';
import { emptyView, type OpenView, openView } from './open-view.js';
import { NO_RUNS, nameOfUnit, RunRecorder, type Runs, RunsSchema } from './runs.js';
import type { Step } from './steps.js';

export interface PreparedSuite {
  readonly suite: Suite;
  readonly unitKeys: ReadonlyMap<string, string>;
}

export interface Judge {
  readonly host: Host;
  readonly executor: Executor;
  /** Whether the executor itself repeats a doubtful run on a quiet machine. */
  readonly confirmsItself: boolean;
}

/** Where an attempt's suite and files come from. */
export interface Sources {
  /** The path of the data folder. */
  readonly data: string;
  readonly cold?: boolean;
  readonly log: Log;
  readonly draft: SuiteDraft;
  prepare(): Promise<PreparedSuite>;
}

interface Graded {
  readonly whole: Grade;
  readonly view: OpenView;
  readonly runs: Runs;
}

/** The executor has stopped, as when Redis is lost. The attempt is not to blame, and is graded later. */
class ExecutorFailure extends Error {}

export async function prepareForAttempts(host: Host, executor: Executor, draft: SuiteDraft): Promise<PreparedSuite> {
  const suite = await prepareSuite(host, draft);
  const units = unitsOf(suite.tests, suite.groups);
  const keys = await unitKeys(executor, units);
  return { suite, unitKeys: new Map(units.map((unit, at) => [nameOfUnit(unit), keys[at] ?? ''])) };
}

/** Grades an attempt, and saves the files of its result. A fault of the suite or of aval becomes a judge error. */
export async function gradeAttempt(judge: Judge, sources: Sources, step: Step): Promise<AttemptResult> {
  const { data, draft, log } = sources;
  const { isDoubtful, ...graded } = await run(judge, sources, step).catch((error: unknown) => {
    judge.host.signal?.throwIfAborted();
    if (error instanceof ExecutorFailure) throw error;
    const fault = describeError(error);
    log('error', 'judge error', { attempt: step.attempt.id, detail: fault });
    return { ...judgeError(draft, step, fault, judge.executor), isDoubtful: true };
  });
  // A run that was ended by a shutdown must not become a result.
  judge.host.signal?.throwIfAborted();
  return resultWithFiles(data, draft, step, graded, step.kind === 'confirm' || !isDoubtful);
}

/** The result of an attempt that could not be run at all. */
export function failedAttempt(data: string, draft: SuiteDraft, step: Step, fault: string): Promise<AttemptResult> {
  return resultWithFiles(data, draft, step, judgeError(draft, step, fault, NO_RUNS), true);
}

function judgeError(
  draft: SuiteDraft,
  { attempt }: Step,
  fault: string,
  { isolation, supervised }: Pick<Runs, 'isolation' | 'supervised'>,
): Graded {
  const failed = emptyView(draft, attempt.student, 'judge-error');
  return { whole: failed, view: failed, runs: { isolation, supervised, programs: [], fault } };
}

async function resultWithFiles(
  data: string,
  draft: SuiteDraft,
  { attempt, suiteVersion }: Step,
  { whole, view, runs }: Graded,
  isFinal: boolean,
): Promise<AttemptResult> {
  return {
    attempt: attempt.id,
    suiteVersion,
    isFinal,
    summary: summaryOf(draft, whole, view),
    runs: await saveValue(data, runs),
    view: await saveValue(data, view),
  };
}

async function run(judge: Judge, { data, cold, prepare }: Sources, { attempt, suiteVersion, entry }: Step) {
  const { host, executor } = judge;
  const { suite, unitKeys: keys } = await prepare();
  const last = resultOf(attempt, suiteVersion) ?? attempt.results.at(-1);
  const earlier = last && ignoreErrors(() => ({ ...last, runs: loadValue(data, last.runs, RunsSchema) }));
  const guarded: Executor = {
    ...executor,
    run: (...args) => executor.run(...args).catch((error) => Promise.reject(new ExecutorFailure(describeError(error)))),
  };
  const recorder = new RunRecorder(guarded, { unitKeys: keys, earlier, cold });
  // A program that loops for ever then holds only a small share of the machine.
  const maxParallelTests = (): number => Math.max(1, Math.floor(host.slots.jobs / 4));
  const how = { executor: recorder.executor, maxParallelTests };
  const upload = { ...(await unpack(attempt.student, listedFiles(data, attempt.files))), chosenByStaff: entry };
  const whole = await gradeSubmission(host, suite, upload, {}, how);
  const view = await openView(host, suite, upload, whole, how);
  const { doubts, runs } = recorder;
  return { whole, view, runs, isDoubtful: doubts.has('judge-error') || (doubts.size > 0 && !judge.confirmsItself) };
}

function summaryOf(suite: SuiteDraft, { result }: Grade, view: Grade): ResultSummary {
  const maxScore = maxScoreOf(suite);
  return {
    status: result.status,
    points: result.parts.length > 0 ? withoutRubric(result).rawScore : null,
    maxPoints: addPoints(maxScore, -sum(rubricOf(suite).map(({ points }) => points))),
    maxScore,
    open: {
      status: view.result.status,
      ...countPassed(view.result.tests),
      failedChecks: describePartChecks(view.result, 'en').filter(({ status }) => status === 'failed').length,
      isDoubtful: result.status === 'judge-error' || view.result.tests.some(({ verdict }) => verdict === 'time-limit'),
    },
  };
}
