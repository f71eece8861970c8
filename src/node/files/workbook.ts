/**
 * Reads the worksheets of an `.xlsx` file as text.
 *
 * The library has no size limits. It also returns a formula's error as an empty cell, `85%` as 0.85 and `0013` as 13.
 * So the file is first unpacked within limits, and such cells are changed to the text that a spreadsheet shows.
 */
import { zipSync } from 'fflate';
import readWorksheets from 'read-excel-file/universal';
import { InputError } from '../../core/messages/errors.js';
import { MB } from '../../core/model/limits.js';
import { toText } from '../../core/text/bytes.js';
import { readZip } from './zip.js';

export interface Worksheet {
  readonly name: string;
  /** From row 1, with the empty rows. */
  readonly rows: readonly string[][];
}

const UNPACKED_LIMITS = { bytes: 32 * MB, files: 2000 };
/** Counted from A1 to the last row and column in use, because the library fills that whole rectangle. */
const MAX_CELLS = 1_000_000;
/** A cell with content: its tag, attributes and content. Some programs give the tags a namespace prefix. */
const CELL = /<((?:\w+:)?c)(\s[^<>]*)(?<!\/)>((?:[^<]|<(?!\/?(?:\w+:)?c[\s>]))*)<\/\1>/g;
/** The built-in number formats that show a percentage. */
const PERCENT_FORMATS = ['9', '10'];

export async function readWorkbook(path: string, bytes: Uint8Array): Promise<Worksheet[]> {
  const files = new Map((await readZip(bytes, UNPACKED_LIMITS, path)).map((file) => [file.path, file.content]));
  if (!files.has('xl/workbook.xml')) {
    throw new InputError(`${path}: aval reads CSV and .xlsx, but not .xls or .ods. Save it as .xlsx or CSV`);
  }
  try {
    const formats = numberFormats(toText(files.get('xl/styles.xml') ?? new Uint8Array()));
    let cells = 0;
    for (const [name, content] of files) {
      if (!/^xl\/(?!workbook|sharedStrings|styles).*\.xml$/.test(name)) continue;
      const xml = toText(content);
      cells += areaOf(xml);
      if (cells > MAX_CELLS) {
        throw new InputError(`${path}: it spans more than a million cells. Copy the table to a new file`);
      }
      files.set(name, Buffer.from(withShownText(xml, formats)));
    }
    const zip = zipSync(Object.fromEntries(files), { level: 0 });
    const worksheets = await readWorksheets(new Blob([zip]));
    return worksheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${path}: this .xlsx file is damaged. Open it in a spreadsheet, and save it again`);
  }
}

/** The code of each cell style's number format, such as `0000`. */
function numberFormats(styles: string): string[] {
  const tags = (xml: string, name: string): string[] => xml.match(new RegExp(`<(\\w+:)?${name}\\s[^<>]*>`, 'g')) ?? [];
  const codes = new Map(
    tags(styles, 'numFmt').map((tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')]),
  );
  return tags(styles.split('cellXfs')[1] ?? '', 'xf')
    .map((tag) => attribute(tag, 'numFmtId'))
    .map((id) => codes.get(id) ?? (PERCENT_FORMATS.includes(id) ? '0%' : ''));
}

function areaOf(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, , attributes = ''] of xml.matchAll(CELL)) {
    const [, letters = '', row = 0] = /^([A-Z]+)(\d+)$/.exec(attribute(attributes, 'r')) ?? [];
    const column = [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
    [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
  }
  return rows * columns;
}

function withShownText(xml: string, formats: readonly string[]): string {
  // A row with no cells only has a style, and may have any number. The library would fill in all the rows before it.
  const withoutEmptyRows = xml.replace(/<((?:\w+:)?row)\s[^<>]*(?:\/>|>(?:<(?:\w+:)?c\s[^<>]*\/>)*<\/\1>)/g, '');
  return withoutEmptyRows.replace(CELL, (cell, tag: string, attributes: string, content: string) => {
    const text = shownText(attribute(attributes, 't'), content, formats[Number(attribute(attributes, 's'))] ?? '');
    return text === undefined ? cell : `<${tag} r="${attribute(attributes, 'r')}" t="str"><v>${text}</v></${tag}>`;
  });
}

/** Undefined for a cell that the library reads correctly. */
function shownText(type: string, content: string, format: string): string | undefined {
  const value = /<(?:\w+:)?v>([^<]+)/.exec(content)?.[1];
  if (type === 'e') return value;
  if (type !== '' && type !== 'n') return undefined;
  // A file that a script wrote may have formulas without their results.
  if (value === undefined) return /<(\w+:)?f[\s>]/.test(content) ? '#NOT-CALCULATED' : undefined;
  if (/^0{2,30}$/.test(format) && /^\d{1,15}$/.test(value)) return value.padStart(format.length, '0');
  // A `%` in quotes or after a backslash is only a label.
  return /^[#0.,\s]+%/.test(format) ? `${textOf(Number(value) * 100)}%` : undefined;
}

function attribute(tag: string, name: string): string {
  return new RegExp(`\\s${name}=["']([^"']*)`).exec(tag)?.[1] ?? '';
}

function textOf(value: unknown): string {
  if (value instanceof Date) {
    const time = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString();
    return time.replace(/(T00:00:00)?\.000Z$/, '').replace('T', ' ');
  }
  if (typeof value !== 'number') return String(value ?? '');
  // A spreadsheet keeps 15 digits, so a longer number has been rounded.
  return Math.abs(value) >= 1e15 ? value.toExponential().toUpperCase() : String(Number(value.toPrecision(15)));
}
