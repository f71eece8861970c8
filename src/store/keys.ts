/** A stored outcome is found by two keys, which between them hold all that could change it, and nothing else. */

import type { Judge } from '../batch/executor.js';
import type { Program } from '../core/model/program.js';
import type { Task, Test } from '../core/model/suite.js';
import type { Unit } from '../core/model/units.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { BUILD_ID } from '../node/files/package.js';

export async function submissionKey(judge: Judge, id: string, program: Program): Promise<string> {
  const { isolation, supervised } = judge;
  return fingerprint([BUILD_ID, id, await describe(judge, program), isolation, supervised]).slice(0, 32);
}

/** A test's id, weight, group, hint and whether it is hidden are left out: to change them runs nothing. */
export async function unitKeys(judge: Judge, units: readonly Unit<Test>[]): Promise<string[]> {
  const seen = new Map<string, number>();
  const keys: string[] = [];
  for (const unit of units) {
    const parts = unit.map(async ({ limits, args, data, task }) => ({
      limits,
      args,
      data,
      task: await describeTask(judge, task),
    }));
    const key = fingerprint(await Promise.all(parts)).slice(0, 24);
    // Equal tests keep an outcome each, as a program that draws random numbers may pass one and fail the other.
    const repeats = seen.get(key) ?? 0;
    seen.set(key, repeats + 1);
    keys.push(repeats === 0 ? key : `${key}-${repeats}`);
  }
  return keys;
}

async function describeTask(judge: Judge, task: Task): Promise<unknown> {
  const describeEvaluator = async <E extends { program: Program }>(evaluator: E | undefined): Promise<unknown> =>
    evaluator && { ...evaluator, program: await describe(judge, evaluator.program) };
  if (task.kind === 'interactive') {
    return {
      ...task,
      interactor: await describeEvaluator(task.interactor),
      checker: await describeEvaluator(task.checker),
    };
  }
  if (task.kind === 'plain' && task.compare.mode === 'checker')
    return { ...task, compare: await describeEvaluator(task.compare.checker) };
  return task;
}

/** Not its name, which is a path: a download that has moved is still the same work. */
async function describe(judge: Judge, { language, entry, files }: Program): Promise<unknown> {
  return { language, entry, files, toolchain: await judge.toolchainVersion(language) };
}
