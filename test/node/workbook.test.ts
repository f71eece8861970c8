import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { isPeopleColumn } from '../../src/lms/people-columns.js';
import { joinRoster, readRoster } from '../../src/lms/roster.js';
import { readSheet, textAt } from '../../src/node/files/sheet.js';
import { folderWith } from '../support/folder.js';
import { styled, type XlsxCell, xlsxOf } from '../support/xlsx.js';

const pathOf = (bytes: Uint8Array) => join(folderWith({ 'a.xlsx': bytes }), 'a.xlsx');
const read = (bytes: Uint8Array, worksheet = '') => readSheet(pathOf(bytes) + worksheet, isPeopleColumn, 'Advice');
const table = (cell: XlsxCell) => [
  ['id', 'value'],
  ['s1', cell],
];

test.each<[string, XlsxCell]>([
  ['104001', 104001],
  ['0013', '0013'],
  ['0013', styled('fourDigits', 13)],
  ['123456789012345', 123456789012345],
  ['1.23456789012346E+17', 123456789012346000],
  ['0.3', { xml: '<f>0.1+0.2</f><v>0.30000000000000004</v>' }],
  ['57%', styled('percent', 0.57)],
  ['2026-03-04', styled('date', 46085)],
  ['2026-03-04 08:00:00', styled('date', 46085.3333333333)],
  ['#DIV/0!', { attributes: 't="e"', xml: '<f>1/0</f><v>#DIV/0!</v>' }],
  ['#NOT-CALCULATED', { xml: '<f>1+1</f><v></v>' }],
  ['', { attributes: 't="str"', xml: '<f>""</f><v></v>' }],
  ['a; "b", c', 'a; "b", c'],
])('reads %j, case %#', async (text, cell) => {
  const { rows } = await read(xlsxOf({ A: table(cell) }));
  expect(rows.map((row) => textAt(row, 1))).toEqual([text]);
});

test('finds the table among titles, empty rows and other worksheets, and keeps the row numbers', async () => {
  const rows = [
    ['Class\nof 2026'],
    [],
    [null, 'RA', 'Nome'],
    [null, 13, 'Aluna 1'],
    [null, null],
    [null, 14, 'Aluna 2'],
  ];
  const sheet = await read(xlsxOf({ Notes: [['Read this']], Empty: [], Class: rows }));
  expect(sheet.rows.map((row) => [row.line, textAt(row, 1)])).toEqual([
    [4, '13'],
    [6, '14'],
  ]);
  expect(sheet.rewrite([{ row: sheet.rows[0], column: 2, text: 'New' }]).toString()).toContain('\n,13,New\n,,\n,14,');
});

test('never chooses between two tables', async () => {
  const bytes = xlsxOf({ A: table(1), 'Section B': table(2) });
  await expect(read(bytes)).rejects.toThrow(/several worksheets have a table: "A", "Section B".*a.xlsx#A/);
  expect(textAt((await read(bytes, '#Section B')).rows[0], 1)).toBe('2');
  await expect(read(bytes, '#C')).rejects.toThrow('no worksheet "C". It has "A", "Section B"');
});

test.each<[string, () => Uint8Array]>([
  ['cannot read .xls', () => Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['not .xls or .ods', () => zipSync({ mimetype: strToU8('application/vnd.oasis.opendocument.spreadsheet') })],
  ['cut short', () => xlsxOf({ A: table(1) }).slice(0, 300)],
  ['is damaged', () => xlsxOf({ A: '<row r="1"><c r="A1" t="s"><v>7</v></c></row>' })],
  ['a million cells', () => xlsxOf({ A: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' })],
  ['32 MB', () => zipSync({ 'xl/workbook.xml': new Uint8Array(33 * 2 ** 20) }, { level: 1 })],
  ['no header row found. Advice', () => xlsxOf({ A: [[1, 2]] })],
])('refuses a file: %s', async (message, bytes) => {
  await expect(read(bytes())).rejects.toThrow(message);
});

test('a roster matches ids that are stored as numbers, and refuses one that was lost', async () => {
  const attempts = [{ id: '0013', files: [], order: 0, source: 'class' }];
  const roster = async (id: XlsxCell) =>
    joinRoster(await readRoster(pathOf(xlsxOf({ A: [['id'], [13], [id]] }))), attempts);
  expect([...(await roster(14)).students.keys()]).toEqual(['0013', '14']);
  await expect(roster(123456789012346000)).rejects.toThrow(':3: a spreadsheet has rounded this id');
  await expect(roster({ attributes: 't="e"', xml: '<v>#N/A</v>' })).rejects.toThrow(':3: a formula gives #N/A');
});
