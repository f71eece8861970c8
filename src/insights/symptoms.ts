/** Reduces a program's outcomes to keys that can be compared with those of other programs. */

import { describeTest } from '../core/describe.js';
import type { Finding } from '../core/model/finding.js';
import type { Outcome } from '../core/model/outcome.js';
import { once } from '../core/once.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { type Cause, formattingCause, namedCause } from './causes.js';
import { type Crash, crashOf, shapeOf } from './crashes.js';

/** How a program fails on one test, apart from its formatting. */
export interface Symptom {
  /** A key for each section of the output, or `''` where that is right. A single key stands for the whole test. */
  readonly keys: readonly string[];
  /** The title of the crash, if the program gave no answer. */
  readonly crash?: string;
  /** The keys depend on the line of code, because the tests do not tell this crash from others. */
  readonly byPlace?: boolean;
}

/** The key of a failure that is never matched with another. It may hide any mistake. */
export const UNKNOWN = '?';

const UNKNOWN_SYMPTOM: Symptom = { keys: [UNKNOWN] };

const FORMATTING_FINDINGS: readonly Finding['kind'][] = ['only-form', 'number-format', 'other-prompt'];

/** The tests on which a crash happens point to its cause only if the program answers this many others. */
const MIN_ANSWERED = { tests: 4, share: 0.25 };

/** Two outcomes of a test have the same key if both pass, or if both fail in the same way. */
export function outcomeKey(outcome: Outcome): string {
  const { faultyLine, figure } = describeTest(outcome, 'en');
  const line = outcome.evidence.transcript?.lines.find(
    ({ from, number }) => from === 'program' && number === faultyLine,
  );
  // Two protocol violations are the same mistake only if they happen at the same point of the dialogue.
  const place = outcome.verdict === 'protocol-violation' && [figure?.value, line?.text];
  const crash = crashOf(outcome);
  const how = wrongAnswerKey(outcome) ?? namedCause(outcome)?.key ?? [crash?.title, crash?.message];
  return JSON.stringify([outcome.verdict, how, place]);
}

/** A hash of a program's outcome keys on all the tests. */
export function signatureOf(outcomeKeys: readonly string[]): string {
  return fingerprint(outcomeKeys.join('\n'));
}

/** The causes that a program's outcomes show by themselves, each with the positions of its tests. */
export function causesOf(outcomes: readonly Outcome[]): (Cause & { readonly tests: readonly number[] })[] {
  const causes = new Map<string, Cause & { tests: number[] }>();
  for (const [at, outcome] of outcomes.entries()) {
    const cause = isFailure(outcome) && (namedCause(outcome, outcomes) ?? formattingCause(outcome));
    if (!cause) continue;
    const known = causes.get(cause.key);
    // Tests that show the cause for certain replace those that only suggest it.
    if (!known || (known.isGuess && !cause.isGuess)) causes.set(cause.key, { ...cause, tests: [at] });
    else if (known.isGuess === cause.isGuess) known.tests.push(at);
  }
  return [...causes.values()].sort((a, b) => b.tests.length - a.tests.length);
}

/** One for each test. Undefined where the answer is right, whatever its formatting. */
export function symptomsOf(outcomes: readonly Outcome[]): (Symptom | undefined)[] {
  const isOpaque = outcomes.map(
    (outcome) => outcome.verdict !== 'accepted' && (!isFailure(outcome) || namedCause(outcome, outcomes) !== undefined),
  );
  const crashes = outcomes.map((outcome, at) => (isOpaque[at] ? undefined : crashOf(outcome)));
  const answered = outcomes.filter((_, at) => !isOpaque[at] && !crashes[at]).length;
  const testsTell = answered >= Math.max(MIN_ANSWERED.tests, MIN_ANSWERED.share * outcomes.length);
  const testsByTitle = new Map<string, string>();
  const testsWith = ({ title }: Crash): string =>
    once(testsByTitle, title, () => fingerprint(crashes.map((crash) => crash?.title === title)));
  // The symptoms of a class stay in memory, so equal ones share an object.
  const byCrash = new Map<string, Symptom>();
  return outcomes.map((outcome, at) => {
    const crash = crashes[at];
    if (isOpaque[at]) return UNKNOWN_SYMPTOM;
    if (crash) return once(byCrash, JSON.stringify(crash), () => crashSymptom(crash, testsWith(crash), testsTell));
    if (outcome.verdict === 'accepted' || outcome.findings.some(isAboutFormatting)) return undefined;
    const digests = outcome.evidence.answerDigests;
    if (digests?.some(Boolean)) return { keys: digests };
    return digests && formattingCause(outcome) ? undefined : { keys: [wrongAnswerKey(outcome) ?? UNKNOWN] };
  });
}

/** A vague crash matches another only on the same set of tests. If that is nearly all of them, also the same code. */
function crashSymptom({ title, message, isSpecific, code }: Crash, tests: string, testsTell: boolean): Symptom {
  const keyed = (...more: string[]): Symptom => ({
    keys: [fingerprint([title, message, more]).slice(0, 16)],
    crash: title,
  });
  if (isSpecific) return keyed();
  if (testsTell) return keyed(tests);
  return code ? { ...keyed(tests, shapeOf(code)), byPlace: true } : UNKNOWN_SYMPTOM;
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
