/** Grades the student's files with the core, and reports each test as soon as it has been run. */
import pLimit from 'p-limit';
import { gradeSubmission, reportsOn } from '../../core/grade-submission.js';
import type { Host } from '../../core/host.js';
import { judgeErrorOutcome, type Outcome } from '../../core/model/outcome.js';
import type { NamedFile, Program } from '../../core/model/program.js';
import type { SubmissionResult, TestReport } from '../../core/model/results.js';
import type { Test, Unit } from '../../core/model/test.js';
import type { Repair } from '../../core/model/upload.js';
import { once } from '../../core/once.js';
import { programsOf } from '../../core/registry.js';
import { type Executor, localExecutor } from '../../core/run/run-units.js';
import { publicIds, studentView, withoutStaffNotes } from '../../core/student-view.js';
import { canonicalText } from '../../core/text/canonical.js';
import type { PageContent } from '../../report/self-check/content.js';
import { type Cause, causeOf } from './causes.js';
import { type Difference, type SourceStudy, studySource } from './differences.js';

/** With a `cause`, the report is only what happened in the browser, and its verdict must not be shown. */
export interface CheckedTest {
  readonly report: TestReport;
  readonly cause?: Cause;
}

export interface CheckedWork {
  /** Its `reason` says why, if the files need review. There are no tests then. */
  readonly result: SubmissionResult;
  readonly tests: readonly CheckedTest[];
  readonly repairs: readonly Repair[];
  /** The student's lines that may behave differently on the course's machine. */
  readonly differences: readonly Difference[];
}

/** The scorer counts a test that could not be checked as a judge error, so it is neither passed nor failed. */
const UNCHECKED = judgeErrorOutcome('this test could not be checked in a browser');

/** On a slow device, the browser can need this long to compile the parts of Python that a run is the first to use. */
const FIRST_USE_MS = 2500;

export async function checkWork(
  host: Host,
  content: PageContent,
  files: readonly NamedFile[],
  onTest: (test: CheckedTest) => void = () => {},
): Promise<CheckedWork> {
  const { suite, lacks, coursePython } = content;
  const local = localExecutor(host);
  const searches = new Map<string, Promise<SourceStudy>>();
  const search = (some: readonly NamedFile[]): Promise<SourceStudy> =>
    once(searches, canonicalText(some), () => studySource(host, some, coursePython));
  const seen = new Map<string, CheckedTest>();
  const differences = new Set<Difference>();

  const runUnit = async (program: Program, unit: Unit<Test>): Promise<Outcome[]> => {
    const lack = unit.map(({ id }) => lacks.get(id)).find(Boolean);
    const [outcomes, found] = lack
      ? [[], { differences: [], features: [] }]
      : await Promise.all([runWithRetry(local, program, unit), search([...program.files, ...suiteFilesOf(unit)])]);
    // The tests of a unit share a folder, so each depends on those before it.
    let earlier: Cause | undefined;
    return unit.map((test, at) => {
      const outcome = outcomes[at] ?? UNCHECKED;
      const cause: Cause | undefined = lack
        ? { kind: 'lack', lack }
        : (earlier ?? causeOf(outcome, test.limits, found, content));
      if (cause) earlier = { kind: 'earlier-test' };
      // After a failure, the core may try the student's other files on the same test. Those runs are not shown.
      const [report] = seen.has(test.id) ? [] : reportsOn([{ test, outcome }]);
      if (report) {
        const checked = { report: withoutStaffNotes(report), cause };
        for (const difference of found.differences) differences.add(difference);
        seen.set(test.id, checked);
        onTest(checked);
      }
      return cause ? UNCHECKED : outcome;
    });
  };
  const executor: Executor = {
    ...local,
    run: (program, units) => pLimit(host.slots.jobs).map(units, (unit) => runUnit(program, unit)),
  };

  const { choices = [], ...grade } = await gradeSubmission(host, suite, { id: suite.name, files }, {}, { executor });
  host.signal?.throwIfAborted();
  const { tests } = studentView(grade, publicIds(suite.tests));
  const anyUncheckedGroup = [...seen.values()].some(({ cause, report }) => cause && report.result.group !== undefined);
  const final = (report: TestReport): CheckedTest => {
    const { id, verdict, group } = report.result;
    const [lack, first] = [lacks.get(id), seen.get(id)];
    if (lack) return { report, cause: { kind: 'lack', lack } };
    if (first?.cause) return first;
    // The group that it requires may pass on the course's machine.
    const mayBeRun = verdict === 'skipped' && group !== undefined && anyUncheckedGroup;
    return mayBeRun ? { report, cause: { kind: 'earlier-test' } } : { report };
  };
  return {
    result: grade.result,
    tests: tests.map(final),
    repairs: choices.flatMap(({ repairs }) => repairs),
    differences: [...differences].filter(({ place }) => place),
  };
}

/** Runs a unit once more if it ended a little after its time limit. */
async function runWithRetry(executor: Executor, program: Program, unit: Unit<Test>): Promise<Outcome[]> {
  const run = async (): Promise<Outcome[]> => (await executor.run(program, [unit], {})).flat();
  const outcomes = await run();
  const isLate = unit.some(({ limits }, at) => {
    const overMs = (outcomes[at]?.usage.cpuMs ?? 0) - limits.cpuMs;
    return overMs > 0 && overMs < FIRST_USE_MS && outcomes[at]?.verdict !== 'time-limit';
  });
  return isLate ? run() : outcomes;
}

/** The files of a unit's checkers and unit tests. Each program gets a folder, so that none replaces a student's file. */
function suiteFilesOf(unit: Unit<Test>): NamedFile[] {
  return unit
    .flatMap(programsOf)
    .flatMap(({ files }, at) => files.map((file) => ({ ...file, path: `.aval/${at}/${file.path}`, provided: true })));
}
