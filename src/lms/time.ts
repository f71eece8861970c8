/** Reads dates and times as people type them in a policy, and as Moodle writes them. An ambiguous one is refused. */
import { DateTime, FixedOffsetZone, Info } from 'luxon';
import { type Complaint, quote } from '../core/format/stated.js';

/** The first and last moments that a text covers: `23:59` covers a minute, and a date without a time covers a day. */
export interface TypedTime {
  readonly start: DateTime;
  readonly end: DateTime;
  readonly hasTimeOfDay: boolean;
}

type Day = Readonly<Record<'year' | 'month' | 'day', number>>;

const ADVICE = 'write it like 2026-03-13 23:59';
const TIME_OF_DAY =
  /(?:t|,? (?:at |as )?)(?<hour>\d\d?)(?=[:h]| ?[ap]\.?m)(?:[:h](?<minute>\d\d)?)?(?::(?<second>\d\d)(?:\.\d+)?)? ?(?<meridiem>[ap](?=\.?m))?(?:\.?m\.?)? ?(?<offset>z|utc|[+-](?:0\d|1[0-4])(?::?[0-5]\d)?)?$/;
const LOCALES = ['en', 'pt-BR'];

export function readTime(typed: string, zone: string): TypedTime | Complaint {
  const text = normalize(typed);
  const found = TIME_OF_DAY.exec(text);
  const day = readDay(text.slice(0, found?.index), typed);
  if ('message' in day) return day;
  const { hour = '0', minute = '0', second, meridiem, offset } = found?.groups ?? {};
  const clock = {
    hour: meridiem ? (Number(hour) % 12) + (meridiem === 'p' ? 12 : 0) : Number(hour),
    minute: Number(minute),
    second: Number(second ?? 0),
  };
  const fixedZone =
    offset && FixedOffsetZone.parseSpecifier(`utc${offset.replace(/^(z|utc)$/, '').replace(/(\d\d)(\d\d)/, '$1:$2')}`);
  const start = DateTime.fromObject({ ...day, ...clock }, { zone: fixedZone || zone });
  if (!start.isValid || (meridiem && Number(hour) > 12))
    return { message: `there is no such time as ${quote(typed)}`, advice: ADVICE };
  if (!found) return { start, end: start.endOf('day'), hasTimeOfDay: false };
  if (start.hour !== clock.hour % 24 || start.minute !== clock.minute) {
    return {
      message: `the clocks of ${zone} skip ${quote(typed)}`,
      advice: 'choose a time before or after the change',
    };
  }
  const offsets = start.getPossibleOffsets().map((each) => each.toFormat('ZZ'));
  if (offsets.length > 1) {
    const advice = `add the offset that you mean: ${offsets.join(' or ')}`;
    return { message: `the clocks of ${zone} pass ${quote(typed)} twice`, advice };
  }
  const end = start.plus({ milliseconds: second === undefined ? 59_999 : 999 });
  return { start: start.setZone(zone), end: end.setZone(zone), hasTimeOfDay: true };
}

function readDay(text: string, typed: string): Day | Complaint {
  const parts = text.split(/[\s,./-]+/).filter((part) => part !== '' && !isIgnoredWord(part));
  const numbers = parts.filter((part) => /^\d+(st|nd|rd|th)?$/.test(part));
  const [a = 0, b = 0, c = 0] = numbers.map((part) => Number.parseInt(part, 10));
  const month = parts.map(monthNumber).find((number) => number > 0);
  const unreadable = { message: `cannot read the date ${quote(typed)}`, advice: ADVICE };
  if (parts.length !== 3 || numbers.length !== (month ? 2 : 3)) return unreadable;
  if (Math.max(a, month ? b : c) < 1000)
    return { message: `${quote(typed)} needs a year of four digits`, advice: ADVICE };
  if (month) return { year: Math.max(a, b), month, day: Math.min(a, b) };
  if (a >= 1000) return { year: a, month: b, day: c };
  if (a === b || Math.max(a, b) > 12) return { year: c, month: Math.min(a, b), day: Math.max(a, b) };
  const [dayFirst, monthFirst] = [DateTime.utc(c, b, a), DateTime.utc(c, a, b)];
  if (!dayFirst.isValid) return unreadable;
  const format = (date: DateTime): string => date.toFormat('d MMMM', { locale: 'en' });
  return {
    message: `${quote(typed)} could be ${format(dayFirst)} or ${format(monthFirst)}`,
    advice: `write ${dayFirst.toISODate()} or ${monthFirst.toISODate()}`,
  };
}

/** The month's number, from 1 to 12, or 0 when the word is not the name of a month. */
function monthNumber(word: string): number {
  const numbers = LOCALES.map((locale) => Info.months('long', { locale }).findIndex((name) => abbreviates(word, name)));
  return Math.max(...numbers) + 1;
}

function isIgnoredWord(word: string): boolean {
  const weekdays = LOCALES.flatMap((locale) => Info.weekdays('long', { locale }));
  return ['de', 'of', 'feira'].includes(word) || weekdays.some((name) => abbreviates(word, name));
}

function abbreviates(word: string, name: string): boolean {
  return word.length >= 3 && normalize(name).startsWith(word);
}

/** Converts to lower case, and removes accents and special spaces. */
function normalize(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').trim().toLowerCase();
}
