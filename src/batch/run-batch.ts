import { resolve } from 'node:path';
import type { Host } from '../core/host.js';
import { JudgeError } from '../core/messages/errors.js';
import { exercisesOf } from '../core/model/exercises.js';
import type { Reason } from '../core/model/reason.js';
import { prepareSuite } from '../core/run/prepare.js';
import type { Executor } from '../core/run/run-units.js';
import { findHardCoded } from '../insights/hard-coded/find.js';
import { findLookalikes } from '../insights/lookalikes.js';
import { behavioursIn, studyClass } from '../insights/study-class.js';
import { withHost } from '../node/host.js';
import { checkReference } from '../probe/check-reference.js';
import { findOddCharacters } from '../probe/odd-characters.js';
import type { Publication } from '../report/publish.js';
import type { Grading } from '../store/grading.js';
import { overrideTime } from '../suite/select.js';
import type { Batch } from './batch.js';
import { reusableCounterexamples, withCounterexamples } from './counterexamples.js';
import { doubtsAfterGrading } from './doubts.js';
import { withExecutor } from './executor.js';
import { gradeClass } from './grade-class.js';
import { huntClass } from './hunt-class.js';
import { marksOfClass } from './marks.js';
import { requireSameTests } from './previous-grading.js';

/** The steps of `aval grade` that run programs. The grading that it returns is not stored yet. */
export async function runBatch(batch: Batch, previous: Grading | undefined): Promise<Omit<Publication, 'changes'>> {
  const { selectedSuite, out, options } = batch;
  const marks = await marksOfClass(batch, previous);
  return withBatchExecutor(batch, async (host, executor) => {
    const suite = overrideTime(await prepareSuite(host, selectedSuite), options);
    // A hunt runs the students' programs on this machine. With a queue, this machine may have no sandbox.
    if (options.hunt && options.queue && executor.isolation !== 'none' && host.runner.isolation === 'none') {
      throw new JudgeError('--hunt runs submissions on this machine, which has no sandbox. See "aval doctor"');
    }
    if (previous && !batch.earlierRuns) requireSameTests(out, previous, suite);
    const doubts: Reason[] = [];
    for (const own of exercisesOf(suite).filter(({ tests }) => tests.length > 0))
      doubts.push(...(await checkReference(host, own)), ...(await findOddCharacters(host, own)));
    const graded = await gradeClass(host, executor, suite, batch, marks);
    const failingTests = options.hunt
      ? await huntClass(host, batch, graded.results)
      : reusableCounterexamples(previous, graded, options);
    const behaviours = behavioursIn(out, graded);
    const lookalikes = await findLookalikes(host, suite, behaviours);
    const feedback = { locale: options.locale, reveal: options.reveal };
    const grading = {
      ...(failingTests ? withCounterexamples(graded, failingTests) : graded),
      doubts: [...doubts, ...(await doubtsAfterGrading(host, out, graded))],
      lookalikes,
      hardCoded: await findHardCoded(out, suite, graded, previous, options.onWarning),
      feedback,
    };
    return { grading, insights: studyClass(out, grading, behaviours) };
  });
}

function withBatchExecutor<T>(batch: Batch, work: (host: Host, executor: Executor) => Promise<T>): Promise<T> {
  const { selectedSuite, intake, given, out, options, earlierRuns } = batch;
  const hide = [...selectedSuite.folders, ...given.sources, ...(given.marks ?? []), resolve(out)];
  if (earlierRuns) return withHost(options, hide, (host) => work(host, earlierRuns.none));
  const sizes = { expectedBuilds: intake.submissions.length, testCount: selectedSuite.tests.length };
  return withExecutor({ ...options, ...sizes, out }, hide, work);
}
