import * as z from 'zod';
import { PLACEHOLDER_NAMES } from '../languages/command.js';
import { MB } from '../model/limits.js';
import { suggest } from '../text/suggest.js';
import { refuse, yamlText } from './scalars.js';
import { quote } from './stated.js';

const MS_PER: Readonly<Record<string, number>> = { ms: 1, s: 1000, sec: 1000, min: 60_000 };
const BYTES_PER: Readonly<Record<string, number>> = {
  b: 1,
  kb: 1024,
  kib: 1024,
  mb: MB,
  mib: MB,
  gb: 1024 * MB,
  gib: 1024 * MB,
};

export const name = yamlText.min(1).transform((text, context) => {
  if (/\p{Cc}/u.test(text)) return refuse(context, { message: 'a name must be one line, with no control characters' });
  return text.normalize('NFC');
});

/** A suite written on Windows must load anywhere. */
export const path = yamlText.min(1).transform((text) => text.replaceAll('\\', '/'));

export const paths = z.union([path, z.array(path)]);

export const words = z.union([yamlText.transform((text) => text.split(/\s+/).filter(Boolean)), z.array(yamlText)]);

export const command = words.transform((all, context) => {
  if (all.length === 0) return refuse(context, { message: 'the command is empty' });
  const shellWord = all.find((word) => ['&&', '||', '|', ';', '<', '>', '2>&1'].includes(word));
  if (shellWord) {
    const advice = 'for a shell, write a list: [sh, -c, "..."]';
    return refuse(context, { message: `a command runs with no shell, so "${shellWord}" would be an argument`, advice });
  }
  const unknown = [...all.join(' ').matchAll(/(?<!\$)\{(\w+)\}/g)].find(
    ([, word = '']) => !PLACEHOLDER_NAMES.includes(word),
  );
  if (!unknown) return all;
  const near = suggest(unknown[1] ?? '', PLACEHOLDER_NAMES);
  const advice = near ? `did you mean {${near}}?` : `the placeholders are {${PLACEHOLDER_NAMES.join('} {')}}`;
  return refuse(context, { message: `unknown placeholder ${unknown[0]}`, advice });
});

export const extension = yamlText.transform((text, context) => {
  if (/^\.?[\w+-]+$/.test(text)) return text.replace(/^\.?/, '.').toLowerCase();
  return refuse(context, { message: `${quote(text)} is not a file extension`, advice: 'write one such as .res' });
});

/** In milliseconds. */
export const duration = quantity(MS_PER, 'ms, s or min', [24 * 3_600_000, '24 hours'], (n) => (n < 100 ? 's' : 'ms'));

/** In bytes. */
export const size = quantity(BYTES_PER, 'B, KB, MB or GB', [2 ** 40, '1024GB'], (n) => (n < 10_000 ? 'MB' : 'KB'));

function quantity(
  units: Readonly<Record<string, number>>,
  unitNames: string,
  [most, mostInWords]: readonly [number, string],
  likelyUnit: (amount: number) => string,
) {
  return z.string().transform((text, context) => {
    const [, amount = '', unit = ''] = /^(\d+(?:\.\d*)?|\.\d+) *([a-z]*)$/i.exec(text.trim()) ?? [];
    if (amount && !unit) {
      return refuse(context, {
        message: `${text} needs a unit`,
        advice: `did you mean ${amount}${likelyUnit(Number(amount))}?`,
      });
    }
    const value = Math.round(Number(amount) * (units[unit.toLowerCase()] ?? Number.NaN));
    if (value >= 1 && value <= most) return value;
    if (value >= 0) return refuse(context, { message: `this limit must be more than 0 and at most ${mostInWords}` });
    const advice = `write a number${text.includes(',') ? ' with a decimal point' : ''}, then ${unitNames}`;
    return refuse(context, { message: `cannot read the limit ${quote(text)}`, advice });
  });
}
