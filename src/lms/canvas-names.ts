/**
 * Canvas calls a file `LABEL[_LATE]_USER_FILE_ORIGINAL`. The label is the name of the student or of the group, in lower
 * case and with only letters, digits and underscores. Both the label and the original name may hold numbers, so
 * `team_1_501_9001_lab.py` may be from user 1 or from user 501.
 */
import { plainWords } from '../node/files/sheet.js';

/** One way to read a file's name. */
export interface Reading {
  /** Absent with anonymous grading. */
  readonly label?: string;
  readonly late: boolean;
  readonly id: string;
  /** Text entries and links have none. */
  readonly fileId?: string;
  readonly file: string;
}

export interface Person {
  readonly name?: string;
  readonly group?: string;
}

interface Choice {
  /** More than one if the owner is in doubt. */
  readonly readings: readonly Reading[];
  /** `name` means that the name can be read in only one way. */
  readonly basis: 'name' | 'roster' | 'likely';
}

const LABEL = /^[^/\s.A-Z]*/;
const AFTER_LABEL = /^_(LATE_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/s;
const ANONYMOUS = /^(LATE_)?anon_([A-Za-z0-9]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/s;
/** Smaller numbers are usual in the names of groups. */
const SMALLEST_LIKELY_ID = 100;

export function readingsOf(path: string): Reading[] {
  const read = (found: RegExpExecArray | null, label?: string): Reading[] => {
    const [, late, id, fileId, file, page = ''] = found ?? [];
    return id === undefined ? [] : [{ label, late: late !== undefined, id, fileId, file: file ?? page }];
  };
  if (ANONYMOUS.test(path)) return read(ANONYMOUS.exec(path));
  const ends = [...(LABEL.exec(path)?.[0] ?? '').matchAll(/_/g)].map(({ index }) => index);
  return ends.flatMap((end) => read(AFTER_LABEL.exec(path.slice(end)), path.slice(0, end)));
}

/** `people` holds the students who are known to exist, by id. */
export function chooseReadings(path: string, people: ReadonlyMap<string, Person>): Choice {
  const all = readingsOf(path);
  const named = all.filter(({ id, label = '' }) => {
    const { name, group } = people.get(id) ?? {};
    return isLabelOfGroup(label, group) || (name !== undefined && sortedLetters(name) === sortedLetters(label));
  });
  if (named.length > 0) return { readings: named, basis: 'roster' };
  // Canvas removes the underscores around a number inside a label.
  const possible = all.filter(({ label = '' }, at) => at === 0 || !/_\d+_/.test(label));
  const known = possible.filter(({ id }) => people.has(id));
  if (known.length > 0) return { readings: known, basis: 'roster' };
  const [first, second] = possible;
  if (!first || !second) return { readings: possible, basis: 'name' };
  const isLikely = Number(first.id) >= SMALLEST_LIKELY_ID && Number(first.id) < Number(first.fileId);
  return { readings: isLikely ? [first] : possible, basis: 'likely' };
}

export function isLabelOfGroup(label: string, group: string | undefined): boolean {
  return group !== undefined && lettersOf(group) === lettersOf(label);
}

/** A roster may give a student's names in another order than Canvas, or leave some of them out. */
export function resemblesName(label: string, name = ''): boolean {
  const words = plainWords(name).split(' ');
  const text = plainWords(label).replaceAll(' ', '');
  return sortedLetters(name) === sortedLetters(label) || words.some((word) => word.length > 2 && text.includes(word));
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{Nd}]/gu, '');
}

function sortedLetters(text: string): string {
  return [...lettersOf(text)].sort().join('');
}
