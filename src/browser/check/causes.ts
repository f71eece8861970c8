/**
 * Decides when an outcome from the browser says nothing certain about the course's machine. Such a test is shown as
 * "could not be checked here". This never gives a verdict: it only withholds one.
 */
import type { Difference as OutputDifference, TextPosition } from '../../core/model/evidence.js';
import type { Outcome } from '../../core/model/outcome.js';
import type { Limits } from '../../core/model/test.js';
import type { Lack, PageContent } from '../../report/self-check/content.js';
import { BROWSER_FAULTS } from '../runner/protocol.js';
import { MEMORY_FACTOR } from '../runner/pyodide-runner.js';
import { type Difference, isTooNew } from './differences.js';

/** Why a test could not be checked here. */
export type Cause =
  | { readonly kind: 'lack'; readonly lack: Lack }
  | { readonly kind: 'difference'; readonly difference: Difference }
  | { readonly kind: 'slow'; readonly ms: number; readonly limitMs: number }
  | { readonly kind: 'module'; readonly name: string }
  | { readonly kind: 'fault'; readonly detail: string }
  | { readonly kind: keyof typeof BROWSER_FAULTS }
  | { readonly kind: 'near-memory-limit' | 'system' | 'word-size' | 'last-digits' | 'error-text' }
  | { readonly kind: 'older-python' | 'long-dialogue' | 'earlier-test' };

export type Versions = Pick<PageContent, 'pythonVersion'> & {
  readonly coursePython?: { readonly version: PageContent['pythonVersion'] };
};

/** What the browser's Python says when it reaches one of its own limits. */
const ERRORS = [
  ['stack', /Stack overflow \(used|too complex to parse/],
  [
    'word-size',
    /index-sized integer|too large to convert to C|cannot fit 'int'|range\(\) result has too many|repeated \w+ (is|are) too long|<= sys\.maxsize/,
  ],
  ['system', /can't start new thread|emscripten|Function not implemented|\[Errno (52|138)\]/i],
] as const;

/** Messages of Python's own errors that changed between versions, in their old and their new words. */
const CHANGED_ERRORS =
  /(division|modulo) by zero|math domain error|expected a (nonnegative|positive|number in range)|not in list|unhashable type|(many|enough) values to unpack|(sequence|iterable argument) is empty|empty (sequence|range)|day (is out of|\d+ must be in) range|negative power|is not (a container or )?iterable/;

/** A browser numbers the system's errors in its own way. */
const ERROR_NUMBER = /\[Errno \d+\]/;

/** The last digits of a float depend on the C library, and on the version of `sum`. */
const LAST_DIGITS = 1e-9;

export function causeOf(
  outcome: Outcome,
  limits: Limits,
  differences: readonly Difference[],
  versions: Versions,
): Cause | undefined {
  const { verdict, usage, findings } = outcome;
  if (verdict === 'skipped') return undefined;
  if (verdict === 'judge-error') return causeOfFault(outcome);
  if (verdict === 'compile-error') return isCourseNewer(versions) ? { kind: 'older-python' } : causeInErrors(outcome);
  const tooNew = differences.find(isTooNew);
  if (tooNew) return { kind: 'difference', difference: tooNew };
  if (findings.some(({ kind }) => kind === 'long-dialogue')) return { kind: 'long-dialogue' };
  // A program that reached a limit has already had several times as much as the limit.
  const reachedLimit = findings.some(({ kind }) => kind === 'limit');
  const ms = usage.cpuMs ?? 0;
  if (!reachedLimit && ms > limits.cpuMs) return { kind: 'slow', ms, limitMs: limits.cpuMs };
  if (!reachedLimit && (usage.memoryKb ?? 0) * MEMORY_FACTOR > limits.memoryKb) return { kind: 'near-memory-limit' };
  return verdict === 'accepted' ? undefined : causeOfFailure(outcome, differences, versions);
}

function causeOfFault({ findings }: Outcome): Cause {
  const [first] = findings;
  if (first?.kind === 'missing-tool') return { kind: 'lack', lack: { kind: 'package', name: first.tool } };
  const detail = first?.kind === 'judge-error' ? first.detail : '';
  const kind = (['stack', 'memory', 'files', 'unrepeatable'] as const).find((each) => detail === BROWSER_FAULTS[each]);
  return kind ? { kind } : { kind: 'fault', detail };
}

function causeOfFailure(outcome: Outcome, differences: readonly Difference[], versions: Versions): Cause | undefined {
  const missing = outcome.findings.find((finding) => finding.kind === 'missing-module');
  if (missing) return missing.origin === 'own' ? undefined : { kind: 'module', name: missing.name };
  const known = causeInErrors(outcome);
  if (known) return known;
  // Another order of a set gives another answer. It is not a likely cause of a crash or a limit.
  const isAnswer = outcome.verdict === 'wrong-answer' || outcome.verdict === 'partial';
  const difference = differences.find(({ kind }) => isAnswer || kind !== 'set-order');
  if (difference) return { kind: 'difference', difference };
  if (!isAnswer) return undefined;
  const { difference: inOutput, call } = outcome.evidence;
  const compared = [...(inOutput ? linesAt(inOutput) : []), call?.expected, call?.returned, ...messagesOf(outcome)];
  const isSameVersion = versions.coursePython?.version.join() === versions.pythonVersion.join();
  const patterns = isSameVersion ? [ERROR_NUMBER] : [ERROR_NUMBER, CHANGED_ERRORS];
  if (compared.some((text) => patterns.some((pattern) => pattern.test(text ?? '')))) return { kind: 'error-text' };
  return differsInLastDigits(outcome) ? { kind: 'last-digits' } : undefined;
}

function causeInErrors({ findings, evidence }: Outcome): Cause | undefined {
  // A program may catch the error and print it.
  const text = JSON.stringify([findings, evidence.stderr, evidence.stdout]);
  const [kind] = ERRORS.find(([, pattern]) => pattern.test(text)) ?? [];
  return kind && { kind };
}

function isCourseNewer({ coursePython, pythonVersion }: Versions): boolean {
  return coursePython !== undefined && coursePython.version[1] > pythonVersion[1];
}

function linesAt({ expected, actual }: OutputDifference): [string, string] {
  const lineOf = ({ before, after }: TextPosition): string => before + after;
  return [lineOf(expected), lineOf(actual)];
}

function messagesOf({ findings }: Outcome): string[] {
  return findings.flatMap((finding) => (finding.kind === 'assertion-failed' ? finding.message : []));
}

function differsInLastDigits(outcome: Outcome): boolean {
  const { difference } = outcome.evidence;
  const values = outcome.findings.flatMap((each) =>
    each.kind === 'wrong-value' ? [[each.expected, each.actual]] : [],
  );
  const asserted = messagesOf(outcome).map((message) => message.split('\n')[0]?.split(' != ') ?? []);
  return [difference ? linesAt(difference) : [], ...values, ...asserted].some(([one = '', other = '']) => {
    const [first = [], second = []] = [one, other].map((text) => text.match(/-?\d+\.\d+(e[-+]?\d+)?/g) ?? []);
    const at = first.findIndex((text, index) => text !== second[index]);
    const [a, b] = [Number(first[at]), Number(second[at])];
    return a !== b && Math.abs(a - b) <= LAST_DIGITS * Math.max(1e-4, Math.abs(a));
  });
}
