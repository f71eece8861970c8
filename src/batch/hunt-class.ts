import pLimit from 'p-limit';
import { reportsOn } from '../core/grade-submission.js';
import { cached, type Host } from '../core/host.js';
import { count } from '../core/messages/catalogue.js';
import { AvalError } from '../core/messages/errors.js';
import type { NamedFile, Program } from '../core/model/program.js';
import type { Results, SubmissionResult, TestReport } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { once } from '../core/once.js';
import { kindOf } from '../core/registry.js';
import { identify } from '../core/run/author-programs.js';
import { prepareSuite } from '../core/run/prepare.js';
import { withoutStaffNotes } from '../core/student-view.js';
import { sameBytes } from '../core/text/bytes.js';
import { listed } from '../core/text/listed.js';
import { chooseProgram } from '../core/upload/choose-program.js';
import type { Submission } from '../lms/submission.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { BUILD_ID } from '../node/files/package.js';
import { progressCounter, type RunOptions } from '../node/run-options.js';
import { drawOf } from '../probe/draws.js';
import { confirm, huntFor } from '../probe/hunt.js';
import { Inputs, likeness, type Withheld, whyNoHunt } from '../probe/inputs.js';
import { compareInputs } from '../probe/shrink.js';
import { withSubject } from '../probe/subject.js';
import type { Counterexample } from '../store/grading.js';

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
  host: Host,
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
  if (!kindOf(whole.defaults).builtInInputs && whole.validators.length === 0) {
    options.onWarning?.(
      'the suite has no validator, so the hunt trusts the generator to give legal inputs from size 1',
    );
  }
  const huntOne = await classHunter(host, whole, options);
  const byId = new Map(submissions.map((submission) => [submission.id, submission]));
  const graded = results.submissions.filter(
    ({ rawScore, tests }) => rawScore !== null && tests[0]?.verdict !== 'compile-error',
  );
  const onProgress = progressCounter(options, graded.length);
  const faults = new Map<string, string[]>();
  const found = new Map<string, TestReport | undefined>();
  // Those with full marks go last, so that they meet the inputs that the others failed.
  const inTurn = graded.toSorted((a, b) => Number(hasFullMarks(a)) - Number(hasFullMarks(b)));
  await pLimit(host.slots.jobs).map(inTurn, async ({ id }) => {
    try {
      const submission = byId.get(id);
      if (submission && 'read' in submission)
        found.set(id, await huntOne((await chooseProgram(host, whole, await submission.read())).program));
    } catch (error) {
      host.signal?.throwIfAborted();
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
  host: Host,
  suite: SuiteDraft,
  options: ClassHuntOptions,
): Promise<(program: Program) => Promise<TestReport | undefined>> {
  const withheld = await withheldFrom(host, suite);
  const inputs = new Inputs(host, suite, { ...options, withheld });
  const { generator, reference, validators } = suite;
  const ground = fingerprint([
    [BUILD_ID, generator, reference, validators, inputs.model, inputs.sizes],
    [[...withheld.seeds], [...withheld.inputs], options.timeMs, host.runner.isolation],
  ]);
  let known: Uint8Array[] = [];
  const huntNew = async (program: Program, key: string): Promise<TestReport | undefined> => {
    const hunted = await withSubject(host, program, async (subject) => {
      const search = async (): Promise<NamedFile[]> => {
        const { find } = await huntFor(inputs, subject, { ...PLAN, known });
        return find ? [{ path: 'input', content: find.test.input }] : [];
      };
      const [file] = await (options.fresh ? search() : cached(host, ['hunt', ground, key], search));
      const made = file && (await inputs.adopt(file.content));
      if (!made) return undefined;
      if (made.input.length <= MOST_KNOWN_BYTES && !known.some((input) => sameBytes(input, made.input)))
        known = [...known, made.input].sort(compareInputs).slice(0, MOST_KNOWN);
      const [report] = reportsOn([{ test: made, outcome: await confirm(subject, made) }]);
      return report && withoutStaffNotes(report);
    });
    return 'log' in hunted ? undefined : hunted.value;
  };
  const hunts = new Map<string, Promise<TestReport | undefined>>();
  return async (program) => {
    const key = fingerprint(await identify(host, program));
    return once(hunts, key, () => huntNew(program, key));
  };
}

async function withheldFrom(host: Host, suite: SuiteDraft): Promise<Withheld> {
  const hidden = suite.tests.filter((test) => test.hidden);
  const prepared = (await prepareSuite(host, suite)).tests.filter((test) => test.hidden);
  const inputs = [...hidden, ...prepared].flatMap(({ input, fault }) =>
    input instanceof Uint8Array && fault === undefined ? [input] : [],
  );
  return { seeds: new Set(hidden.flatMap((test) => drawOf(test)?.seed ?? [])), inputs: new Set(inputs.map(likeness)) };
}

function hasFullMarks({ rawScore, maxScore }: SubmissionResult): boolean {
  return rawScore === maxScore;
}
