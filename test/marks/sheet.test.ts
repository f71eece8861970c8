import { expect, test } from 'vitest';
import { xlsxOf } from '../support/xlsx.js';
import { classWith, NEW, OLD, readFolder } from './support.js';

test.for([
  ['plain', 'id,names,design\n007,0.5,1\n'],
  ['semicolons and decimal commas', '\uFEFFID;Names;Design\r\n007;0,5;1,00\r\n;;\r\n'],
  ['a title, and zeros lost from the id', 'Lab 1 marks\n\nid,design,names\n7, 1 ,.5\n'],
  ['maximums in the header', 'id,names (0-1),design [out of 2]\n007,0.5,1\n'],
  ['a fraction and a level', 'id,names,design\n007,0.5/1,partly DIVIDED\n'],
  ['the result of a formula', 'id,names,design\n007.0,0.499999999,1/2\n'],
  ['a row for each criterion', 'id,names,design\n007,0.5,\n007,,1\n'],
  ['a blank row of a student who left', 'id,student,names,design\n007,"Seven, Student",0.5,1\ngone,Other,,\n'],
  ['UTF-16 with tabs', Buffer.from('\uFEFFid\tnames\tdesign\n007\t0,5\t1\n', 'utf16le')],
])('a sheet is read as people save it: %s', async ([, content]) => {
  const { pointsOf, errors, warnings } = await readFolder({ 'm1.csv': content });
  expect([pointsOf('007'), errors, warnings]).toEqual([{ names: 0.5, design: 1 }, [], []]);
});

test("a workbook is read, and a spreadsheet's lock files and subfolders are not", async () => {
  const book = xlsxOf({
    Marks: [
      ['id', 'design', 'Comentário'],
      [7, 0, 'Está bom'],
    ],
  });
  const read = await readFolder({
    'm1.xlsx': book,
    '~$m1.xlsx': 'x',
    '.~lock.m1.csv#': 'x',
    'old/m1.csv': 'x',
    'm2.ods': 'x',
  });
  expect(read.pointsOf('007')).toEqual({ design: 0 });
  expect(read.decisions['007'].markerComments).toEqual([{ text: 'Está bom' }]);
  expect(read.warnings).toEqual(['m2.ods is not read. If it holds marks, save it as CSV or .xlsx']);
});

test('a blank cell is not a zero, and a misspelt column is reported', async () => {
  const { pointsOf, warnings } = await readFolder({ 'm1.csv': 'id,names,desing\n007,,2\n' });
  expect(pointsOf('007')).toEqual({});
  expect(warnings).toEqual(['m1.csv: columns not used: "desing". The criteria are names, design']);
});

test.for([
  ['id,design\n007,3', 'm1.csv:2: the mark "3" for "design" is not a number from 0 to 2'],
  ['id,design\n007,-1', 'the mark "-1"'],
  ['id,design\n007,1/3', 'the mark "1/3"'],
  ['id,design\n007,1/2/2026', 'the mark "1/2/2026"'],
  ['id,design\n007,ok', 'the mark "ok"'],
  ['id,names,design\n007,0,5,1', 'm1.csv:2: this row has more cells than the header'],
  ['id,design,comment\n007,1,5', 'the comment "5" is only a number'],
  ['id,design\n007,1\n008,1', 'm1.csv:3: no student has the id "008"'],
  ['id,design\n,1', 'this row has marks but no id'],
  ['id,student,design\n007,Another Person,1', '007 is "Another Person" here'],
  ['id,design,Design\n007,1,2', 'two columns are "design"'],
  ['who,design\n007,1', 'there is no column "id"'],
  ['id,grade\n007,1', 'no column is a criterion'],
  ['id,design,files\n007,1,lab.py', '"lab.py" under "files"'],
  ['', 'no header row found'],
])('the sheet %j is refused', async ([content, message]) => {
  await expect(readFolder({ 'm1.csv': content })).rejects.toThrow(message);
});

test('criteria may be called "name" and "comments"', async () => {
  const rubric = ['name', 'comments'].map((id) => ({ id, title: id, points: 1, levels: [] }));
  const read = await readFolder({ 'm1.csv': 'id,name,comments,comment\n007,1,0,Good' }, { ...classWith(), rubric });
  expect([read.pointsOf('007'), read.decisions['007'].markerComments]).toEqual([
    { name: 1, comments: 0 },
    [{ text: 'Good' }],
  ]);
});

test('a row with no "files" is for the files that its marker could have seen', async () => {
  const sheet = { 'm1.csv': 'id,design\n007,2' };
  const isOutdated = ({ decisions }) => decisions['007'].outdatedMarks;
  const first = await readFolder(sheet, classWith(OLD));
  const resubmitted = await readFolder(sheet, classWith(NEW), first.marking);
  const again = await readFolder(sheet, classWith(NEW), resubmitted.marking);
  const remarked = await readFolder({ 'm1.csv': 'id,design\n007,1' }, classWith(NEW), again.marking);
  const withTheNewFiles = await readFolder(sheet, classWith(NEW), { ...first.marking, sheetRows: [] });
  expect([first, resubmitted, again, remarked, withTheNewFiles].map(isOutdated)).toEqual([
    false,
    true,
    true,
    false,
    true,
  ]);
  expect(again.pointsOf('007')).toEqual({ design: 2 });
});

test('a zero that was typed for missing work is flagged when the work arrives', async () => {
  const sheet = { 'm1.csv': 'id,design\nabsent,0' };
  const arrived = { ...classWith(), works: [{ ids: ['absent'], files: NEW }] };
  for (const before of [sheet, {}]) {
    const late = await readFolder(sheet, arrived, (await readFolder(before)).marking);
    const again = await readFolder(sheet, arrived, late.marking);
    expect([late, again].map(({ decisions }) => decisions.absent.outdatedMarks)).toEqual([true, true]);
  }
});
