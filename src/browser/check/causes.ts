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
import { type Difference, isTooNew, type SourceStudy } from './differences.js';

/** Why a test could not be checked here. */
export type Cause =
  | { readonly kind: 'lack'; readonly lack: Lack }
  | { readonly kind: 'difference'; readonly difference: Difference }
  | { readonly kind: 'slow'; readonly ms: number; readonly limitMs: number }
  | { readonly kind: 'module'; readonly name: string }
  | { readonly kind: 'fault'; readonly detail: string }
  | { readonly kind: keyof typeof BROWSER_FAULTS }
  | { readonly kind: 'near-memory-limit' | 'system' | 'word-size' | 'last-digits' | 'error-text' }
  | { readonly kind: 'older-python' | 'changed-library' | 'long-dialogue' | 'earlier-test' };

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
  ['system', /can't start new thread|emscripten|\[Errno (52|138)\]/i],
] as const;

/** Messages of Python's own errors that changed between versions, in their old and their new words. */
const CHANGED_ERRORS =
  /(division|modulo) by zero|math domain error|expected a (nonnegative|positive|number in range)|not in list|unhashable type|(many|enough) values to unpack|(sequence|iterable argument) is empty|empty (sequence|range)|day (is out of|\d+ must be in) range|must be in \d+\.\.\d+|negative power|is not (a container or )?iterable/;

/** A browser numbers the system's errors in its own way. */
const ERROR_NUMBER = /\[Errno \d+\]/;

/** Before Python 3.12, `randint` and `randrange` took a float with no fraction. */
const FLOAT_IN_RANDOM = /\/random\.py".*TypeError: 'float' object cannot be interpreted as an integer/s;

/** Another value of `sys.maxsize` or of a hash does not cause these. */
const PLAIN_MISTAKES = ['AttributeError', 'EOFError', 'NameError', 'TypeError', 'UnboundLocalError'];

/** With one of these findings, all the right items are there, and in the right order. */
const ABOUT_FORM: readonly string[] = ['only-form', 'number-format', 'other-prompt'];

/** The last digits of a float depend on the C library. */
const LAST_DIGITS = 1e-9;

export function causeOf(outcome: Outcome, limits: Limits, source: SourceStudy, versions: Versions): Cause | undefined {
  const { verdict, usage, findings } = outcome;
  if (verdict === 'skipped') return undefined;
  if (verdict === 'judge-error') return causeOfFault(outcome);
  if (verdict === 'compile-error') return isCourseNewer(versions) ? { kind: 'older-python' } : causeInErrors(outcome);
  const tooNew = source.differences.find(isTooNew);
  if (tooNew) return { kind: 'difference', difference: tooNew };
  if (findings.some(({ kind }) => kind === 'long-dialogue')) return { kind: 'long-dialogue' };
  // A program that reached a limit has already had several times as much as the limit.
  const reachedLimit = findings.some(({ kind }) => kind === 'limit');
  const ms = usage.cpuMs ?? 0;
  if (!reachedLimit && ms > limits.cpuMs) return { kind: 'slow', ms, limitMs: limits.cpuMs };
  if (!reachedLimit && (usage.memoryKb ?? 0) * MEMORY_FACTOR > limits.memoryKb) return { kind: 'near-memory-limit' };
  return verdict === 'accepted' ? undefined : causeOfFailure(outcome, source, versions);
}

function causeOfFault({ findings }: Outcome): Cause {
  const [first] = findings;
  if (first?.kind === 'missing-tool') return { kind: 'lack', lack: { kind: 'package', name: first.tool } };
  const detail = first?.kind === 'judge-error' ? first.detail : '';
  const kind = (['stack', 'memory', 'files', 'unrepeatable'] as const).find((each) => detail === BROWSER_FAULTS[each]);
  return kind ? { kind } : { kind: 'fault', detail };
}

function causeOfFailure(outcome: Outcome, source: SourceStudy, versions: Versions): Cause | undefined {
  const { verdict, findings, evidence } = outcome;
  const missing = findings.find((finding) => finding.kind === 'missing-module');
  if (missing) return missing.origin === 'own' ? undefined : { kind: 'module', name: missing.name };
  const known = causeInErrors(outcome);
  if (known) return known;
  const [, minor = 0] = versions.coursePython?.version ?? [];
  if (minor < 12 && FLOAT_IN_RANDOM.test(evidence.stderr?.text ?? '')) return { kind: 'changed-library' };

  const isAnswer = verdict === 'wrong-answer' || verdict === 'partial';
  const mayExplain = ({ kind }: Difference): boolean => {
    // Another order of a set gives another answer. It is not a likely cause of a crash or a limit.
    if (kind === 'set-order') return isAnswer && !findings.some((each) => ABOUT_FORM.includes(each.kind));
    if (kind !== 'word-size') return true;
    return !findings.some((each) => each.kind === 'exception' && PLAIN_MISTAKES.includes(each.name));
  };
  const difference = source.differences.find(mayExplain);
  if (difference) return { kind: 'difference', difference };
  return isAnswer ? causeOfWrongAnswer(outcome, source, versions) : undefined;
}

function causeOfWrongAnswer(outcome: Outcome, { features }: SourceStudy, versions: Versions): Cause | undefined {
  const { difference, call } = outcome.evidence;
  if (features.includes('sets') && isReordered(outcome))
    return { kind: 'difference', difference: { kind: 'set-order', name: '' } };
  const [, minor = 0] = versions.coursePython?.version ?? [];
  // From Python 3.13, a docstring loses its indentation.
  if (features.includes('docstrings') && minor < 13) return { kind: 'changed-library' };
  const printed = difference && features.includes('error-texts') ? linesAt(difference) : [];
  const compared = [...printed, call?.expected, call?.returned, ...messagesOf(outcome)];
  const patterns = minor === versions.pythonVersion[1] ? [ERROR_NUMBER] : [ERROR_NUMBER, CHANGED_ERRORS];
  if (compared.some((text) => patterns.some((pattern) => pattern.test(text ?? '')))) return { kind: 'error-text' };
  return features.includes('float-library') && differsInLastDigits(outcome) ? { kind: 'last-digits' } : undefined;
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

/** The expected and the actual text, wherever the outcome has both. */
function comparedTexts(outcome: Outcome): (readonly string[])[] {
  const { difference, call } = outcome.evidence;
  const values = outcome.findings.flatMap((each) =>
    each.kind === 'wrong-value' ? [[each.expected, each.actual]] : [],
  );
  const asserted = messagesOf(outcome).map((message) => message.split('\n')[0]?.split(' != ') ?? []);
  return [difference ? linesAt(difference) : [], [call?.expected ?? '', call?.returned ?? ''], ...values, ...asserted];
}

function isReordered(outcome: Outcome): boolean {
  const itemsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const isPermutation = ([one = '', other = '']: readonly string[]): boolean => {
    const [first, second] = [itemsOf(one.replace(/^\w+ differ: /, '')), itemsOf(other)];
    return first.join() !== second.join() && first.sort().join() === second.sort().join();
  };
  return outcome.findings.some(({ kind }) => kind === 'line-order') || comparedTexts(outcome).some(isPermutation);
}

function differsInLastDigits(outcome: Outcome): boolean {
  return comparedTexts(outcome).some(([one = '', other = '']) => {
    const [first = [], second = []] = [one, other].map((text) => text.match(/-?\d+\.\d+(e[-+]?\d+)?/g) ?? []);
    const at = first.findIndex((text, index) => text !== second[index]);
    const [a, b] = [Number(first[at]), Number(second[at])];
    return a !== b && Math.abs(a - b) <= LAST_DIGITS * Math.max(1e-4, Math.abs(a));
  });
}
