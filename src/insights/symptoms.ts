/** Reduces a program's outcomes to keys and symptoms that can be compared with those of other programs. */

import { describeTest, nameMistake } from '../core/describe.js';
import { count } from '../core/messages/catalogue.js';
import { verdictNames } from '../core/messages/verdicts.js';
import type { Finding } from '../core/model/finding.js';
import type { Outcome } from '../core/model/outcome.js';
import { once } from '../core/once.js';
import { fingerprint } from '../node/files/fingerprint.js';

/** One way in which a program fails. */
export interface Symptom {
  /** Equal for the programs that belong in one group. */
  readonly key: string;
  readonly title: string;
  /** The positions of the tests on which the program fails in this way. */
  readonly tests: readonly number[];
}

const FORMATTING_FINDINGS: readonly Finding['kind'][] = ['only-form', 'number-format', 'other-prompt'];

/** Two outcomes of a test have the same key if both pass, or if both fail in the same way. */
export function outcomeKey(outcome: Outcome): string {
  const { faultyLine, figure } = describeTest(outcome, 'en');
  const line = outcome.evidence.transcript?.lines.find(
    ({ from, number }) => from === 'program' && number === faultyLine,
  );
  // Two protocol violations are the same mistake only if they happen at the same point of the dialogue.
  const place = outcome.verdict === 'protocol-violation' && [figure?.value, line?.text];
  return JSON.stringify([outcome.verdict, wrongAnswerKey(outcome) ?? causeOf(outcome), place]);
}

/** A hash of a program's outcome keys on all the tests. */
export function signatureOf(outcomeKeys: readonly string[]): string {
  return fingerprint(outcomeKeys.join('\n'));
}

/**
 * The most frequent comes first. All of a program's wrong outputs together make one symptom, because two programs often
 * share a single wrong output by chance.
 */
export function symptomsOf(outcomes: readonly Outcome[]): Symptom[] {
  const answers = outcomes.map(wrongAnswerKey);
  const byCause = new Map<string, number[]>();
  for (const [at, outcome] of outcomes.entries()) {
    if (answers[at] !== undefined || !isFailure(outcome)) continue;
    once(byCause, causeOf(outcome, outcomes), () => []).push(at);
  }
  const symptoms = [...byCause].map(([title, tests]): Symptom => ({ key: title, title, tests }));
  const wrong = answers.flatMap((answer, at) => (answer === undefined ? [] : [at]));
  if (wrong.length > 0) {
    const title = `The same wrong output on ${count(wrong.length, 'test')}`;
    symptoms.push({ key: fingerprint(answers), title, tests: wrong });
  }
  return symptoms.sort((a, b) => b.tests.length - a.tests.length);
}

/** A hash of a wrong answer. Undefined if the verdict is another, or if the evidence holds only part of the answer. */
export function wrongAnswerKey({ verdict, evidence }: Outcome): string | undefined {
  if (verdict !== 'wrong-answer' && verdict !== 'partial') return undefined;
  const { outputDigest, stdout, transcript } = evidence;
  if (outputDigest) return outputDigest;
  // There is no digest when a checker or an interactor gave the verdict.
  if (stdout && !stdout.cut) return fingerprint(stdout.text.trimEnd());
  return transcript && !transcript.omitted ? fingerprint(transcript.lines) : undefined;
}

export function failsOnlyOnFormatting(outcomes: readonly Outcome[]): boolean {
  const failures = outcomes.filter(isFailure);
  return failures.length > 0 && failures.every(({ findings }) => findings.some(isAboutFormatting));
}

function isAboutFormatting(finding: Finding): boolean {
  return finding.kind === 'prompt' ? finding.alone : FORMATTING_FINDINGS.includes(finding.kind);
}

/** True if the failure is the program's own, and its stored evidence is not damaged. */
function isFailure({ verdict, findings }: Outcome): boolean {
  return !['accepted', 'skipped', 'judge-error'].includes(verdict) && findings[0]?.kind !== 'judge-error';
}

function causeOf(outcome: Outcome, all?: readonly Outcome[]): string {
  const { verdict, findings } = outcome;
  const named = nameMistake(outcome, all);
  if (named) return named;
  for (const finding of findings) {
    if (finding.kind === 'missing-module') return `Needs the missing module ${finding.name}`;
    if (finding.kind === 'windows-only' && !finding.harmless) return `Uses ${finding.name}, which needs Windows`;
  }
  for (const finding of findings) {
    if (finding.kind === 'memory-error') return `Has a memory error${finding.fault ? ` (${finding.fault})` : ''}`;
    if (finding.kind === 'exception') return `Stops with ${finding.name}`;
    if (finding.kind === 'signal') return `Crashes with ${finding.signal}`;
    if (finding.kind === 'exit-status') return `Ends with status ${finding.status}`;
    if (finding.kind === 'build-failed') return 'Does not compile';
    if (finding.kind === 'limit') return `Exceeds the ${verdictNames.en[verdict]}`;
  }
  return `Gets the verdict ${verdictNames.en[verdict]}`;
}
