/** Chooses the columns of marks in a sheet, and finds the maximum and the weight of each. A maximum is never guessed. */
import { InputError } from '../../core/messages/errors.js';
import { plainWords, type Row, type Sheet, textAt } from '../../node/files/sheet.js';
import { isPeopleColumn } from '../people-columns.js';

/** From `--column`. `name` is a header or its title, and may end in `/MAXIMUM`. */
export interface ColumnChoice {
  readonly name: string;
  readonly weight?: number;
}

export interface MarkColumn {
  readonly at: number;
  readonly label: string;
  readonly maximum: number;
  readonly weight: number;
}

type Scale = 'maximum' | 'weight';

const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
/** As in `Exam 1 (out of 10, weight 3)`, which is also how the gradebook writes its headers. */
const IN_HEADER: Readonly<Record<Scale, RegExp>> = {
  maximum: new RegExp(
    String.raw`(?:\bout of|\bm[aá]x\p{L}*|\bvale|^/)[\s.:]*${NUMBER}|${NUMBER}\s*(?:points|pontos|pts)\b`,
    'iu',
  ),
  weight: new RegExp(String.raw`\b(?:weight|peso)[\s:]*${NUMBER}`, 'i'),
};
const RANGE = new RegExp(String.raw`^(?:0\s*(?:[-–]|\.\.|to|a)\s*)?${NUMBER}$`, 'i');
/** The first cell of a row that gives each column's maximum or weight. */
const ROW_TITLES: Readonly<Record<Scale, RegExp>> = {
  maximum: /^(points possible|pontos possiveis|out of|max|maximum|maximo|nota maxima|valor)$/,
  weight: /^(weights?|pesos?)$/,
};

/** A column that is computed from the others. */
const SUMMARY = /^(total|sum|soma|mean|average|media)\b/;

export function isScaleRow(row: Row): boolean {
  return Object.values(ROW_TITLES).some((pattern) => pattern.test(titleOf(row)));
}

/** With no choices, it takes every column of numbers that neither describes the student nor sums up the others. */
export function markColumns(sheet: Sheet, choices: readonly ColumnChoice[]): MarkColumn[] {
  return otherColumns(sheet).flatMap((at) => {
    const header = textAt(sheet.header, at);
    const [chosen, again] = choices.flatMap((choice) => readChoice(choice, header) ?? []);
    if (again) throw new InputError(`--column names "${header}" twice. Name it once`);
    if (!chosen && (choices.length > 0 || SUMMARY.test(plainWords(header)))) return [];
    const maximum = chosen?.maximum ?? stated(sheet, at, 'maximum');
    if (!chosen && maximum === undefined && !sheet.rows.some((row) => /^[\d#]/.test(textAt(row, at)))) return [];
    const { label } = splitHeader(header);
    if (!maximum) {
      throw new InputError(
        `${sheet.path}:${sheet.header.line}: the column "${header}" needs its maximum. Name each column that counts, as in --column "${label}/10", or write the header as "${label} (out of 10)"`,
      );
    }
    return { at, label, maximum, weight: chosen?.weight ?? stated(sheet, at, 'weight') ?? 1 };
  });
}

/** The columns that have a header and do not describe the student. */
export function otherColumns({ columns }: Sheet): number[] {
  return columns.flatMap((name, at) => (name === '' || isPeopleColumn(name) ? [] : [at]));
}

/** Undefined if the choice does not name this header. */
export function readChoice({ name, weight }: ColumnChoice, header: string): Partial<Record<Scale, number>> | undefined {
  const names = [header, splitHeader(header).label].map(plainWords);
  if (names.includes(plainWords(name))) return { weight };
  const [, title = '', maximum] = new RegExp(String.raw`^(.+)/\s*${NUMBER}$`, 's').exec(name) ?? [];
  return maximum && names.includes(plainWords(title)) ? { weight, maximum: decimal(maximum) } : undefined;
}

/** Reads `7.5` and `7,5`. NaN for any other form. */
export function decimal(text: string): number {
  return /^(\d+[.,]?\d*|[.,]\d+)(e[+-]\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
}

/** The maximum in the brackets that end a header, as in `design (0-2)`, `design (2)` or `design [out of 2]`. */
export function maximumInHeader(header: string): number | undefined {
  const details = /[([](.*)[)\]]$/.exec(header)?.[1]?.trim() ?? '';
  const found = (IN_HEADER.maximum.exec(details) ?? RANGE.exec(details))?.slice(1).find(Boolean);
  return found === undefined ? undefined : decimal(found);
}

function stated(sheet: Sheet, at: number, scale: Scale): number | undefined {
  const header = textAt(sheet.header, at);
  const inHeader = IN_HEADER[scale].exec(splitHeader(header).details)?.slice(1).find(Boolean);
  const inRows = sheet.rows.filter((row) => ROW_TITLES[scale].test(titleOf(row))).map((row) => textAt(row, at));
  const texts = [inHeader ?? '', ...inRows].filter((text) => /\d/.test(text));
  const [value, other] = new Set(texts.map((text) => decimal(text.replace(/\s*%$/, ''))));
  const mayHaveThousands = scale === 'maximum' && texts.some((text) => /^[1-9]\d*[.,]\d{3}$/.test(text));
  if (other === undefined && !Number.isNaN(value) && !mayHaveThousands) return value;
  throw new InputError(
    `${sheet.path}: the ${scale} of "${header}" is not clear: ${texts.join(' or ')}. Write one number, such as 10 or 2.5`,
  );
}

function splitHeader(header: string): { label: string; details: string } {
  const text = header.replace(/\s+/g, ' ');
  const [, label = text, details = ''] = /^(.+?) ?[([](.*)[)\]]$/.exec(text) ?? [];
  const hasScale = Object.values(IN_HEADER).some((pattern) => pattern.test(details));
  return hasScale ? { label, details } : { label: text, details: '' };
}

function titleOf(row: Row): string {
  return plainWords(row.cells.find(({ text }) => text)?.text ?? '');
}
