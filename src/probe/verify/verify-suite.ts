import pLimit from 'p-limit';
import type { Host } from '../../core/host.js';
import { JudgeError } from '../../core/messages/errors.js';
import type { Suite, SuiteDraft } from '../../core/model/suite.js';
import { adaptedFor } from '../../core/registry.js';
import { prepareSuite } from '../../core/run/prepare.js';
import { runTests } from '../../core/run/run-tests.js';
import { listed } from '../../core/text/listed.js';
import type { RunOptions } from '../../suite/run-options.js';
import { overrideTime } from '../../suite/select.js';
import { checkCharacters } from './characters.js';
import { checkDeterminism } from './determinism.js';
import { checkDuplicates } from './duplicates.js';
import { checkGenerator } from './generator.js';
import { checkInputs } from './inputs.js';
import { checkIntegers } from './integers.js';
import { checkMutation, measureMutation } from './mutation.js';
import { checkParts } from './parts.js';
import { checkSolutions, isMeantToPass, type SolutionRuns, solutionsOf } from './solutions.js';
import { checkTimeMargin } from './time-margin.js';
import { checkConstant, checkEmpty, checkStarter } from './trivial-programs.js';
import type { SuiteVerification, VerifyCheck } from './verification.js';

export interface VerifyOptions extends RunOptions {
  /** Also measures how many small changes to the reference the tests catch. */
  readonly mutate?: boolean;
}

type SuiteChecks = Pick<SuiteVerification, 'checks' | 'mutation'>;

/** Makes all the checks on one suite. */
export async function verifySuite(
  host: Host,
  draft: SuiteDraft,
  options: VerifyOptions,
  onProgress: (tests: number) => void,
): Promise<SuiteChecks> {
  const suite = overrideTime(await prepareSuite(host, draft), options);
  const broken = checkTestsWereMade(suite);
  // When the reference fails, the most likely cause is an illegal input.
  if (broken.length > 0) return { checks: [...broken, ...(await checkInputs(host, draft))] };
  const solutions = await pLimit(host.slots.jobs).map(solutionsOf(suite), async (solution) => ({
    solution,
    runs: await runTests(host, adaptedFor(suite, solution.program), suite, { onProgress }),
  }));
  // Some checks are about the tests as a whole, so they are skipped with `--test`.
  const isWhole = !options.tests?.length;
  const others = await Promise.all([
    checkParts(host, suite, solutions),
    checkInputs(host, suite),
    checkDeterminism(host, suite, solutions[0]?.runs ?? []),
    checkGenerator(host, draft, suite),
    checkCharacters(host, suite),
    ...(isWhole ? [checkEmpty(host, suite), checkStarter(host, suite), checkConstant(host, suite)] : []),
  ]);
  const checks = [
    ...checkSolutions(suite, solutions, isWhole),
    ...others.flat(),
    checkDuplicates(suite),
    ...checkIntegers(suite),
    ...checkTimeMargin(solutions),
  ];
  if (!options.mutate) return { checks };
  const mutated = await mutate(host, draft, suite, solutions, options);
  return { ...mutated, checks: [...checks, ...mutated.checks] };
}

/** One failed check for each cause. A reference that does not build is the same cause for every test. */
function checkTestsWereMade({ tests }: Suite): VerifyCheck[] {
  const idsByFault = new Map<string, string[]>();
  for (const { id, fault } of tests)
    if (fault !== undefined && !idsByFault.get(fault)?.push(id)) idsByFault.set(fault, [id]);
  return [...idsByFault].map(([detail, ids]) => ({
    kind: 'tests',
    subject: listed(ids),
    status: 'judge-error',
    detail,
  }));
}

/** Mutates the reference, or the first accepted solution if there is no reference. */
async function mutate(
  host: Host,
  draft: SuiteDraft,
  suite: Suite,
  solutions: readonly SolutionRuns[],
  options: VerifyOptions,
): Promise<SuiteChecks> {
  const check = { kind: 'mutation', subject: 'mutants' } as const;
  const first = solutions.find(({ solution }) => isMeantToPass(solution));
  if (!first?.runs.every(({ outcome }) => outcome.verdict === 'accepted'))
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
