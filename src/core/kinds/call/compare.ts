/** Compares a returned value with the expected one. docs/calls.md states the rules. */

import { isInteger, isWithinTolerance } from '../../judge/tolerance.js';
import type { Tolerance } from '../../model/comparison.js';
import { once } from '../../once.js';
import type { Mismatch } from './model.js';
import { show } from './show.js';
import type { Pair, Step, Value } from './value.js';

export interface ValueRules {
  /** The id of the student's language. */
  readonly language: string;
  readonly tolerance?: Tolerance;
  readonly exactIntegers?: boolean;
}

const SHOWN_CHARACTERS = 60;
/** Numbers that are this close probably differ only by rounding. */
const ROUNDING: Tolerance = { absolute: 1e-12, relative: 1e-7 };
/** Items with no exact equal are tried against each other. This bounds that work. */
const MAX_INEXACT_PAIRS = 4_000_000;

/** A mismatch that has not been put into text yet, because most of those found while pairing items are not shown. */
interface Found {
  readonly how: Mismatch['how'];
  readonly expected: Value;
  readonly actual: Value;
  /** The innermost step comes first. */
  readonly steps: Step[];
}

/** The first place where two values differ, and the steps that lead there. Undefined when they match. */
export function findMismatch(
  expected: Value,
  actual: Value,
  rules: ValueRules,
): { mismatch: Mismatch; steps: Step[] } | undefined {
  const found = compare(expected, actual, rules);
  return found && { mismatch: describe(found, rules), steps: found.steps.toReversed() };
}

function describe(found: Found, rules: ValueRules): Mismatch {
  const say = (value: Value): string => show(value, rules.language, SHOWN_CHARACTERS);
  const steps = found.steps.toReversed().map((step) => `[${typeof step === 'number' ? step : say(step)}]`);
  const common = { how: found.how, path: steps.join('').slice(0, 200) };
  if (found.how !== 'value' || found.expected.type !== 'text' || found.actual.type !== 'text')
    return { ...common, expected: say(found.expected), actual: say(found.actual) };
  const [one, other] = [[...found.expected.text], [...found.actual.text]];
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  const from = at > SHOWN_CHARACTERS / 2 ? at - 10 : 0;
  const near = (text: readonly string[]): string =>
    (from > 0 ? '…' : '') + say({ type: 'text', text: text.slice(from).join('') });
  return { ...common, expected: near(one), actual: near(other), at };
}

function compare(expected: Value, actual: Value, rules: ValueRules): Found | undefined {
  const differs = (how: Found['how']): Found => ({ how, expected, actual, steps: [] });
  const unless = (same: boolean): Found | undefined => (same ? undefined : differs('value'));
  if (actual.type === 'other') return differs('opaque');
  if (expected.type === 'number' && actual.type === 'number') {
    if (sameNumber(expected.text, actual.text, rules)) return undefined;
    const areWhole = isInteger(expected.text) && isInteger(actual.text);
    return differs(!areWhole && isWithinTolerance(expected.text, actual.text, ROUNDING) ? 'close' : 'value');
  }
  if (expected.type === 'text' && actual.type === 'text') return unless(expected.text === actual.text);
  if (expected.type === 'boolean' && actual.type === 'boolean') return unless(expected.isTrue === actual.isTrue);
  if (expected.type === 'null' && actual.type === 'null') return undefined;
  if (rules.language === 'c' || rules.language === 'cpp') {
    // These languages use integers as truth values.
    if (expected.type === 'boolean' && actual.type === 'number' && isInteger(actual.text))
      return unless(expected.isTrue === (actual.text !== '0'));
    if (expected.type === 'number' && actual.type === 'boolean')
      return unless(expected.text === String(Number(actual.isTrue)));
  }
  if (expected.type === 'list' && actual.type === 'list') return compareLists(expected.items, actual.items, rules);
  // YAML's `{}` is both the empty map and the empty set.
  const [wanted, got] = [expected, actual].map((value) =>
    value.type === 'set' ? value.items : 'pairs' in value && value.pairs.length === 0 ? [] : undefined,
  );
  if (wanted && got && (actual.type === 'set' || expected.type !== 'set')) return compareSets(wanted, got, rules);
  if (!('pairs' in expected && 'pairs' in actual)) return differs('type');
  const asNames = expected.type === 'object' || actual.type === 'object';
  return compareMaps(
    asNames ? named(expected.pairs) : expected.pairs,
    asNames ? named(actual.pairs) : actual.pairs,
    rules,
  );
}

function compareLists(expected: readonly Value[], actual: readonly Value[], rules: ValueRules): Found | undefined {
  for (const [at, item] of expected.entries()) {
    const found = actual[at] && compare(item, actual[at], rules);
    if (found) return within(at, found);
  }
  if (expected.length === actual.length) return undefined;
  const size = ({ length }: readonly Value[]): Value => ({ type: 'number', text: String(length) });
  return { how: 'length', expected: size(expected), actual: size(actual), steps: [] };
}

function compareSets(expected: readonly Value[], actual: readonly Value[], rules: ValueRules): Found | undefined {
  const { missing, extra } = pairUp(expected, actual, rules);
  return missing ? alone('missing-item', missing) : extra && alone('extra-item', extra);
}

function compareMaps(expected: readonly Pair[], actual: readonly Pair[], rules: ValueRules): Found | undefined {
  const keysOf = (pairs: readonly Pair[]): Value[] => pairs.map(([key]) => key);
  const { partners, missing, extra } = pairUp(keysOf(expected), keysOf(actual), rules);
  if (missing) return alone('missing-key', missing);
  if (extra) return alone('extra-key', extra);
  const values = new Map(actual);
  for (const [key, item] of expected) {
    const partner = partners.get(key);
    const other = partner && values.get(partner);
    const found = other && compare(item, other, rules);
    if (found) return within(key, found);
  }
  return undefined;
}

/** Gives each expected item an actual one that matches it, and names the first item of each side that is left over. */
function pairUp(
  expected: readonly Value[],
  actual: readonly Value[],
  rules: ValueRules,
): { partners: Map<Value, Value>; missing?: Value; extra?: Value } {
  const byText = new Map<string, Value[]>();
  for (const item of actual) once(byText, canonical(item), () => []).push(item);
  const partners = new Map<Value, Value>();
  for (const item of expected) {
    const partner = byText.get(canonical(item))?.pop();
    if (partner) partners.set(item, partner);
  }
  const left = new Set([...byText.values()].flat());
  const unpaired = expected.filter((item) => !partners.has(item));
  for (const item of unpaired.length * left.size <= MAX_INEXACT_PAIRS ? unpaired : []) {
    const partner = [...left].find((other) => !compare(item, other, rules));
    if (partner && left.delete(partner)) partners.set(item, partner);
  }
  return { partners, missing: unpaired.find((item) => !partners.has(item)), extra: [...left][0] };
}

/** A text that is the same for values that are exactly equal. */
export function canonical(value: Value): string {
  if (value.type === 'number') return exactly(value.text);
  if (value.type === 'list') return `[${value.items.map(canonical)}]`;
  if (value.type === 'set') return `{${value.items.map(canonical).sort()}}`;
  if ('pairs' in value) return `(${value.pairs.map((pair) => pair.map(canonical).join(':')).sort()})`;
  return show(value, '', Number.POSITIVE_INFINITY);
}

function sameNumber(expected: string, actual: string, { tolerance, exactIntegers }: ValueRules): boolean {
  if (expected === actual || exactly(expected) === exactly(actual)) return true;
  return !!tolerance && !(exactIntegers && isInteger(expected)) && isWithinTolerance(expected, actual, tolerance);
}

/** An integer keeps all its digits. Any other number is read as a double, and written in full if it is whole. */
function exactly(number: string): string {
  if (isInteger(number)) return number === '-0' ? '0' : number;
  const double = Number(number);
  return String(Number.isInteger(double) ? BigInt(double) : double);
}

/** The keys of an object can only be text, so a number as the key of the other side is compared as text. */
function named(pairs: readonly Pair[]): Pair[] {
  return pairs.map(([key, item]) => [
    key.type === 'number' || key.type === 'boolean' ? { type: 'text', text: canonical(key) } : key,
    item,
  ]);
}

function within(step: Step, found: Found): Found {
  found.steps.push(step);
  return found;
}

function alone(how: Found['how'], item: Value): Found {
  return { how, expected: item, actual: item, steps: [] };
}
