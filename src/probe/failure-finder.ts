import { sayFindings } from '../core/describe.js';
import type { Host } from '../core/host.js';
import { JudgeError } from '../core/messages/errors.js';
import { forAllTests, type Outcome, withoutRun } from '../core/model/outcome.js';
import type { Program } from '../core/model/program.js';
import type { Test, Unit } from '../core/model/test.js';
import { BuiltProgram } from '../core/run/built-program.js';
import { checkToolchain } from '../core/run/check-toolchain.js';
import { runWithDrivers } from '../core/run/drivers.js';

/** Runs the program under test on a unit. Returns the first failed outcome, if any. Throws on a judge error. */
export type FailureFinder = (unit: Unit<Test>, options?: { readonly cold: boolean }) => Promise<Outcome | undefined>;

/**
 * Builds a program once, and keeps its boxes open during `use`. Returns the build log if the program does not build.
 * For a driver, `original` is the program that it calls.
 */
export async function withFailureFinder<T>(
  host: Host,
  program: Program,
  use: (findFailure: FailureFinder) => Promise<T>,
  original = program,
): Promise<{ readonly value: T } | { readonly log: string }> {
  const built = await BuiltProgram.build(host, program);
  if ('log' in built) return checkToolchain(host, original).then(() => built);
  const findFailure: FailureFinder = async (unit, options) => {
    const outcomes = await built.run(unit, host.warm && !options?.cold);
    const failure = outcomes.find(({ verdict }) => verdict !== 'accepted');
    if (failure?.verdict === 'runtime-error') await checkToolchain(host, original);
    if (failure?.verdict !== 'judge-error') return failure;
    throw new JudgeError(sayFindings(failure).join('\n'));
  };
  try {
    return { value: await use(findFailure) };
  } finally {
    await built.close();
  }
}

/**
 * Runs units whose tests use drivers, and builds or runs nothing more after the first failure. Undefined when the
 * program builds for none of them.
 */
export async function failsWithDrivers(
  host: Host,
  program: Program,
  units: readonly Unit<Test>[],
): Promise<boolean | undefined> {
  const skipped = withoutRun('skipped', { kind: 'skipped' });
  let failed = false;
  const outcomes = await runWithDrivers(host, program, units, async (driver, some) => {
    if (failed) return forAllTests(some, skipped);
    const runAll = async (findFailure: FailureFinder): Promise<void> => {
      for (const unit of some) failed ||= (await findFailure(unit)) !== undefined;
    };
    const ran = await withFailureFinder(host, driver, runAll, program);
    return 'log' in ran ? ran : forAllTests(some, skipped);
  });
  const unbuilt = outcomes.flat().filter((outcome) => outcome !== skipped);
  const fault = unbuilt.find(({ verdict }) => verdict === 'judge-error');
  if (fault) throw new JudgeError(sayFindings(fault).join('\n'));
  return unbuilt.length === outcomes.flat().length ? undefined : failed || unbuilt.length > 0;
}
