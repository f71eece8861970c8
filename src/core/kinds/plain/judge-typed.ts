/** Judges a run on typed input: it chooses the text to compare, and adds the exchange to a failure. */
import { linesOf } from '../../judge/compare.js';
import { shorten } from '../../judge/difference.js';
import type { Finding } from '../../model/finding.js';
import type { Outcome } from '../../model/outcome.js';
import { sameBytes } from '../../text/bytes.js';
import { decode } from '../../text/decode.js';
import { describeExchange, turnsOf, withEcho } from './exchange.js';
import { judgePlain, type PlainRun } from './judge.js';
import { findPrompts, joinPieces, type Piece, wordsOf } from './prompts.js';

/** The text that is compared. */
export interface Readings {
  /** A failure shows this one, and a checker gets it. */
  readonly main: Uint8Array;
  /** The same output with more or less of it taken as prompts. It is enough that one is right. */
  readonly others: readonly Uint8Array[];
  /** The output without the text that only might be a prompt. It explains a failure, and never passes a test. */
  readonly lenient?: { readonly output: Uint8Array; readonly dropped: string };
}

export function readingsOf({ program, test, facts }: PlainRun): Readings {
  const { prompts, echo, compare } = test.task;
  if (!prompts) return { main: echo ? withEcho(turnsOf(facts, test.input)) : facts.stdout, others: [] };
  const pieces = findPrompts(turnsOf(facts, test.input), program, test);
  const expected = new Set(linesOf(decode(test.expected)).map((line) => line.trim()));
  const isExpected = ({ text }: Piece): boolean => wordsOf(text) !== '' && expected.has(wordsOf(text));
  const without = (roles: readonly Piece['role'][], keeps?: typeof isExpected): Uint8Array =>
    joinPieces(pieces.filter((piece) => !roles.includes(piece.role) || keeps?.(piece)));
  const main = without(['prompt', 'likely', 'spacing'], isExpected);
  if (compare.mode === 'checker') return { main, others: [] };
  // A search must not find the expected text inside a prompt, as "yes" in "yes or no?".
  const others = [
    without(['prompt', 'likely', 'spacing', 'blank']),
    without(['prompt', 'likely'], isExpected),
    ...(compare.mode === 'contains' ? [] : [without(['prompt', 'spacing'])]),
    ...(compare.mode === 'contains' || compare.mode === 'regex' ? [] : [facts.stdout]),
  ].filter((output, at, all) => ![main, ...all.slice(0, at)].some((earlier) => sameBytes(earlier, output)));
  const unclear = pieces.find((piece) => piece.role === 'unclear' && !isExpected(piece));
  const lenient = unclear && {
    output: without(['prompt', 'likely', 'spacing', 'unclear'], isExpected),
    dropped: shorten(wordsOf(unclear.text)),
  };
  return { main, others, lenient };
}

export function judgeTyped(run: PlainRun, { main, others, lenient }: Readings): Outcome {
  const { facts, test } = run;
  const judge = (stdout: Uint8Array): Outcome => judgePlain({ ...run, facts: { ...facts, stdout } });
  const outcome = judge(main);
  if (outcome.verdict === 'accepted') return outcome;
  const isWrong = outcome.verdict === 'wrong-answer';
  for (const other of isWrong ? others.map(judge) : []) if (other.verdict === 'accepted') return other;
  const findings: readonly Finding[] =
    isWrong && lenient && judge(lenient.output).verdict === 'accepted'
      ? [{ kind: 'prompt', text: lenient.dropped, alone: true, unclear: true }]
      : outcome.findings.flatMap((finding) => forTerminal(finding, run));
  const exchange = describeExchange(turnsOf(facts, test.input));
  return { ...outcome, findings, evidence: { ...outcome.evidence, exchange } };
}

/** Some advice is true only when stdin and stdout are files, or when prompts are compared. */
function forTerminal(finding: Finding, { test: { task }, facts }: PlainRun): Finding[] {
  switch (finding.kind) {
    case 'lost-output':
      return [];
    case 'second-reader':
      return [{ kind: 'input-exhausted' }];
    case 'no-output':
      return [finding.file || facts.stdout.length === 0 ? finding : { ...finding, onlyPrompts: true }];
    case 'prompt':
      return [task.prompts ? { ...finding, unclear: true } : finding];
    case 'other-prompt':
      return task.prompts ? [] : [finding];
    default:
      return [finding];
  }
}
