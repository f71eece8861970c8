/** Reads the value of `returns`. The YAML reader gives every scalar as text, so its type is decided here. */

import { type Place, quote } from '../../format/stated.js';
import type { Value } from './value.js';

const NUMBER = /^([+-]?)(?=\.?\d)(\d*)(\.\d*)?([eE][+-]?\d+)?$/;

/** Unquoted text that could mean two things. */
const UNCLEAR: readonly (readonly [RegExp, string])[] = [
  [
    /^[+-]?(0\d+|0[xob][\da-f]+|\d+(_\d{3})+|\d+,\d+|nan|inf(inity)?)$/i,
    'a number, write it in decimal, or .nan or .inf',
  ],
  [/^\(|^set\(/, 'a tuple, write [1, 2], and for a set {1, 2}'],
];

export function readValue(yaml: unknown, place: Place): Value {
  if (typeof yaml === 'string') return place.isQuoted() ? { type: 'text', text: yaml } : readScalar(yaml, place);
  if (Array.isArray(yaml)) return { type: 'list', items: yaml.map((item, at) => readValue(item, place.at(at))) };
  if (typeof yaml !== 'object' || yaml === null) {
    place.report('a value is missing here', 'write null for no value, or "" for empty text');
    return { type: 'null' };
  }
  const entries = Object.entries(yaml);
  const keyOf = (text: string): Value =>
    place.at(text).isKeyQuoted() ? { type: 'text', text } : readScalar(text, place.at(text));
  if (entries.length > 0 && entries.every(([, item]) => item === null))
    return { type: 'set', items: entries.map(([key]) => keyOf(key)) };
  return { type: 'map', pairs: entries.map(([key, item]) => [keyOf(key), readValue(item, place.at(key))]) };
}

function readScalar(text: string, place: Place): Value {
  const advice = UNCLEAR.find(([pattern]) => pattern.test(text))?.[1];
  if (advice) place.report(`the type of ${quote(text)} is not clear`, `for text, quote it; for ${advice}`);
  if (/^(null|Null|NULL|None|~)$/.test(text)) return { type: 'null' };
  if (/^(true|True|TRUE|false|False|FALSE)$/.test(text)) return { type: 'boolean', isTrue: /^t/i.test(text) };
  if (/^\.nan$/i.test(text)) return { type: 'number', text: 'NaN' };
  if (/^[+-]?\.inf$/i.test(text)) return { type: 'number', text: text.startsWith('-') ? '-Infinity' : 'Infinity' };
  const [number, sign, whole, fraction = '', exponent = ''] = NUMBER.exec(text) ?? [];
  if (!number) return { type: 'text', text };
  return {
    type: 'number',
    text: `${sign === '-' ? '-' : ''}${whole || 0}${fraction === '.' ? '.0' : fraction}${exponent}`,
  };
}
