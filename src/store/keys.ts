/**
 * A stored outcome is found by two keys: one for its submission and one for its unit. Together they include everything
 * that could change the outcome.
 */

import type { Program } from '../core/model/program.js';
import type { Test, Unit } from '../core/model/test.js';
import { kindOf, programsOf } from '../core/registry.js';
import { usesDriver } from '../core/run/drivers.js';
import type { Executor } from '../core/run/run-units.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { JUDGE_ID } from '../node/files/package.js';

export async function submissionKey(executor: Executor, id: string, program: Program, cold = false): Promise<string> {
  const { isolation, supervised } = executor;
  // Only Python can start warm, and only under a supervisor.
  const warm = supervised && !cold && program.language.run[0] === 'python3';
  return fingerprint([JUDGE_ID, id, await identifyOn(executor, program), isolation, supervised, warm]).slice(0, 32);
}

/**
 * A test's id, weight, group and hint are not in the key, so changing them runs nothing again. `hidden` is in it only for
 * a test with a driver, whose build log may quote the other hidden tests.
 */
export async function unitKeys(executor: Executor, units: readonly Unit<Test>[]): Promise<string[]> {
  const programs = new Map<Program, unknown>();
  for (const program of new Set(units.flat().flatMap(programsOf)))
    programs.set(program, await identifyOn(executor, program));
  const seen = new Map<string, number>();
  return units.map((unit) => {
    const tests = unit.map((test) => {
      const { limits, args, data, fault } = test;
      return {
        limits,
        args,
        data,
        ...(usesDriver(test) && { hidden: test.hidden }),
        task: fault === undefined ? kindOf(test).identify(test) : { kind: 'broken', reason: fault },
      };
    });
    const key = fingerprint(tests, programs).slice(0, 24);
    // Equal tests each keep their own outcome, because a program that draws random numbers may pass only one of them.
    const repeats = seen.get(key) ?? 0;
    seen.set(key, repeats + 1);
    return repeats === 0 ? key : `${key}-${repeats}`;
  });
}

/** The program's name is left out, because it is a path. Moving a download must not run its tests again. */
async function identifyOn(executor: Executor, { language, entry, files }: Program): Promise<unknown> {
  return { language, entry, files, toolchain: await executor.toolchainVersion(language) };
}
