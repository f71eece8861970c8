/** Boils a program's outcomes down to what two programs can have in common. */

import { describeTest, nameMistake } from '../core/describe.js';
import { count } from '../core/messages/catalogue.js';
import { verdictNames } from '../core/messages/verdicts.js';
import type { Finding } from '../core/model/finding.js';
import type { Outcome } from '../core/model/outcome.js';
import { fingerprint } from '../node/files/fingerprint.js';

/** One way in which a program fails. */
export interface Symptom {
  /** Equal for the programs that belong in one group. */
  readonly key: string;
  readonly words: string;
  /** The positions of the tests that show it. */
  readonly tests: readonly number[];
}

const FORM: readonly Finding['kind'][] = ['only-form', 'number-format', 'prompt'];

/** Equal for programs that all pass a test, or all fail it in the same way. */
export function traceOf(outcome: Outcome): string {
  const { faultyLine, figure } = describeTest(outcome, 'en');
  const line = outcome.evidence.transcript?.lines.find(
    ({ from, number }) => from === 'program' && number === faultyLine,
  );
  // A broken protocol is the same mistake only at the same point of the dialogue.
  const place = outcome.verdict === 'protocol-violation' && [figure?.value, line?.text];
  return JSON.stringify([outcome.verdict, answerOf(outcome) ?? causeOf(outcome), place]);
}

/** Stands for a program's traces on all the tests. */
export function signatureOf(traces: readonly string[]): string {
  return fingerprint(traces.join('\n'));
}

/** Commonest first. All of a program's wrong outputs make one symptom: one alone is too often shared by chance. */
export function symptomsOf(outcomes: readonly Outcome[]): Symptom[] {
  const answers = outcomes.map(answerOf);
  const byCause = new Map<string, number[]>();
  for (const [at, outcome] of outcomes.entries()) {
    if (answers[at] !== undefined || !isFailure(outcome)) continue;
    const cause = causeOf(outcome, outcomes);
    if (!byCause.get(cause)?.push(at)) byCause.set(cause, [at]);
  }
  const symptoms = [...byCause].map(([words, tests]): Symptom => ({ key: words, words, tests }));
  const wrong = answers.flatMap((answer, at) => (answer === undefined ? [] : [at]));
  if (wrong.length > 0) {
    const words = `The same wrong output on ${count(wrong.length, 'test')}`;
    symptoms.push({ key: fingerprint(answers), words, tests: wrong });
  }
  return symptoms.sort((a, b) => b.tests.length - a.tests.length);
}

/** Stands for a wrong answer, where the evidence tells all of it. */
export function answerOf({ verdict, evidence }: Outcome): string | undefined {
  if (verdict !== 'wrong-answer' && verdict !== 'partial') return undefined;
  const { outputDigest, stdout, transcript } = evidence;
  if (outputDigest) return outputDigest;
  // A checker or an interactor ruled, and those leave no digest.
  if (stdout && !stdout.cut) return fingerprint(stdout.text.trimEnd());
  return transcript && !transcript.omitted ? fingerprint(transcript.lines) : undefined;
}

export function failsOnFormAlone(outcomes: readonly Outcome[]): boolean {
  const failures = outcomes.filter(isFailure);
  return failures.length > 0 && failures.every(({ findings }) => findings.some(({ kind }) => FORM.includes(kind)));
}

/** By the program's own fault, and with its evidence intact. */
function isFailure({ verdict, findings }: Outcome): boolean {
  return !['accepted', 'skipped', 'judge-error'].includes(verdict) && findings[0]?.kind !== 'judge-error';
}

function causeOf(outcome: Outcome, all?: readonly Outcome[]): string {
  const { verdict, findings } = outcome;
  const named = nameMistake(outcome, all);
  if (named) return named;
  for (const finding of findings) {
    if (finding.kind === 'exception') return `Stops with ${finding.name}`;
    if (finding.kind === 'signal') return `Crashes with ${finding.signal}`;
    if (finding.kind === 'exit-status') return `Ends with status ${finding.status}`;
    if (finding.kind === 'build-failed') return 'Does not compile';
    if (finding.kind === 'limit') return `Exceeds the ${verdictNames.en[verdict]}`;
  }
  return `Gets the verdict ${verdictNames.en[verdict]}`;
}
