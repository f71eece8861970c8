/**
 * Reads CSV as people and spreadsheets save it. Each cell records its position, so that some cells can be changed while
 * every other byte stays the same. A worksheet of an `.xlsx` file is first converted to CSV.
 */
import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { InputError } from '../../core/messages/errors.js';
import { MB } from '../../core/model/limits.js';
import { toUtf8 } from '../../core/text/encoding.js';
import { readLimited } from './read.js';
import { encodeLike } from './reencode.js';

export interface Sheet {
  readonly path: string;
  readonly separator: string;
  readonly encoding: string;
  readonly header: Row;
  /** The header's cells, normalized by `plainWords`. */
  readonly columns: readonly string[];
  /** The rows below the header, without empty rows and repeats of the header. */
  readonly rows: readonly Row[];
  /** The bytes of the CSV, with these cells changed. */
  rewrite(edits: readonly Edit[]): Buffer;
}

export interface Row {
  readonly line: number;
  readonly cells: readonly Cell[];
}

export interface Edit {
  readonly row: Row;
  readonly column: number;
  readonly text: string;
}

interface Cell {
  readonly text: string;
  /** An offset in the UTF-8 bytes. The range includes any quotes. */
  readonly start: number;
  readonly end: number;
}

const SEPARATORS = [',', ';', '\t', '|'];
const MAX_SHEET_BYTES = 8 * MB;
const HEADER_SEARCH_ROWS = 50;
const ZIP_START = 'PK\x03\x04';
/** Both `.xls` and an `.xlsx` with a password start like this. */
const COMPOUND_FILE_START = '\xd0\xcf\x11\xe0';

/**
 * The header is the row with the most cells that pass `isKnown`. `expected` is the advice to show if there is no
 * header. The path may name a worksheet, as in `class.xlsx#Section A`.
 */
export async function readSheet(path: string, isKnown: (column: string) => boolean, expected: string): Promise<Sheet> {
  const { file, worksheet } = splitSheetPath(path);
  const bytes = readLimited(file, MAX_SHEET_BYTES);
  const start = bytes.toString('latin1', 0, 4);
  if (start === COMPOUND_FILE_START) {
    throw new InputError(`${path}: aval cannot read .xls, or a file with a password. Save it as a plain .xlsx or CSV`);
  }
  if (start !== ZIP_START) return parseSheet(path, bytes, isKnown, expected);
  const worksheets = await (await import('./workbook.js')).readWorkbook(file, bytes);
  const names = (some: typeof worksheets): string => some.map(({ name }) => `"${name}"`).join(', ');
  const hasTable = ({ rows }: (typeof worksheets)[number]): boolean =>
    rows.slice(0, Math.min(HEADER_SEARCH_ROWS, rows.length - 1)).some((row) => row.map(plainWords).some(isKnown));
  const found = worksheets.filter((each) => (worksheet === undefined ? hasTable(each) : each.name === worksheet));
  if (worksheet !== undefined && found.length === 0) {
    throw new InputError(`${file}: there is no worksheet "${worksheet}". It has ${names(worksheets)}`);
  }
  if (found.length > 1) {
    throw new InputError(
      `${file}: several worksheets have a table: ${names(found)}. Choose one, as in "${file}#${found[0]?.name}", or join them`,
    );
  }
  const rows = (found[0] ?? worksheets[0])?.rows ?? [];
  return parseSheet(path, Buffer.from(stringify([...rows], { bom: true })), isKnown, expected, 'worksheet');
}

export function splitSheetPath(path: string): { file: string; worksheet?: string } {
  const [, file = path, worksheet] = /^(.*\.xlsx)#([^/\\]+)$/i.exec(path) ?? [];
  return { file, worksheet };
}

function parseSheet(
  path: string,
  bytes: Buffer,
  isKnown: (column: string) => boolean,
  expected: string,
  origin: 'csv' | 'worksheet' = 'csv',
): Sheet {
  const { content: utf8, encoding } = toUtf8(bytes);
  const content = Buffer.from(utf8);
  // A row of a worksheet has one number, even if a cell in it has several lines.
  const numbered = (rows: Row[]): Row[] =>
    origin === 'csv' ? rows : rows.map((row, at) => ({ ...row, line: at + 1 }));
  if (encoding === 'binary') throw new InputError(`${path}: this is not a CSV or .xlsx file. Save it as one of those`);
  if (encoding === 'mixed') throw new InputError(`${path}: mixes UTF-8 with another encoding. Save it as UTF-8`);
  const [found] = (origin === 'csv' ? SEPARATORS : [','])
    .flatMap((separator) =>
      numbered(parseRows(content, separator, HEADER_SEARCH_ROWS).rows).map((row) => ({
        separator,
        row,
        known: row.cells.filter(({ text }) => isKnown(plainWords(text))).length,
      })),
    )
    .sort((a, b) => b.known - a.known || b.row.cells.length - a.row.cells.length);
  if (!found?.known) throw new InputError(`${path}: no header row found. ${expected}`);
  const { separator, row: header } = found;
  const { rows: all, errorLine } = parseRows(content, separator);
  if (errorLine) throw new InputError(`${path}:${errorLine}: a quote is opened here and never closed`);
  const repeatsHeader = ({ cells }: Row): boolean => header.cells.every(({ text }, at) => cells[at]?.text === text);
  const rows = numbered(all).filter(
    (row) => row.line > header.line && row.cells.some(({ text }) => text) && !repeatsHeader(row),
  );
  const long = rows.find(({ cells }) => cells.slice(header.cells.length).some(({ text }) => text));
  if (long) {
    throw new InputError(
      `${path}:${long.line}: this row has more cells than the header. Put quotes around a cell that holds "${separator}"`,
    );
  }
  const columns = header.cells.map(({ text }) => plainWords(text));
  const rewrite = (edits: readonly Edit[]): Buffer => encodeLike(bytes, applyEdits(content, separator, edits));
  return { path, separator, encoding, header, columns, rows, rewrite };
}

/** Returns the empty string if the row has no such column. */
export function textAt(row: Row, column: number): string {
  return row.cells[column]?.text ?? '';
}

/**
 * Converts to lower case and removes accents and punctuation, because people retype headers such as `E-mail` and
 * `Última modificação (nota)` in different ways.
 */
export function plainWords(text: string): string {
  const unaccented = text
    .replace(/(?<=[a-z])(?=[A-Z][a-zD])/g, ' ')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '');
  return unaccented
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

function parseRows(content: Buffer, separator: string, most = -1): { rows: Row[]; errorLine?: number } {
  const rows: Row[] = [];
  let cells: Cell[] = [];
  let start = 0;
  let line = 1;
  try {
    parse(content, {
      delimiter: separator,
      record_delimiter: ['\r\r\n', '\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      to: most,
      cast(value, { bytes: end }) {
        cells.push({ text: cellText(value), start, end });
        start = end + separator.length;
        return '';
      },
      on_record(_, { bytes }) {
        rows.push({ line, cells });
        line += content.toString('latin1', cells[0]?.start, bytes).match(/\r*\n|\r/g)?.length ?? 0;
        [cells, start] = [[], bytes];
        return null;
      },
    });
  } catch (error) {
    if (error instanceof CsvError) return { rows, errorLine: line };
    throw error;
  }
  return { rows };
}

/** People write `="0013"` or `'0013` to make a spreadsheet keep a number as text. */
function cellText(value: string): string {
  const text = value
    .replace(/[\u200B\uFEFF]/g, '')
    .trim()
    .normalize('NFC');
  return text.replace(/^="(.*)"$|^"([^"]*)"$|^'([\d=+@-].*)$/s, '$1$2$3');
}

function applyEdits(content: Buffer, separator: string, edits: readonly Edit[]): string {
  const pieces: string[] = [];
  let done = 0;
  let previous: Edit | undefined;
  for (const edit of edits.toSorted((a, b) => a.row.line - b.row.line || a.column - b.column)) {
    const { row, column, text } = edit;
    const rowEnd = row.cells.at(-1)?.end ?? 0;
    const { start, end } = row.cells[column] ?? { start: rowEnd, end: rowEnd };
    // The row may have too few cells to reach the column.
    const last = Math.max(row.cells.length - 1, previous?.row === row ? previous.column : 0);
    const quoted = content.toString('latin1', start, end).startsWith('"');
    const options = { delimiter: separator, eof: false, escape_formulas: true, quoted };
    pieces.push(content.toString('utf8', done, start), separator.repeat(Math.max(0, column - last)));
    pieces.push(stringify([[text]], options));
    [done, previous] = [end, edit];
  }
  return pieces.join('') + content.toString('utf8', done);
}
