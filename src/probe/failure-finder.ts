import { sayFindings } from '../core/describe.js';
import type { Host } from '../core/host.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Outcome } from '../core/model/outcome.js';
import type { Program } from '../core/model/program.js';
import type { Test, Unit } from '../core/model/test.js';
import { BuiltProgram } from '../core/run/built-program.js';
import { checkToolchain } from '../core/run/check-toolchain.js';

/** Runs the program under test on a unit. Returns the first failed outcome, if any. Throws on a judge error. */
export type FailureFinder = (unit: Unit<Test>, options?: { readonly cold: boolean }) => Promise<Outcome | undefined>;

/**
 * Builds a program once, and keeps its boxes open during `use`. Returns the build log if the program does not build.
 */
export async function withFailureFinder<T>(
  host: Host,
  program: Program,
  use: (findFailure: FailureFinder) => Promise<T>,
): Promise<{ readonly value: T } | { readonly log: string }> {
  const built = await BuiltProgram.build(host, program);
  if ('log' in built) return checkToolchain(host, program).then(() => built);
  const findFailure: FailureFinder = async (unit, options) => {
    const outcomes = await built.run(unit, host.warm && !options?.cold);
    const failure = outcomes.find(({ verdict }) => verdict !== 'accepted');
    if (failure?.verdict === 'runtime-error') await checkToolchain(host, program);
    if (failure?.verdict !== 'judge-error') return failure;
    throw new JudgeError(sayFindings(failure).join('\n'));
  };
  try {
    return { value: await use(findFailure) };
  } finally {
    await built.close();
  }
}
