/**
 * Moodle's grading worksheet. Its headers are translated, but the order of its columns is the same in every language:
 *
 *     identifier, [name, other fields], status, [group], [marker], grade, maximum, [workflow state], can be changed,
 *     [time of the submission, online text], time of the grade, [feedback comments]
 *
 * A column whose header aval does not know is found by that order and by its cells, and gets its English name.
 */
import type { Locale } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import { plainWords, type Row, readSheet, type Sheet, textAt } from '../node/files/sheet.js';
import { findColumn, GROUP, isPeopleColumn, PARTICIPANT } from './people-columns.js';
import { readTime } from './time.js';

export const WORKSHEET_COLUMNS = {
  identifier: PARTICIPANT,
  status: /^(status|estado)$/,
  grade: /^(grade|nota)$/,
  maximum: /^(maximum grade|nota maxima)$/,
  scale: /^(scale|escala)$/,
  changeable: /^(grade can be changed|(a )?nota pode ser (alterada|modificada))$/,
  submitted: /^(last modified submission|ultima (modificacao envio|atualizacao submissao))$/,
  modified: /^(last modified grade|ultima (modificacao nota|atualizacao avaliacao))$/,
  feedback: /^(feedback comments|comentarios de feedback)$/,
};

export interface Worksheet extends Sheet {
  /** Absent for a language other than English and Portuguese. */
  readonly locale?: Locale;
  /** What stands before each participant's number. With anonymous marking, it is also the name in the download. */
  readonly prefix?: string;
}

/** What a worksheet says about when one student handed in. */
export interface WorksheetTime {
  /** As Moodle wrote it. */
  readonly text: string;
  /** ISO 8601, in the time zone of whoever downloaded the worksheet. Absent if the text cannot be read. */
  readonly time?: string;
  /** The status says that the work was late for Moodle's own due date. */
  readonly late: boolean;
  readonly hasExtension: boolean;
}

/** The translation of `Participant `, and a number. A short Latin prefix, as in `s001`, is part of another kind of id. */
const IDENTIFIER = /^(?![A-Za-z]{0,3}[-_ ]?\d)(\D+)(\d+)$/;
const NUMBER = /^\d[\d.,\s]*$/;
const YEAR = /\d{4}/;

/** Reads a sheet that may be a worksheet, in which case aval may know none of its headers. */
export async function readPossibleWorksheet(
  path: string,
  isKnown: (column: string) => boolean,
  advice: string,
): Promise<Sheet> {
  const byShape = await readSheet(path, (column) => column !== '', advice).catch((error) => {
    if (!(error instanceof InputError)) throw error;
  });
  return byShape && prefixOf(byShape) !== undefined ? byShape : readSheet(path, isKnown, advice);
}

/** Undefined if the sheet has no column of participants. */
export function asWorksheet(sheet: Sheet): Worksheet | undefined {
  const has = (name: keyof typeof WORKSHEET_COLUMNS): boolean => findColumn(sheet, WORKSHEET_COLUMNS[name]) >= 0;
  const prefix = prefixOf(sheet);
  const isEnglish = sheet.columns.includes('identifier');
  // Spanish also has `Identificador`.
  const isPortuguese = has('identifier') && (has('grade') || prefix === undefined);
  if (isEnglish || isPortuguese) return { ...sheet, prefix, locale: isEnglish ? 'en' : 'pt-BR' };
  if (prefix === undefined) return undefined;
  const participants = sheet.rows.filter((row) => IDENTIFIER.exec(textAt(row, 0))?.[1] === prefix);
  const names = namesByShape(participants, sheet.columns.length);
  const isKnown = (column: string): boolean => GROUP.test(column) || isPeopleColumn(column);
  const inEnglish = (row: Row): Row => ({
    ...row,
    cells: row.cells.map((cell, at) => (at > 0 ? cell : { ...cell, text: cell.text.replace(prefix, 'Participant ') })),
  });
  return {
    ...sheet,
    prefix,
    columns: sheet.columns.map((column, at) => (at > 0 && isKnown(column) ? column : (names.get(at) ?? column))),
    rows: sheet.rows.map(inEnglish),
  };
}

/** Undefined if the row has no time. */
export function worksheetTime(sheet: Sheet, row: Row): WorksheetTime | undefined {
  const text = textAt(row, findColumn(sheet, WORKSHEET_COLUMNS.submitted));
  if (isBlank(text)) return undefined;
  const status = textAt(row, findColumn(sheet, WORKSHEET_COLUMNS.status));
  const read = readTime(text, 'UTC');
  // Moodle writes no offset. One that a person has added is kept.
  const includeOffset = /:\d\d ?(z|utc|[+-]\d\d(:?\d\d)?)$/i.test(text);
  const time =
    'start' in read && read.hasTimeOfDay ? read.start.toISO({ includeOffset, suppressMilliseconds: true }) : null;
  return {
    text,
    ...(time && { time }),
    late: /\b(late|atrasad[oa])\b/.test(plainWords(status)),
    // The only date in a status is that of an extension.
    hasExtension: YEAR.test(status),
  };
}

/** Moodle writes a dash where there is no value. */
export function isBlank(text: string): boolean {
  return text === '' || text === '-';
}

/** The text before the number in the first column, if most rows agree on it. */
function prefixOf({ header, rows }: Sheet): string | undefined {
  const prefixIn = (row: Row): string | undefined => IDENTIFIER.exec(textAt(row, 0))?.[1];
  const prefixes = rows.map(prefixIn);
  const prefix = prefixes.find(Boolean);
  const isCommon = prefixes.filter((each) => each === prefix).length * 2 > rows.length;
  return isCommon && prefixIn(header) !== prefix ? prefix : undefined;
}

function namesByShape(rows: readonly Row[], width: number): Map<number, string> {
  const columns = Array.from({ length: width }, (_, at) => at);
  const all = (at: number, test: (text: string) => boolean): boolean => rows.every((row) => test(textAt(row, at)));
  const distinct = (at: number): number => new Set(rows.map((row) => textAt(row, at))).size;
  const isGrade = (text: string): boolean => text === '' || NUMBER.test(text);
  const isTime = (text: string): boolean => text === '-' || (YEAR.test(text) && /\d[:.h]\d\d/.test(text));
  const times = columns.filter((at) => at > 2 && all(at, isTime));
  const maximum = columns.findLast(
    (at) =>
      at > 2 &&
      times.some((time) => time > at) &&
      distinct(at) === 1 &&
      all(at, (text) => NUMBER.test(text)) &&
      all(at - 1, isGrade),
  );
  const [first, second] = times.filter((at) => maximum !== undefined && at > maximum);
  const modified = second ?? first;
  const found: [number | undefined, string][] = [
    // With anonymous marking, the second column is the status.
    [maximum !== 3 && distinct(1) * 2 > rows.length ? 1 : undefined, 'full name'],
    [columns.find((at) => all(at, (text) => /^\S+@\S+$/.test(text))), 'email address'],
    [0, 'identifier'],
    [maximum && maximum - 1, 'grade'],
    [maximum, 'maximum grade'],
    [first && first - 1, 'grade can be changed'],
    [second && first, 'last modified submission'],
    [modified, 'last modified grade'],
    [modified && modified + 1, 'feedback comments'],
  ];
  return new Map(found.flatMap(([at, name]) => (at === undefined ? [] : [[at, name]])));
}
