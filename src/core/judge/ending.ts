import type { Evidence } from '../model/evidence.js';
import type { Finding } from '../model/finding.js';
import type { Limit } from '../model/limits.js';
import type { Judgement } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { Limits } from '../model/test.js';
import type { Verdict } from '../model/verdict.js';
import { endedWell, type Facts } from '../runner.js';
import { decode, decodeStart, excerptOf, tailOf } from '../text/decode.js';
import { readTraceback } from './traceback.js';

const LIMIT_VERDICTS: Readonly<Record<Limit, Verdict>> = {
  cpu: 'time-limit',
  wall: 'time-limit',
  memory: 'memory-limit',
  output: 'output-limit',
};

/** Judges how a run ended, without looking at its output. Undefined when it ended well, or when aval stopped it. */
export function judgeEnding(facts: Facts, program: Program, limits: Limits): Judgement | undefined {
  const { ending, usage } = facts;
  if (ending.kind === 'stopped' || endedWell(facts)) return undefined;
  if (ending.kind === 'limit') {
    // A runner that cannot measure CPU time applies that limit to the wall time.
    const forCpu = ending.limit === 'wall' && usage.cpuMs === null && limits.cpuMs <= limits.wallMs;
    const failure = pastLimit(forCpu ? 'cpu' : ending.limit, limits);
    if (ending.limit === 'wall' && isIdle(facts))
      return { ...failure, findings: [...failure.findings, { kind: 'idle' }] };
    return failure;
  }
  const stderr = decode(facts.stderr);
  const { outOfMemory } = program.language;
  if (outOfMemory && new RegExp(outOfMemory, 'm').test(stderr)) return pastLimit('memory', limits);
  if (ending.kind === 'signal')
    return { verdict: 'runtime-error', credit: 0, findings: [{ kind: 'signal', signal: ending.signal }] };
  const traceback = readTraceback(stderr, program);
  const findings: Finding[] = traceback.length > 0 ? traceback : [{ kind: 'exit-status', status: ending.status }];
  return { verdict: 'runtime-error', credit: 0, findings };
}

/** Whether the program spent its time waiting, not computing. */
export function isIdle({ usage }: Facts): boolean {
  return usage.cpuMs !== null && usage.wallMs !== null && usage.cpuMs < usage.wallMs / 5;
}

/** Keeps both the start and the end of a long stderr, because the last lines usually explain a failure. */
export function stderrEvidence({ stderr }: Facts): Evidence {
  if (stderr.length === 0) return {};
  const start = excerptOf(stderr);
  if (!start.cut) return { stderr: start };
  return { stderr: { ...start, text: `${decodeStart(stderr, 2048)}\n[...]\n${tailOf(stderr, 20)}` } };
}

function pastLimit(limit: Limit, limits: Limits): Judgement {
  const amounts = { cpu: limits.cpuMs, wall: limits.wallMs, memory: limits.memoryKb, output: limits.outputBytes };
  return { verdict: LIMIT_VERDICTS[limit], credit: 0, findings: [{ kind: 'limit', limit, amount: amounts[limit] }] };
}
