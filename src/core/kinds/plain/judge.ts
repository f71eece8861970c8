import { digest } from '../../../node/files/fingerprint.js';
import { findMismatch, heedsAllSpace, linesOf, tidy } from '../../judge/compare.js';
import { DIAGNOSIS_CHARACTERS, diagnoseOutput } from '../../judge/diagnose-output.js';
import { describeDifference } from '../../judge/difference.js';
import { isIdle, judgeEnding, stderrEvidence } from '../../judge/ending.js';
import type { Ruling } from '../../judge/evaluator.js';
import { describeGrid, gridsOf } from '../../judge/grid.js';
import type { Facts } from '../../model/facts.js';
import type { Finding } from '../../model/finding.js';
import type { Limits } from '../../model/limits.js';
import type { Evidence, Outcome } from '../../model/outcome.js';
import type { Program } from '../../model/program.js';
import type { PlainTask, TextComparison } from '../../model/suite.js';
import { decode } from '../../text/decode.js';
import { excerptOf } from '../../text/excerpt.js';

export interface PlainRun {
  readonly program: Program;
  readonly task: PlainTask;
  readonly limits: Limits;
  readonly facts: Facts;
  /** The checker's word on stdout, where the task has a checker and the run ended well. */
  readonly ruling?: Ruling;
}

type Judgement = Ruling & { readonly evidence?: Evidence };

const ACCEPTED: Judgement = { verdict: 'accepted', credit: 1, findings: [] };

/** No sound program needs its whole time limit for an input this small. */
const SMALL_INPUT_BYTES = 2000;

/** The verdict of a plain test. A limit comes first, then a crash, then the comparison. */
export function judgePlain(run: PlainRun): Outcome {
  const { facts } = run;
  const { evidence, ...ruling } = judgeRun(run) ?? judgeOutputs(run);
  return {
    ...ruling,
    usage: facts.usage,
    evidence: { stdout: excerptOf(facts.stdout, run.task.keptBytes), ...stderrEvidence(facts), ...evidence },
  };
}

function judgeRun({ program, task, limits, facts }: PlainRun): Judgement | undefined {
  const failure = judgeEnding(facts, program, limits);
  if (!failure) return undefined;
  const loops =
    (failure.verdict === 'time-limit' && !isIdle(facts) && task.input.length <= SMALL_INPUT_BYTES) ||
    (failure.verdict === 'output-limit' && (repeatsItself(facts.stdout) || repeatsItself(facts.stderr)));
  const findings: Finding[] = loops ? [...failure.findings, { kind: 'endless-loop' }] : [...failure.findings];
  return { verdict: failure.verdict, credit: 0, findings };
}

function repeatsItself(output: Buffer): boolean {
  const tail = output.subarray(-4096).toString('latin1').replace(/\d+/g, '0').slice(20, -20);
  const period = tail.indexOf(tail.slice(0, 200), 1);
  return output.length >= 4096 && period > 0 && tail.slice(period) === tail.slice(0, -period);
}

function judgeOutputs(run: PlainRun): Judgement {
  const { task, facts, ruling } = run;
  const comparison: TextComparison =
    task.compare.mode === 'checker' ? { mode: 'lines', ignoreCase: false } : task.compare;
  if (task.compare.mode === 'checker' && !ruling) throw new Error('the checker was not asked');
  const stdout = ruling ?? judgeText(task.expected, facts.stdout, comparison, run);
  if (stdout.credit === 0) return stdout;
  for (const { path, content } of task.outputFiles) {
    const written = facts.files.find((file) => file.path === path);
    if (!written) return { verdict: 'wrong-answer', credit: 0, findings: [{ kind: 'missing-file', path }] };
    const judgement = judgeText(content, written.content, comparison, run, path);
    if (judgement.credit === 0) return judgement;
  }
  return stdout;
}

function judgeText(
  expectedBytes: Buffer,
  actualBytes: Buffer,
  comparison: TextComparison,
  run: PlainRun,
  file?: string,
): Judgement {
  if (expectedBytes.equals(actualBytes)) return ACCEPTED;
  const read = (bytes: Buffer): string => (heedsAllSpace(comparison) ? decode(bytes) : tidy(decode(bytes)));
  const [expected, actual] = [read(expectedBytes), read(actualBytes)];
  const mismatch = findMismatch(expected, actual, comparison);
  if (!mismatch) return ACCEPTED;
  const grids =
    Math.max(expected.length, actual.length) <= DIAGNOSIS_CHARACTERS ? gridsOf(expected, actual) : undefined;
  // Wrong outputs that differ only where the comparison does not look are one mistake.
  const compared = heedsAllSpace(comparison) ? actualBytes : Buffer.from(linesOf(actual).join('\n'));
  const diagnosis = diagnoseOutput(expected, actual, comparison, run.program, grids);
  return {
    verdict: 'wrong-answer',
    credit: 0,
    findings: diagnosis ? [diagnosis] : [],
    evidence: {
      outputDigest: digest(compared).slice(0, 16),
      difference: { file, ...describeDifference(expected, actual, mismatch) },
      grid: grids && run.task.view === 'grid' ? describeGrid(...grids, comparison) : undefined,
    },
  };
}
