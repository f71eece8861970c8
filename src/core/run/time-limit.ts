/** Derives a time limit from the running times of a suite's correct programs. */

import { sayFindings } from '../describe.js';
import { type Host, MissingToolError } from '../host.js';
import { JudgeError } from '../messages/errors.js';
import { TOOL_LIMITS, withTime } from '../model/limits.js';
import type { Program } from '../model/program.js';
import type { SuiteDraft, Timing } from '../model/suite.js';
import type { Test } from '../model/test.js';
import { programsOf } from '../registry.js';
import { toBytes, toText } from '../text/bytes.js';
import { identify } from './author-programs.js';
import { runTests } from './run-tests.js';

export async function withDerivedTime(host: Host, { timing, ...draft }: SuiteDraft): Promise<SuiteDraft> {
  if (!timing) return draft;
  const steps = Math.ceil(((await slowestOfAll(host, timing)) * timing.factor) / timing.stepMs);
  const cpuMs = Math.max(1, steps) * timing.stepMs;
  const tests = draft.tests.map((test) => withTime(test, cpuMs));
  return { ...draft, defaults: withTime(draft.defaults, cpuMs), tests };
}

/** A program whose language this machine lacks, or that does not finish every test, is left out: `verify` reports those. */
async function slowestOfAll(host: Host, { programs, tests }: Timing): Promise<number> {
  const times: number[] = [];
  const missing: MissingToolError[] = [];
  for (const program of programs) {
    try {
      times.push(...(await slowestRun(host, program, tests)));
    } catch (error) {
      if (!(error instanceof MissingToolError)) throw error;
      missing.push(error);
    }
  }
  if (times.length > 0) return Math.max(...times);
  throw missing[0] ?? cannotDerive('no accepted submission runs to its end on every test');
}

/**
 * The time is measured once and cached. The limit is part of every stored result's key, so a new value would discard
 * them.
 */
async function slowestRun(host: Host, program: Program, tests: readonly Test[]): Promise<number[]> {
  const inputs = tests.map(({ args, data, input, expected, task, limits }) => [
    [args, data, input, expected, task],
    [limits.memoryKb, limits.outputBytes],
  ]);
  const evaluators = await Promise.all([...new Set(tests.flatMap(programsOf))].map((each) => identify(host, each)));
  const key = ['time', await identify(host, program), host.warm, inputs, evaluators];
  const [known] = host.cache.get(key) ?? [];
  if (known) return [Number(toText(known.content))];
  const generous = { tests: tests.map((test) => withTime(test, TOOL_LIMITS.cpuMs)), groups: [] };
  const runs = await runTests(host, program, generous, { maxParallelTests: () => 1 });
  const fault = runs.find(({ outcome }) => outcome.verdict === 'judge-error');
  if (fault) {
    const why = sayFindings(fault.outcome).join('\n');
    throw cannotDerive(`${program.name} met a judge error on ${fault.test.id}. ${why}`);
  }
  // A program that did not finish every test gives no time, because those tests would have been its slowest. That is
  // not cached, because the machine may have caused it, and the limit would then stay too low.
  if (!runs.every(({ outcome }) => ['accepted', 'partial', 'wrong-answer'].includes(outcome.verdict))) return [];
  const ms = runs.reduce((most, { outcome: { usage } }) => Math.max(most, usage.cpuMs ?? usage.wallMs ?? 0), 0);
  host.cache.set(key, [{ path: 'ms', content: toBytes(String(ms)) }]);
  return [ms];
}

function cannotDerive(why: string): JudgeError {
  return new JudgeError(
    `the time limit cannot be derived: ${why}\nFix that, or state limits.time_limit in problem.yaml`,
  );
}
