/** Derives a time limit from the running times of a suite's correct programs. */
import { cached } from '../../node/files/cache.js';
import type { Session } from '../../node/host.js';
import { withTime } from '../../suite/select.js';
import { JudgeError } from '../messages/errors.js';
import { sayFinding } from '../messages/findings.js';
import { TOOL_LIMITS } from '../model/limits.js';
import type { Program } from '../model/program.js';
import type { SuiteDraft, Test, Timing } from '../model/suite.js';
import { identify } from './author-programs.js';
import { MissingToolError } from './build.js';
import { judgeOnSuite } from './run-tests.js';

export async function withDerivedTime(session: Session, { timing, ...draft }: SuiteDraft): Promise<SuiteDraft> {
  if (!timing) return draft;
  const steps = Math.ceil(((await slowestOfAll(session, timing)) * timing.factor) / timing.stepMs);
  const cpuMs = Math.max(1, steps) * timing.stepMs;
  return {
    ...draft,
    defaults: withTime(draft.defaults, cpuMs),
    tests: draft.tests.map((test) => withTime(test, cpuMs)),
  };
}

/** A program whose language this machine lacks, or that does not finish every test, is left out: `verify` reports those. */
async function slowestOfAll(session: Session, { programs, tests }: Timing): Promise<number> {
  const times: number[] = [];
  const missing: MissingToolError[] = [];
  for (const program of programs) {
    try {
      times.push(...(await slowestRun(session, program, tests)));
    } catch (error) {
      if (!(error instanceof MissingToolError)) throw error;
      missing.push(error);
    }
  }
  if (times.length > 0) return Math.max(...times);
  throw missing[0] ?? cannotDerive('no accepted submission runs to its end on every test');
}

/** Measured once: the limit is in the key of every stored result, which a new measurement could put out of date. */
async function slowestRun(session: Session, program: Program, tests: readonly Test[]): Promise<number[]> {
  const runs = tests.map(({ args, data, task }) => [args, data, task.kind === 'plain' ? task.input : task]);
  const key = ['time', await identify(session, program), session.runner.supervised, runs];
  const kept = await cached(key, async () => {
    const generous = { tests: tests.map((test) => withTime(test, TOOL_LIMITS.cpuMs)), groups: [] };
    const judged = await judgeOnSuite(session, program, generous, { width: () => 1 });
    const fault = judged.find(({ outcome }) => outcome.verdict === 'judge-error');
    if (fault) {
      const why = fault.outcome.findings.map((finding) => sayFinding(finding, 'en')).join('\n');
      throw cannotDerive(`${program.name} met a judge error on ${fault.test.id}. ${why}`);
    }
    const times = judged
      .filter(({ outcome }) => ['accepted', 'partial', 'wrong-answer'].includes(outcome.verdict))
      .map(({ outcome: { usage } }) => usage.cpuMs ?? usage.wallMs ?? 0);
    // The tests that it did not finish are the ones that would have set the limit.
    return times.length === tests.length
      ? [{ path: 'ms', content: Buffer.from(String(times.reduce((a, b) => Math.max(a, b)))) }]
      : [];
  });
  return kept.map(({ content }) => Number(content.toString()));
}

function cannotDerive(why: string): JudgeError {
  return new JudgeError(
    `the time limit cannot be derived: ${why}\nMend that, or state limits.time_limit in problem.yaml`,
  );
}
