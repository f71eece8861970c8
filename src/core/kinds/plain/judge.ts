import { findMismatch, isSpaceSensitive, linesOf, tidy } from '../../judge/compare.js';
import { DIAGNOSIS_CHARACTERS, diagnoseOutput } from '../../judge/diagnose-output.js';
import { describeDifference } from '../../judge/difference.js';
import { isIdle, judgeEnding, stderrEvidence } from '../../judge/ending.js';
import { describeGrid, gridsOf } from '../../judge/grid.js';
import type { TextComparison } from '../../model/comparison.js';
import type { Evidence } from '../../model/evidence.js';
import type { Judgement, Outcome } from '../../model/outcome.js';
import type { Program } from '../../model/program.js';
import type { Test } from '../../model/test.js';
import type { Facts } from '../../runner.js';
import { fromCharCodes, sameBytes, toBytes } from '../../text/bytes.js';
import { decode, excerptOf } from '../../text/decode.js';
import { sha256 } from '../../text/sha256.js';
import { DEFAULT_TASK, type PlainTask } from './task.js';

export interface PlainRun {
  readonly program: Program;
  readonly test: Test<PlainTask>;
  readonly facts: Facts;
  /** The checker's judgement of stdout, when the task has a checker and the run ended well. */
  readonly checked?: Judgement;
}

type Explained = Judgement & { readonly evidence?: Evidence };

const ACCEPTED: Judgement = { verdict: 'accepted', credit: 1, findings: [] };

/** No correct program needs its whole time limit for an input this small. */
const SMALL_INPUT_BYTES = 2000;

/** The verdict of a plain test. A limit comes first, then a crash, then the comparison. */
export function judgePlain(run: PlainRun): Outcome {
  const { facts } = run;
  const { evidence, ...judgement }: Explained = judgeRun(run) ?? judgeOutputs(run);
  return {
    ...judgement,
    usage: facts.usage,
    evidence: { stdout: excerptOf(facts.stdout, run.test.keptBytes), ...stderrEvidence(facts), ...evidence },
  };
}

function judgeRun({ program, test, facts }: PlainRun): Judgement | undefined {
  const failure = judgeEnding(facts, program, test.limits);
  if (!failure) return undefined;
  const loops =
    (failure.verdict === 'time-limit' && !isIdle(facts) && test.input.length <= SMALL_INPUT_BYTES) ||
    (failure.verdict === 'output-limit' && (repeatsItself(facts.stdout) || repeatsItself(facts.stderr)));
  return loops ? { ...failure, findings: [...failure.findings, { kind: 'endless-loop' }] } : failure;
}

function repeatsItself(output: Uint8Array): boolean {
  const tail = fromCharCodes(output.subarray(-4096)).replace(/\d+/g, '0').slice(20, -20);
  const period = tail.indexOf(tail.slice(0, 200), 1);
  return output.length >= 4096 && period > 0 && tail.slice(period) === tail.slice(0, -period);
}

function judgeOutputs(run: PlainRun): Explained {
  const { test, facts, checked } = run;
  const { task } = test;
  const comparison: TextComparison = task.compare.mode === 'checker' ? DEFAULT_TASK.compare : task.compare;
  if (task.compare.mode === 'checker' && !checked) throw new Error('the checker was not asked');
  const stdout = checked ?? judgeText(test.expected, facts.stdout, comparison, run);
  if (stdout.credit === 0) return stdout;
  for (const { path, content } of test.outputFiles) {
    const written = facts.files.find((file) => file.path === path);
    if (!written) return { verdict: 'wrong-answer', credit: 0, findings: [{ kind: 'missing-file', path }] };
    const judgement = judgeText(content, written.content, comparison, run, path);
    if (judgement.credit === 0) return judgement;
  }
  return stdout;
}

function judgeText(
  expectedBytes: Uint8Array,
  actualBytes: Uint8Array,
  comparison: TextComparison,
  run: PlainRun,
  file?: string,
): Explained {
  if (sameBytes(expectedBytes, actualBytes)) return ACCEPTED;
  const read = (bytes: Uint8Array): string => (isSpaceSensitive(comparison) ? decode(bytes) : tidy(decode(bytes)));
  const [expected, actual] = [read(expectedBytes), read(actualBytes)];
  const mismatch = findMismatch(expected, actual, comparison);
  if (!mismatch) return ACCEPTED;
  const grids =
    Math.max(expected.length, actual.length) <= DIAGNOSIS_CHARACTERS ? gridsOf(expected, actual) : undefined;
  // Wrong outputs count as the same mistake when they differ only in what the comparison ignores.
  const compared = isSpaceSensitive(comparison) ? actualBytes : toBytes(linesOf(actual).join('\n'));
  const diagnosis = diagnoseOutput(expected, actual, comparison, run.program, grids);
  return {
    verdict: 'wrong-answer',
    credit: 0,
    findings: diagnosis ? [diagnosis] : [],
    evidence: {
      outputDigest: sha256(compared).slice(0, 16),
      difference: { file, ...describeDifference(expected, actual, mismatch) },
      grid: grids && run.test.task.view === 'grid' ? describeGrid(...grids, comparison) : undefined,
    },
  };
}
