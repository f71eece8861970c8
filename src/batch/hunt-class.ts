import pLimit from 'p-limit';
import { assembleReport } from '../core/grade-submission.js';
import { count } from '../core/messages/catalogue.js';
import { AvalError } from '../core/messages/errors.js';
import type { NamedFile, Program } from '../core/model/program.js';
import type { TestReport } from '../core/model/report.js';
import type { Results, SubmissionResult } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { once } from '../core/once.js';
import { identify } from '../core/run/author-programs.js';
import { prepareSuite } from '../core/run/prepare.js';
import { studentView } from '../core/student-view.js';
import { listed } from '../core/text/listed.js';
import type { Submission } from '../lms/submission.js';
import { cached } from '../node/files/cache.js';
import { fingerprint } from '../node/files/fingerprint.js';
import type { Session } from '../node/host.js';
import { progressCounter, type RunOptions } from '../node/run-options.js';
import { drawOf } from '../probe/draws.js';
import { confirm, huntFor } from '../probe/hunt.js';
import type { Counterexample } from '../probe/hunt-result.js';
import { Inputs, likeness, type Withheld, whyNoHunt } from '../probe/inputs.js';
import { compareInputs } from '../probe/shrink.js';
import { withSubject } from '../probe/subject.js';

interface ClassHuntOptions extends RunOptions {
  /** Hunts again, whatever is cached. */
  readonly fresh?: boolean;
}

const PLAN = { seed: 1, draws: 300, budgetMs: 10_000 };
/** Every later program is run on the known finds, so they must be few and small. */
const MOST_KNOWN = 30;
const MOST_KNOWN_BYTES = 4096;

/**
 * A small failing input for each graded submission that has one. `whole` must hold all of the suite's tests, chosen or
 * not, so that no hidden one is given away. A hunt changes no grade, so a fault in it is only a warning.
 */
export async function huntClass(
  session: Session,
  whole: SuiteDraft,
  submissions: readonly Submission[],
  results: Results,
  options: ClassHuntOptions,
): Promise<Counterexample[]> {
  const lack = whyNoHunt(whole);
  if (lack) {
    options.onWarning?.(`nothing was hunted: ${lack}`);
    return [];
  }
  if (!whole.game && whole.validators.length === 0) {
    options.onWarning?.(
      'the suite has no validator, so the hunt trusts the generator to give legal inputs from size 1',
    );
  }
  const huntOne = await classHunter(session, whole, options);
  const byId = new Map(submissions.map((submission) => [submission.id, submission]));
  const graded = results.submissions.filter(
    ({ rawScore, tests }) => rawScore !== null && tests[0]?.verdict !== 'compile-error',
  );
  const onProgress = progressCounter(options, graded.length);
  const faults = new Map<string, string[]>();
  const found = new Map<string, TestReport | undefined>();
  // Those with full marks go last, so that they meet the inputs that the others failed.
  const inTurn = graded.toSorted((a, b) => Number(hasFullMarks(a)) - Number(hasFullMarks(b)));
  await pLimit(session.slots.jobs).map(inTurn, async ({ id }) => {
    try {
      const submission = byId.get(id);
      if (submission && 'read' in submission) found.set(id, await huntOne(await submission.read()));
    } catch (error) {
      session.throwIfInterrupted();
      if (!(error instanceof AvalError)) throw error;
      once(faults, error.message, () => []).push(id);
    }
    onProgress(1);
  });
  for (const [fault, ids] of faults)
    options.onWarning?.(
      `THE HUNT IS INCOMPLETE: it stopped for ${count(ids.length, 'submission')} (${listed(ids)}): ${fault}`,
    );
  return graded.flatMap((result) => {
    const test = found.get(result.id);
    return test ? [{ id: result.id, test, despiteFullMarks: hasFullMarks(result) }] : [];
  });
}

/** Hunts once for each different program, and hands each find on to the hunts that follow. */
async function classHunter(
  session: Session,
  suite: SuiteDraft,
  options: ClassHuntOptions,
): Promise<(program: Program) => Promise<TestReport | undefined>> {
  const withheld = await withheldFrom(session, suite);
  const inputs = new Inputs(session, suite, { ...options, withheld });
  const { generator, reference, validators } = suite;
  const ground = fingerprint([
    [generator, reference, validators, inputs.model, inputs.sizes],
    [[...withheld.seeds], [...withheld.inputs], options.timeMs, session.runner.isolation],
  ]);
  let known: Buffer[] = [];
  const huntNew = async (program: Program, key: string): Promise<TestReport | undefined> => {
    const hunted = await withSubject(session, program, async (subject) => {
      const search = async (): Promise<NamedFile[]> => {
        const { find } = await huntFor(inputs, subject, { ...PLAN, known });
        return find ? [{ path: 'input', content: find.input }] : [];
      };
      const [file] = await (options.fresh ? search() : cached(['hunt', ground, key], search));
      const made = file && (await inputs.adopt(file.content));
      if (!made) return undefined;
      if (made.input.length <= MOST_KNOWN_BYTES && !known.some((input) => input.equals(made.input)))
        known = [...known, made.input].sort(compareInputs).slice(0, MOST_KNOWN);
      const judged = [{ test: made.test, outcome: await confirm(subject, made) }];
      return studentView(assembleReport(suite, '', program, session.runner.isolation, judged), new Map()).tests[0];
    });
    return 'log' in hunted ? undefined : hunted.value;
  };
  const hunts = new Map<string, Promise<TestReport | undefined>>();
  return async (program) => {
    const key = fingerprint(await identify(session, program));
    return once(hunts, key, () => huntNew(program, key));
  };
}

async function withheldFrom(session: Session, suite: SuiteDraft): Promise<Withheld> {
  const hidden = suite.tests.filter((test) => test.hidden);
  const prepared = (await prepareSuite(session, suite)).tests.filter((test) => test.hidden);
  const inputs = [...hidden, ...prepared].flatMap(({ task }) => {
    if (task.kind === 'game') return [Buffer.from(task.secret)];
    return task.kind !== 'broken' && Buffer.isBuffer(task.input) ? [task.input] : [];
  });
  return { seeds: new Set(hidden.flatMap((test) => drawOf(test)?.seed ?? [])), inputs: new Set(inputs.map(likeness)) };
}

function hasFullMarks({ rawScore, maxScore }: SubmissionResult): boolean {
  return rawScore === maxScore;
}
