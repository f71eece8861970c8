import { judgeEnding, stderrEvidence } from '../../judge/ending.js';
import { findMissing } from '../../judge/missing-module.js';
import type { Finding } from '../../model/finding.js';
import type { Judgement, Outcome } from '../../model/outcome.js';
import type { Program } from '../../model/program.js';
import type { Test } from '../../model/test.js';
import { reportedPlace } from '../../source/search.js';
import { toBytes, toText } from '../../text/bytes.js';
import { excerptOf } from '../../text/decode.js';
import { detach } from '../../text/detach.js';
import { sha256 } from '../../text/sha256.js';
import { type TestLine, testFileOf, type UnitTask } from './model.js';
import type { CaseEvent, DriverRun } from './report.js';

const MAX_FAILURES_SHOWN = 3;
const MAX_MESSAGE = 20_000;
const [PRINTED_BYTES, PRINTED_LINES] = [1000, 10];

/** The verdict of one case. A limit or a crash comes first, and then what the framework reported. */
export function judgeCase({ facts, events, passed }: DriverRun, program: Program, test: Test<UnitTask>): Outcome {
  const ending = judgeEnding(facts, program, test.limits);
  if (passed && !ending) return { verdict: 'accepted', credit: 1, findings: [], usage: facts.usage, evidence: {} };
  const { verdict, findings } = ending ?? judgeEvents(events ?? [], program, test);
  const isWrong = verdict === 'wrong-answer';
  return {
    verdict,
    credit: 0,
    findings: [...findings, ...printed(facts.stdout)],
    usage: facts.usage,
    evidence: {
      ...stderrEvidence(facts),
      ...(isWrong && { outputDigest: sha256(toBytes(JSON.stringify(findings))).slice(0, 16) }),
    },
  };
}

function judgeEvents(
  events: readonly CaseEvent[],
  program: Program,
  { task, limits }: Test<UnitTask>,
): Omit<Judgement, 'credit'> {
  const tampered = events.find(({ status }) => status === 'tampered');
  if (tampered)
    return { verdict: 'wrong-answer', findings: [{ kind: 'framework-changed', name: cut(tampered.message, 200) }] };
  const failures = events.filter(({ status }) => status === 'failed' || status === 'error');
  const skipped = events.find(({ status }) => status === 'skipped');
  if (failures.length === 0) {
    return skipped
      ? { verdict: 'wrong-answer', findings: [{ kind: 'case-skipped', reason: cut(skipped.message, 300) }] }
      : { verdict: 'runtime-error', findings: [{ kind: 'no-result' }] };
  }
  const { outOfMemory } = program.language;
  if (outOfMemory && failures.some(({ type, message }) => new RegExp(outOfMemory).test(`${type}: ${message}`)))
    return { verdict: 'memory-limit', findings: [{ kind: 'limit', limit: 'memory', amount: limits.memoryKb }] };
  const findings = failures.slice(0, MAX_FAILURES_SHOWN).flatMap((event) => explain(event, program, task));
  const more = failures.length - MAX_FAILURES_SHOWN;
  return {
    verdict: findings[0]?.kind === 'exception' ? 'runtime-error' : 'wrong-answer',
    findings: more > 0 ? [...findings, { kind: 'more-failures', count: more }] : findings,
  };
}

function explain(event: CaseEvent, program: Program, task: UnitTask): Finding[] {
  const { status, type = 'Error', frames = [] } = event;
  const message = cut(event.message, MAX_MESSAGE).trimEnd();
  const label = event.label ? { label: cut(event.label, 300) } : {};
  const place = frames
    .slice(0, 200)
    .map(({ file, line }) => reportedPlace(program, file, line))
    .find(Boolean);
  const line = testLineOf(event, task);
  // An assertion in the student's own code is an error of that code.
  if (status === 'failed' && !place) return [{ kind: 'assertion-failed', message, ...label, ...(line && { line }) }];
  const loading = event.case === null;
  const runsOnImport = loading && place && ['EOFError', 'SystemExit'].includes(type);
  return [
    { kind: 'exception', name: cut(type, 100), message, ...(place && { place }) },
    ...(line ? [{ kind: 'test-line', line, loading, ...label } as const] : []),
    ...(runsOnImport ? [{ kind: 'runs-on-import' } as const] : findMissing(`${type}: ${message}`, program)),
  ];
}

/** The outermost line is in the case itself. An inner one may be in a function that many cases share. */
function testLineOf({ frames = [] }: CaseEvent, task: UnitTask): TestLine | undefined {
  const { path, content } = testFileOf(task);
  const line = frames.findLast(({ file }) => file === path)?.line ?? 0;
  const code = toText(content).split('\n')[line - 1];
  return code === undefined ? undefined : { file: path, line, code: cut(code.trim(), 200) };
}

function printed(stdout: Uint8Array): Finding[] {
  const { text, cut: isCut, lines } = excerptOf(stdout, PRINTED_BYTES);
  const start = text.trimEnd().split('\n').slice(0, PRINTED_LINES).join('\n');
  return start ? [{ kind: 'printed-in-case', text: isCut || lines > PRINTED_LINES ? `${start}\n…` : start }] : [];
}

function cut(text: string, length: number): string {
  return detach(text.length < length ? text : `${text.slice(0, length - 1)}…`);
}
