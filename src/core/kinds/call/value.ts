/**
 * The values that calls return, in any language. They are written as JSON, with these additions: a number may have any
 * size, or be `NaN`, `Infinity` or `-Infinity`, and an object with one of the `$` keys below stands for another type.
 */

export type Pair = readonly [key: Value, value: Value];

/** An index in a list, or a key in a map. */
export type Step = number | Value;

export type Value =
  | { readonly type: 'null' }
  | { readonly type: 'boolean'; readonly isTrue: boolean }
  /** A number is kept as it was written, so that a large integer loses no digits. */
  | { readonly type: 'number' | 'text'; readonly text: string }
  | { readonly type: 'list' | 'set'; readonly items: readonly Value[] }
  | { readonly type: 'map'; readonly pairs: readonly Pair[] }
  /** A map whose keys can only be names. `name` is its class. */
  | { readonly type: 'object'; readonly name: string; readonly pairs: readonly Pair[] }
  /** A value that a driver cannot write, such as a function or a pointer. It equals nothing. */
  | { readonly type: 'other'; readonly name: string };

/** The size of an expected value, as JSON. A returned one may be four times as long. aval reads no more than that. */
export const MAX_VALUE_MB = 1;

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|NaN|-?Infinity)/g;
/** The drivers stop well before this depth. */
const MAX_DEPTH = 700;

/** Like `JSON.parse`, but each number becomes `{ $number: TEXT }`. Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(STRING_OR_NUMBER, (all, number) => (number ? `{"$number":"${number}"}` : all)));
  } catch {
    return undefined;
  }
}

/** `json` comes from `parseJson`. */
export function toValue(json: unknown, depth = 0): Value {
  const inner = (part: unknown): Value => toValue(part, depth + 1);
  if (json === null) return { type: 'null' };
  if (typeof json === 'boolean') return { type: 'boolean', isTrue: json };
  if (typeof json === 'string') return { type: 'text', text: json };
  if (typeof json !== 'object' || depth > MAX_DEPTH) return { type: 'other', name: '...' };
  if (Array.isArray(json)) return { type: 'list', items: json.map(inner) };
  if ('$number' in json && typeof json.$number === 'string') return { type: 'number', text: json.$number };
  if ('$other' in json && typeof json.$other === 'string') return { type: 'other', name: json.$other };
  if ('$set' in json && Array.isArray(json.$set)) return { type: 'set', items: json.$set.map(inner) };
  if ('$map' in json && Array.isArray(json.$map))
    return { type: 'map', pairs: json.$map.map((pair) => [inner(pair?.[0]), inner(pair?.[1])]) };
  const isNamed = '$object' in json && 'fields' in json;
  const fields = Object.entries((isNamed ? json.fields : json) ?? {});
  const name = isNamed && typeof json.$object === 'string' ? json.$object : '';
  return { type: 'object', name, pairs: fields.map(([text, item]) => [{ type: 'text', text }, inner(item)]) };
}

export function toJson(value: Value): string {
  switch (value.type) {
    case 'null':
      return 'null';
    case 'boolean':
      return String(value.isTrue);
    case 'number':
      return value.text;
    case 'text':
      return JSON.stringify(value.text);
    case 'list':
      return `[${value.items.map(toJson)}]`;
    case 'set':
      return `{"$set":[${value.items.map(toJson)}]}`;
    case 'map':
      return `{"$map":[${value.pairs.map((pair) => `[${pair.map(toJson)}]`)}]}`;
    case 'object':
      return `{"$object":${JSON.stringify(value.name)},"fields":{${value.pairs.map((pair) => pair.map(toJson).join(':'))}}}`;
    case 'other':
      return `{"$other":${JSON.stringify(value.name)}}`;
  }
}

/** A value and all that it contains, in the order in which they are written. */
export function* partsOf(value: Value): Generator<Value> {
  yield value;
  for (const part of 'items' in value ? value.items : 'pairs' in value ? value.pairs.flat() : []) yield* partsOf(part);
}
