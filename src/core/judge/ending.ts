import type { Evidence } from '../model/evidence.js';
import type { Finding } from '../model/finding.js';
import type { Limit } from '../model/limits.js';
import type { Judgement } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { Limits } from '../model/test.js';
import type { Verdict } from '../model/verdict.js';
import { type Ending, endedWell, type Facts } from '../runner.js';
import { isCFamily } from '../source/search.js';
import { decode, decodeStart, excerptOf, tailOf } from '../text/decode.js';
import { findSleep, hasVoidMain } from './diagnose-source.js';
import { diagnoseEndOfInput } from './end-of-input.js';
import { readMemoryReport } from './memory-report.js';
import { findMissing } from './missing-module.js';
import { readTraceback } from './traceback.js';

type Crash = Extract<Ending, { kind: 'exit' | 'signal' }>;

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
    if (ending.limit === 'wall' && isIdle(facts, limits))
      return { ...failure, findings: [...failure.findings, { kind: 'idle', sleep: findSleep(program) }] };
    return failure;
  }
  const stderr = decode(facts.stderr);
  const { outOfMemory } = program.language;
  if (outOfMemory && new RegExp(outOfMemory, 'm').test(stderr)) return pastLimit('memory', limits);
  return { verdict: 'runtime-error', credit: 0, findings: explainCrash(stderr, ending, program) };
}

function explainCrash(stderr: string, ending: Crash, program: Program): Finding[] {
  const memoryError = readMemoryReport(stderr, program);
  if (memoryError) return [memoryError];
  const exception = readTraceback(stderr, ending, program);
  // Only the error that ended the run counts, because a program may catch a failed import and go on.
  const error = exception ? `${exception.name}: ${exception.message}` : program.language.id === 'prolog' ? stderr : '';
  return [
    exception ?? bareEnding(ending, program),
    ...diagnoseEndOfInput(stderr, exception, program),
    ...findMissing(error, program),
  ];
}

function bareEnding(ending: Crash, program: Program): Finding {
  if (ending.kind === 'exit')
    return { kind: 'exit-status', status: ending.status, ...(hasVoidMain(program) && { voidMain: true }) };
  const recurses = ending.signal === 'SIGSEGV' && ['python', 'javascript'].includes(program.language.id);
  const suspect = isCFamily(program) ? 'pointers' : recurses ? 'recursion' : undefined;
  return { kind: 'signal', signal: ending.signal, ...(suspect && { suspect }) };
}

/** Whether the program spent its time asleep. On a busy machine, it may instead have waited for a CPU. */
function isIdle({ usage: { cpuMs, wallMs }, queuedMs = 0 }: Facts, limits: Limits): boolean {
  if (cpuMs === null || wallMs === null) return false;
  const asleepMs = wallMs - queuedMs - cpuMs;
  return asleepMs > 2 * cpuMs && asleepMs > limits.wallMs / 2;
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
