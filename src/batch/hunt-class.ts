import pLimit from 'p-limit';
import { reportsOn } from '../core/grade-submission.js';
import { cached, type Host } from '../core/host.js';
import { count } from '../core/messages/catalogue.js';
import { AvalError } from '../core/messages/errors.js';
import type { NamedFile, Program } from '../core/model/program.js';
import type { Results, TestReport } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { once } from '../core/once.js';
import { kindOf } from '../core/registry.js';
import { identify } from '../core/run/author-programs.js';
import { prepareSuite } from '../core/run/prepare.js';
import { localExecutor } from '../core/run/run-units.js';
import { hasFullMarks, withoutRubric } from '../core/score/score.js';
import { withoutStaffNotes } from '../core/student-view.js';
import { sameBytes } from '../core/text/bytes.js';
import { listed } from '../core/text/listed.js';
import { chooseProgram } from '../core/upload/choose-program.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { BUILD_ID } from '../node/files/package.js';
import { drawOf } from '../probe/draws.js';
import { withFailureFinder } from '../probe/failure-finder.js';
import { confirm, huntFor } from '../probe/hunt.js';
import { hashIgnoringSpaces, Inputs, type Withheld, whyNoHunt } from '../probe/inputs.js';
import { compareInputs } from '../probe/shrink.js';
import { progressCounter } from '../suite/run-options.js';
import type { Batch, GradeOptions } from './batch.js';
import type { FailingTests } from './counterexamples.js';

const PLAN = { seed: 1, draws: 300, budgetMs: 10_000 };
/** A failing input that was found for one program is tried on all later ones, so these inputs must be few and small. */
const MAX_KNOWN_INPUTS = 30;
const MAX_KNOWN_INPUT_BYTES = 4096;

/**
 * Looks for a small failing input for each graded submission. It uses the whole suite, even with `--test`, so that it
 * never shows a hidden test. A hunt changes no grade, so an error in it gives only a warning.
 */
export async function huntClass(
  host: Host,
  { fullSuite, intake, options }: Batch,
  results: Results,
): Promise<FailingTests> {
  const found = new Map<string, TestReport>();
  const obstacle = whyNoHunt(fullSuite);
  if (obstacle) {
    options.onWarning?.(`nothing was hunted: ${obstacle}`);
    return found;
  }
  if (!kindOf(fullSuite.defaults).builtInInputs && fullSuite.validators.length === 0) {
    options.onWarning?.(
      'the suite has no validator, so the hunt trusts the generator to give legal inputs from size 1',
    );
  }
  const huntOne = await createHunter(host, fullSuite, options);
  const byId = new Map(intake.submissions.map((submission) => [submission.id, submission]));
  const graded = results.submissions.filter(
    (result) => withoutRubric(result).rawScore !== null && result.tests[0]?.verdict !== 'compile-error',
  );
  const onProgress = progressCounter(options, graded.length);
  const faults = new Map<string, string[]>();
  // Programs with full marks go last, so that they are tried on the inputs that the others failed.
  const ordered = graded.toSorted((a, b) => Number(hasFullMarks(a)) - Number(hasFullMarks(b)));
  await pLimit(host.slots.jobs).map(ordered, async ({ id }) => {
    try {
      const submission = byId.get(id);
      const upload = submission && 'read' in submission && (await submission.read());
      const test = upload && (await huntOne((await chooseProgram(host, fullSuite, upload)).program));
      if (test) found.set(id, test);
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
  return found;
}

/** Returns a function that hunts once for each different program. Each hunt first tries the inputs found so far. */
async function createHunter(
  host: Host,
  suite: SuiteDraft,
  options: GradeOptions,
): Promise<(program: Program) => Promise<TestReport | undefined>> {
  const withheld = await hiddenInputsOf(host, suite);
  const inputs = new Inputs(host, suite, { ...options, withheld });
  const { generator, reference, validators } = suite;
  const programs = [
    generator,
    reference,
    ...validators.map(({ program }) => program),
    ...(kindOf(inputs.model).programs?.(inputs.model.task) ?? []),
  ];
  const toolchains = programs.map((program) => program && localExecutor(host).toolchainVersion(program.language));
  const suiteKey = fingerprint([
    [BUILD_ID, generator, reference, validators, inputs.model, inputs.sizes, await Promise.all(toolchains)],
    [[...withheld.seeds], [...withheld.inputs], options.timeMs, host.runner.isolation],
  ]);
  let known: Uint8Array[] = [];
  const huntNew = async (program: Program, key: string): Promise<TestReport | undefined> => {
    const hunted = await withFailureFinder(host, program, async (findFailure) => {
      const search = async (): Promise<NamedFile[]> => {
        const { found } = await huntFor(inputs, findFailure, { ...PLAN, known });
        return found ? [{ path: 'input', content: found.test.input }] : [];
      };
      const [file] = await cached(host, ['hunt', suiteKey, key], search);
      const test = file && (await inputs.testFrom(file.content));
      if (!test) return undefined;
      if (test.input.length <= MAX_KNOWN_INPUT_BYTES && !known.some((input) => sameBytes(input, test.input)))
        known = [...known, test.input].sort(compareInputs).slice(0, MAX_KNOWN_INPUTS);
      const [report] = reportsOn([{ test, outcome: await confirm(findFailure, test) }]);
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

async function hiddenInputsOf(host: Host, suite: SuiteDraft): Promise<Withheld> {
  const hidden = suite.tests.filter((test) => test.hidden);
  const prepared = (await prepareSuite(host, suite)).tests.filter((test) => test.hidden);
  const inputs = [...hidden, ...prepared].flatMap(({ input, fault }) =>
    input instanceof Uint8Array && fault === undefined ? [input] : [],
  );
  return {
    seeds: new Set(hidden.flatMap((test) => drawOf(test)?.seed ?? [])),
    inputs: new Set(inputs.map(hashIgnoringSpaces)),
  };
}
