import { strToU8, zipSync } from 'fflate';

/** Text, a number, an empty cell, or a cell's raw attributes and content. */
export type XlsxCell = string | number | null | { attributes?: string; xml: string };

const STYLES = { date: 1, percent: 2, fourDigits: 3 };

export const styled = (style: keyof typeof STYLES, value: number): XlsxCell => ({
  attributes: `s="${STYLES[style]}"`,
  xml: `<v>${value}</v>`,
});

/** A small workbook. A worksheet is its rows, or the XML of its rows. */
export function xlsxOf(worksheets: Record<string, XlsxCell[][] | string>): Uint8Array {
  const names = Object.keys(worksheets);
  const each = (write: (name: string, n: number) => string) => names.map((name, at) => write(name, at + 1)).join('');
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const files: Record<string, string> = {
    'xl/workbook.xml': `<workbook xmlns:r="${type}"><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, n) => `<Relationship Id="r${n}" Type="${type}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts><cellXfs>${[0, 14, 9, 164].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
  };
  for (const [at, rows] of Object.values(worksheets).entries()) {
    const xml = typeof rows === 'string' ? rows : rows.map(rowXml).join('');
    files[`xl/worksheets/sheet${at + 1}.xml`] = `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
}

function rowXml(cells: XlsxCell[], row: number): string {
  const xml = cells.map((cell, column) => {
    const start = `<c r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (cell === null) return `${start}/>`;
    if (typeof cell === 'string') return `${start} t="inlineStr"><is><t>${cell}</t></is></c>`;
    return typeof cell === 'number'
      ? `${start}><v>${cell}</v></c>`
      : `${start} ${cell.attributes ?? ''}>${cell.xml}</c>`;
  });
  return `<row r="${row + 1}">${xml.join('')}</row>`;
}
