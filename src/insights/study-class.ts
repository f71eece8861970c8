import { localJudge } from '../batch/executor.js';
import { bestHistogram } from '../core/kinds/mastermind/optimum.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Program } from '../core/model/program.js';
import type { SubmissionReport, TestReport } from '../core/model/report.js';
import type { Suite, Test } from '../core/model/suite.js';
import { unitsOf } from '../core/model/units.js';
import { identify } from '../core/run/author-programs.js';
import { judgeOnSuite } from '../core/run/run-tests.js';
import { cached } from '../node/files/cache.js';
import type { Session } from '../node/host.js';
import { type Grading, readSubmission } from '../store/gradings.js';
import type { Example, Insights } from '../store/insights.js';
import { unitKeys } from '../store/keys.js';
import { signatureOf, traceOf } from './behaviour.js';
import { exampleOf } from './example.js';
import { type Behaviour, deservesName, sharedMistakes, surveyClass, suspectTests } from './survey.js';

/** What the stored evidence of a grading says of the class as a whole. It changes no grade. */
export async function studyClass(session: Session, suite: Suite, out: string, grading: Grading): Promise<Insights> {
  const behaviours = surveyClass(failingReports(out, grading));
  const exampleAt = (id: string, position: number): Example | undefined => {
    const result = grading.results.submissions.find((submission) => submission.id === id);
    const test = result && readSubmission(out, grading, result).report.tests[position];
    return test && exampleOf(id, test);
  };
  return {
    mistakes: sharedMistakes(behaviours, await filedSignatures(session, suite, behaviours.filter(deservesName))),
    suspects: suspectTests(behaviours, grading.results, exampleAt),
    formattingOnly: behaviours.flatMap(({ formattingOnly, ids }) => (formattingOnly ? ids : [])),
    bestHistogram: suite.game && bestHistogram(suite.game),
  };
}

/** A test that the policy drops or credits is settled, and is nobody's mistake. */
function* failingReports(out: string, grading: Grading): Generator<SubmissionReport> {
  for (const result of grading.results.submissions) {
    if (result.tests.every(({ verdict, policy }) => verdict === 'accepted' || policy)) continue;
    const { tests } = readSubmission(out, grading, result).report;
    yield { result, tests: tests.map((test) => (test.result.policy ? asPassed(test) : test)) };
  }
}

function asPassed({ result, preview, outcome }: TestReport): TestReport {
  return {
    result: { ...result, verdict: 'accepted' },
    preview,
    outcome: { ...outcome, verdict: 'accepted', findings: [], evidence: {} },
  };
}

/** The names of the wrong solutions, by signature. Most are ruled out by their folder, or by a test or two. */
async function filedSignatures(
  session: Session,
  suite: Suite,
  groups: readonly Behaviour[],
): Promise<Map<string, string[]>> {
  const names = new Map<string, string[]>();
  const testOf = ({ telltale }: Behaviour): Test | undefined => suite.tests[telltale.position];
  for (const { program, required } of suite.solutions) {
    const alike = groups.filter(({ verdicts }) =>
      required.some((verdict) => verdict !== 'accepted' && verdicts.has(verdict)),
    );
    if (alike.length === 0) continue;
    const telltales = new Set(alike.map(testOf));
    const sample = unitsOf(suite.tests, suite.groups)
      .filter((unit) => unit.some((test) => telltales.has(test)))
      .flat();
    const sampled = await tracesOf(session, program, { ...suite, tests: sample });
    const traces = new Map<Test | undefined, string | undefined>(sample.map((test, at) => [test, sampled[at]]));
    if (!alike.some((group) => traces.get(testOf(group)) === group.telltale.trace)) continue;
    const signature = signatureOf(await tracesOf(session, program, suite));
    names.set(signature, [...(names.get(signature) ?? []), program.name]);
  }
  return names;
}

/** None when this machine cannot judge the program. That costs a group its name, and `aval verify` tells the cause. */
async function tracesOf(session: Session, program: Program, suite: Suite): Promise<string[]> {
  const { isolation, supervised } = session.runner;
  try {
    const tests = await unitKeys(localJudge(session), unitsOf(suite.tests, suite.groups));
    const order = suite.tests.map(({ id }) => id);
    const key = ['traces', await identify(session, program), tests, order, isolation, supervised];
    const [file] = await cached(key, async () => {
      const outcomes = (await judgeOnSuite(session, program, suite)).map(({ outcome }) => outcome);
      session.throwIfInterrupted();
      if (outcomes.some(({ verdict }) => verdict === 'judge-error'))
        throw new JudgeError(`${program.name} was not judged`);
      return [{ path: 'traces', content: Buffer.from(outcomes.map(traceOf).join('\n')) }];
    });
    return file?.content.toString().split('\n') ?? [];
  } catch (error) {
    if (error instanceof JudgeError) return [];
    throw error;
  }
}
