import pLimit from 'p-limit';
import type { Host } from '../core/host.js';
import { InputError, JudgeError } from '../core/messages/errors.js';
import type { Suite, SuiteDraft } from '../core/model/suite.js';
import { prepareSuite } from '../core/run/prepare.js';
import { runTests } from '../core/run/run-tests.js';
import { sum } from '../core/score/points.js';
import { withHost } from '../node/host.js';
import { progressCounter, type RunOptions } from '../node/run-options.js';
import { checkDeterminism } from '../probe/verify/determinism.js';
import { checkDuplicates } from '../probe/verify/duplicates.js';
import { checkGenerator } from '../probe/verify/generator.js';
import { checkConstant, checkEmpty, checkStarter } from '../probe/verify/idle-programs.js';
import { checkInputs } from '../probe/verify/inputs.js';
import { checkMutation, measureMutation } from '../probe/verify/mutation.js';
import { checkSolutions, isMeantToPass, type JudgedSolution, solutionsOf } from '../probe/verify/solutions.js';
import { checkTimeMargin } from '../probe/verify/time-margin.js';
import type { SuiteVerification, Verification, VerifyCheck } from '../probe/verify/verification.js';
import { findSuites } from '../suite/find.js';
import { loadSuite } from '../suite/load.js';
import { overrideTime, selectTests } from '../suite/select.js';

export interface VerifyOptions extends RunOptions {
  /** Also measures how many small changes to the reference the tests catch. */
  readonly mutate?: boolean;
}

type SuiteChecks = Pick<SuiteVerification, 'checks' | 'mutation'>;

/**
 * Checks that the tests, the reference and the solutions of each suite agree with each other. By default, it checks
 * `./suite.yaml`, or the suites under `./suites/`.
 */
export async function verify(suites: readonly string[] = [], options: VerifyOptions = {}): Promise<Verification> {
  const paths = suites.length > 0 ? suites : findSuites('.');
  if (paths.length === 0)
    throw new InputError('no suite.yaml here, and no suites under ./suites/. Name one: aval verify SUITE');
  const drafts: SuiteDraft[] = [];
  for (const path of paths) drafts.push(selectTests(await loadSuite(path), options));
  for (const warning of drafts.flatMap((draft) => draft.warnings)) options.onWarning?.(warning);
  const total = sum(drafts.map((draft) => draft.tests.length * solutionsOf(draft).length));
  const onProgress = progressCounter(options, total);
  const hide = drafts.flatMap((draft) => draft.folders);
  return withHost(options, hide, async (host) => {
    const verified: SuiteVerification[] = [];
    for (const draft of drafts)
      verified.push({ name: draft.name, path: draft.path, ...(await verifySuite(host, draft, options, onProgress)) });
    const ok = verified.every(({ checks }) =>
      checks.every(({ status }) => status === 'passed' || status === 'warning'),
    );
    return { format: 1, ok, suites: verified };
  });
}

async function verifySuite(
  host: Host,
  draft: SuiteDraft,
  options: VerifyOptions,
  onProgress: (tests: number) => void,
): Promise<SuiteChecks> {
  const suite = overrideTime(await prepareSuite(host, draft), options);
  const broken = suite.tests.flatMap(({ id, fault }): VerifyCheck[] =>
    fault !== undefined ? [{ kind: 'tests', subject: id, status: 'judge-error', detail: fault }] : [],
  );
  // When the reference fails, the most likely cause is an illegal input.
  if (broken.length > 0) return { checks: [...broken, ...(await checkInputs(host, draft))] };
  const solutions = await pLimit(host.slots.jobs).map(solutionsOf(suite), async (solution) => ({
    solution,
    judged: await runTests(host, solution.program, suite, { onProgress }),
  }));
  // Some checks are about the tests as a whole, so they are skipped with `--test`.
  const isWhole = !options.tests?.length;
  const others = await Promise.all([
    checkInputs(host, suite),
    checkDeterminism(host, suite, solutions[0]?.judged ?? []),
    checkGenerator(host, draft, suite),
    ...(isWhole ? [checkEmpty(host, suite), checkStarter(host, suite), checkConstant(host, suite)] : []),
  ]);
  const checks = [
    ...checkSolutions(suite, solutions, isWhole),
    ...others.flat(),
    checkDuplicates(suite),
    ...checkTimeMargin(solutions),
  ];
  if (!options.mutate) return { checks };
  const mutated = await mutate(host, draft, suite, solutions, options);
  return { ...mutated, checks: [...checks, ...mutated.checks] };
}

/** Mutates the reference, or the first accepted solution if there is no reference. */
async function mutate(
  host: Host,
  draft: SuiteDraft,
  suite: Suite,
  solutions: readonly JudgedSolution[],
  options: VerifyOptions,
): Promise<SuiteChecks> {
  const check = { kind: 'mutation', subject: 'mutants' } as const;
  const first = solutions.find(({ solution }) => isMeantToPass(solution));
  if (!first?.judged.every(({ outcome }) => outcome.verdict === 'accepted'))
    return { checks: [{ ...check, status: 'failed', detail: 'mutation needs a reference that passes every test' }] };
  const { program } = first.solution;
  try {
    const mutation = await measureMutation(host, draft, suite, program, options);
    return { checks: checkMutation(suite, program, mutation), mutation };
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    return { checks: [{ ...check, status: 'judge-error', detail: error.message }] };
  }
}
