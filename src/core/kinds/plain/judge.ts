import { answerDigests } from '../../judge/answer-digests.js';
import { findMismatch, isSpaceSensitive, linesOf, tidy } from '../../judge/compare.js';
import { DIAGNOSIS_CHARACTERS, diagnoseOutput } from '../../judge/diagnose-output.js';
import {
  explainSilence,
  findInputFlush,
  findLostOutput,
  findRedirection,
  findSleep,
} from '../../judge/diagnose-source.js';
import { describeDifference } from '../../judge/difference.js';
import { judgeEnding, stderrEvidence } from '../../judge/ending.js';
import { compareContains, compareUnordered } from '../../judge/find-lines.js';
import { describeGrid, diagnoseSpacing, gridsOf } from '../../judge/grid.js';
import { findWindowsCommand } from '../../judge/missing-module.js';
import type { comparePattern } from '../../judge/pattern.js';
import { isSearch, type SearchComparison, type TextComparison } from '../../model/comparison.js';
import type { Evidence } from '../../model/evidence.js';
import type { Finding } from '../../model/finding.js';
import type { Judgement, Outcome } from '../../model/outcome.js';
import type { Program } from '../../model/program.js';
import type { Test } from '../../model/test.js';
import type { Facts } from '../../runner.js';
import { sum } from '../../score/points.js';
import { fromCharCodes, sameBytes, toBytes } from '../../text/bytes.js';
import { decode, excerptOf } from '../../text/decode.js';
import { sha256 } from '../../text/sha256.js';
import { chosenStatus, reachedAnswer } from './exit.js';
import { DEFAULT_TASK, type PlainTask } from './task.js';

export interface PlainRun {
  readonly program: Program;
  readonly test: Test<PlainTask>;
  readonly facts: Facts;
  /** The checker's judgement of stdout, when the task has one. After a crash it only explains, and may be absent. */
  readonly checked?: Judgement;
  /** Present when the comparison is `regex`. */
  readonly comparePattern?: typeof comparePattern;
}

type Explained = Judgement & { readonly evidence?: Evidence };

const ACCEPTED: Judgement = { verdict: 'accepted', credit: 1, findings: [] };

/** A time limit on a small input suggests an endless loop, unless the input holds a large number. */
const SMALL_INPUT_BYTES = 2000;
const LARGE_NUMBER = /(?<![.\d])\d{6}/;

/** The verdict of a plain test. A limit comes first, then a crash, then the comparison. */
export function judgePlain(run: PlainRun): Outcome {
  const { facts } = run;
  const answered = reachedAnswer(facts, run.program, run.test.task);
  const failure = answered ? undefined : judgeEnding(facts, run.program, run.test.limits);
  const { evidence, ...judgement }: Explained = failure ?? withStatus(judgeOutputs(run), run);
  const more = failure ? explainEnding(failure, run) : explainOutput(judgement, run);
  const failed = judgement.verdict !== 'accepted' && judgement.verdict !== 'judge-error';
  return {
    ...judgement,
    findings: [...judgement.findings, ...more, ...(failed ? findWindowsCommand(decode(facts.stderr)) : [])],
    usage: facts.usage,
    evidence: { stdout: excerptOf(facts.stdout, run.test.keptBytes), ...stderrEvidence(facts), ...evidence },
  };
}

function withStatus(outputs: Explained, { test, facts: { ending } }: PlainRun): Explained {
  const { exit = 0 } = test.task;
  if (ending.kind !== 'exit' || exit === 'any' || ending.status === exit || outputs.verdict === 'judge-error')
    return outputs;
  const findings = [{ kind: 'exit-status', status: ending.status, expected: exit } as const, ...outputs.findings];
  return { ...outputs, verdict: 'wrong-answer', credit: 0, findings };
}

function explainEnding({ verdict, findings: [cause] }: Judgement, run: PlainRun): Finding[] {
  const { program, test, facts } = run;
  if (verdict === 'output-limit')
    return repeatsItself(facts.stdout) || repeatsItself(facts.stderr) ? [{ kind: 'endless-loop', printing: true }] : [];
  if (verdict === 'runtime-error' && hasRightOutput(run)) {
    const status = chosenStatus(facts, program);
    return [{ kind: 'right-output' }, ...(status ? [{ kind: 'allow-exit', status, audience: 'staff' } as const] : [])];
  }
  const redirected = findRedirection(program, test, 'stdin');
  const loops = cause?.kind === 'limit' && cause.limit === 'cpu' && redirected.length === 0 && mayLoop(run);
  // A sanitizer ends the program as abruptly as a signal does.
  const wasCutOff = facts.ending.kind !== 'exit' || cause?.kind === 'memory-error';
  const isSilent = facts.stdout.length === 0 && test.expected.length > 0;
  return [
    ...redirected,
    ...(loops ? [{ kind: 'endless-loop' } as const] : []),
    ...(wasCutOff && isSilent ? findLostOutput(program) : []),
  ];
}

function explainOutput({ verdict, findings }: Judgement, { program, test, facts }: PlainRun): Finding[] {
  if (verdict !== 'wrong-answer') return [];
  const isSilent = facts.stdout.length === 0 && test.expected.length > 0;
  if (!isSilent && findings.some(({ kind }) => kind !== 'evaluator-message')) return [];
  return [
    ...findRedirection(program, test, 'stdin'),
    ...(isSilent ? explainSilence(program, test) : findInputFlush(program)),
  ];
}

/** Printing nothing where nothing is expected does not count: a program that fails at once does that too. */
function hasRightOutput(run: PlainRun): boolean {
  const { test, facts, checked } = run;
  if (test.task.compare.mode === 'checker' && !checked) return false;
  const wrote = decode(facts.stdout).trim() !== '' || test.outputFiles.length > 0;
  return wrote && judgeOutputs(run).verdict === 'accepted';
}

function mayLoop({ program, test, facts }: PlainRun): boolean {
  const inputs = [test.input, ...test.data.map(({ content }) => content)];
  if (sum(inputs.map(({ length }) => length)) > SMALL_INPUT_BYTES) return false;
  // A runner that does not measure CPU time cannot tell a loop from a sleep.
  if (facts.usage.cpuMs === null && findSleep(program)) return false;
  return ![...inputs.map(decode), ...test.args].some((text) => LARGE_NUMBER.test(text));
}

function repeatsItself(output: Uint8Array): boolean {
  const tail = fromCharCodes(output.subarray(-4096)).replace(/\d+/g, '0').slice(20, -20);
  const period = tail.indexOf(tail.slice(0, 200), 1);
  return output.length >= 4096 && period > 0 && tail.slice(period) === tail.slice(0, -period);
}

function judgeOutputs(run: PlainRun): Explained {
  const { test, facts, checked } = run;
  const { task } = test;
  const comparison = task.compare.mode === 'checker' ? DEFAULT_TASK.compare : task.compare;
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
  comparison: TextComparison | SearchComparison,
  run: PlainRun,
  file?: string,
): Explained {
  if (isSearch(comparison)) return judgeSearch(decode(expectedBytes), decode(actualBytes), comparison, run, file);
  if (sameBytes(expectedBytes, actualBytes)) return ACCEPTED;
  const read = (bytes: Uint8Array): string => (isSpaceSensitive(comparison) ? decode(bytes) : tidy(decode(bytes)));
  const [expected, actual] = [read(expectedBytes), read(actualBytes)];
  const mismatch = findMismatch(expected, actual, comparison);
  if (!mismatch) return ACCEPTED;
  const grids =
    Math.max(expected.length, actual.length) <= DIAGNOSIS_CHARACTERS ? gridsOf(expected, actual) : undefined;
  // Two wrong outputs are the same when they differ only in what the comparison ignores.
  const compared = isSpaceSensitive(comparison) ? actualBytes : toBytes(linesOf(actual).join('\n'));
  const grid = grids && run.test.task.view === 'grid' ? describeGrid(...grids, comparison) : undefined;
  const diagnosis =
    diagnoseOutput(expected, actual, comparison, run.program, grids, file) ??
    (grid && diagnoseSpacing(expected, actual, comparison));
  return {
    verdict: 'wrong-answer',
    credit: 0,
    findings: diagnosis ? [diagnosis] : [],
    evidence: {
      outputDigest: sha256(compared).slice(0, 16),
      answerDigests: answerDigests(expected, actual, comparison, run.program),
      difference: { file, ...describeDifference(expected, actual, mismatch, comparison) },
      grid,
    },
  };
}

function judgeSearch(
  expected: string,
  actual: string,
  { mode, ignoreCase }: SearchComparison,
  { comparePattern }: PlainRun,
  file?: string,
): Explained {
  const compare = { unordered: compareUnordered, contains: compareContains, regex: comparePattern }[mode];
  if (!compare) throw new Error('the engine for patterns was not loaded');
  const failure = compare(expected, actual, ignoreCase);
  if (!failure) return ACCEPTED;
  const lines = linesOf(actual);
  return {
    verdict: 'wrong-answer',
    credit: 0,
    findings: [{ ...(lines.length === 0 ? { kind: 'no-output' } : failure), ...(file && { file }) }],
    evidence: { outputDigest: sha256(toBytes((mode === 'unordered' ? lines.sort() : lines).join('\n'))).slice(0, 16) },
  };
}
