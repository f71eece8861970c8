import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resultCompactor } from '../../src/core/model/compact-result.js';
import type { SubmissionResult } from '../../src/core/model/results.js';
import { resultsOf } from '../../src/core/score/score.js';
import { gradesToDrop, weightedMean } from '../../src/lms/gradebooks/drop-lowest.js';
import { type TermOptions, termGradebook } from '../../src/lms/gradebooks/term.js';
import { addGrading } from '../../src/store/gradings.js';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { styled, xlsxOf } from '../support/xlsx.js';

type Grade = number | SubmissionResult['status'];

/** Grades out of 10, for the ids 1, 2, … with the keys 001, 002, … */
function lab(name: string, grades: Grade[], weight = 1) {
  const submissions = grades.map((grade, at): SubmissionResult => {
    const [status, score] = typeof grade === 'number' ? (['graded', grade] as const) : [grade, null];
    const scores = { parts: [], rawScore: score, adjustments: [], score, maxScore: 10, tests: [] };
    return {
      id: `${at + 1}`,
      student: { key: `00${at + 1}`, name: `Name${at + 1}` },
      status,
      isolation: null,
      ...scores,
    };
  });
  return { report: `reports/${name}`, weight, results: resultsOf({ name }, submissions) };
}

function withMarks(text: string | Uint8Array, options: TermOptions = {}, labs = [lab('lab', [10, 10])]) {
  return termGradebook(labs, { marks: [join(folderWith({ marks: text }), 'marks')], ...options });
}

const sheetWith = (cell: string) => `key;Exam (out of 20)\n001;${cell}\n002;1\n`;

test.each([
  ['7,5', 7.5, 68.75],
  [' 7.125 ', 7.125, 67.81],
  ['0', 0, 50],
  ['85 %', 17, 92.5],
  ['15/20', 15, 87.5],
  ['', 'missing', 50],
  ['Faltou', 'missing', 50],
  ['EX', 'excused', 100],
  ['?', 'pending', undefined],
])('the mark %j', async (cell, mark, total) => {
  const { rows, notes } = await withMarks(sheetWith(cell));
  expect(rows[1]?.slice(4, 6)).toEqual([mark, total]);
  expect(notes.includes('Exam is blank or absent, and counts as 0, for 001.')).toBe(mark === 'missing');
});

test.each<[string, string | Uint8Array, TermOptions?]>([
  ['a header', 'RA,"Exam (máx. 20, peso 3)",Total (out of 20),Remarks\n1,"12,5",12.5,Good\n'],
  ['rows', 'Exams\n\nkey\tname\tExam\nMaximum\t\t20,00\nWeight\t\t3\n001\tName1\t12,5\nMean\t\t12,5\n'],
  ['a flag', 'key,Exam,Other\n001,12.5,99\n', { column: [{ name: 'exam/20', weight: 3 }] }],
  [
    'a workbook',
    xlsxOf({
      A: [
        ['key', 'Exam (20 points, weight 3)'],
        [1, styled('percent', 0.625)],
      ],
    }),
  ],
])('takes the maximum and the weight from %s', async (_, text, options) => {
  const { rows } = await withMarks(text, options);
  expect(rows.slice(0, 2).map((row) => row.slice(4, 6))).toEqual([
    ['Exam (out of 20, weight 3)', 'total_percent'],
    [12.5, 71.88],
  ]);
});

test.each<[string, string, TermOptions?]>([
  [':2: the mark "75" for "Exam" is above the maximum', sheetWith('75')],
  ['is not a number', sheetWith('-1')],
  ['is not a number', sheetWith('7/10')],
  ['is not a number', sheetWith('2026-05-07')],
  ['is not a number', sheetWith('#REF!')],
  ['with decimals or with thousands', 'key,Exam (out of 2000)\n001,1.500\n'],
  ['needs its maximum', 'key,Exam\n001,7\n'],
  ['is not clear: 10 or 20', 'key,Exam (out of 10)\nMaximum,20\n001,7\n'],
  ['nobody has a mark', 'key,Exam (out of 10)\n001,\n'],
  [':4: this student has another mark for "Exam" on line 2', `${sheetWith('7')}001;8\n`],
  ["no column holds the students' keys", 'name,Exam (out of 10)\nName1,2\nName2,1\n'],
  ['no column of marks "Test/10"', sheetWith('7'), { column: [{ name: 'Test/10' }] }],
  ['--keep: "Test" is not', sheetWith('7'), { dropLowest: 1, keep: ['Test'] }],
  ['needs at least 2 grades', sheetWith('7'), { dropLowest: 1, keep: ['exam'] }],
])('refuses: %s, case %#', async (message, text, options) => {
  await expect(withMarks(text, options)).rejects.toThrow(message);
});

test('a student whose row is in doubt has no total', async () => {
  const text = 'key,name,Exam (out of 10)\n001,Name1,11\n002,Another,5\n030,Name3,5\n';
  const labs = [lab('lab', [10, 10, 10])];
  const doubted = await withMarks(text.replace('11', '9'), {}, labs);
  expect(doubted).toMatchObject({ skipped: [{ id: '002' }, { id: '003' }], unmatchedRows: [{ line: 4, id: '030' }] });
  const forced = await withMarks(text, { force: true }, labs);
  expect(forced.rows.map((row) => row[5])).toEqual(['total_percent', 105, 75, undefined]);
});

test.each([{ name: 'Red' }, { name: 'Red', key: '001' }])('does not give Name1 the grade of %j', async (student) => {
  const other = lab('b', [4]);
  const submissions = other.results.submissions.map((result) => ({ ...result, student }));
  const labs = [lab('a', [10]), { ...other, results: { ...other.results, submissions } }];
  await expect(termGradebook(labs, {})).rejects.toThrow('001 is "Name1" in reports/a, but "Red" in reports/b');
  expect((await termGradebook(labs, { force: true })).rows[1]?.[5]).toBe(70);
});

test('drops what is best for the student, and nothing while a grade is pending', async () => {
  const labs = [
    lab('a', [2, 'missing', 'needs-review', 10, 'excused']),
    lab('b', [5, 8, 0, 10, 'excused'], 4),
    lab('c', [10, 8, 10, 10, 0], 4),
    lab('exam', [10, 8, 10, 0, 10]),
  ];
  const { rows } = await termGradebook(labs, { dropLowest: 1, keep: ['reports/exam/'] });
  expect(rows.map((row) => row.slice(7))).toEqual([
    ['total_percent', 'note', 'dropped'],
    [86.67, '', 'b'],
    [80, '', 'a'],
    [undefined, 'no grade yet for a', ''],
    [90, '', ''],
    [20, '', ''],
  ]);
});

test('no other choice of grades to drop gives a higher mean', () => {
  const share = fc.nat(20).map((points) => points / 20);
  const grade = fc.record({ weight: fc.integer({ min: 1, max: 50 }), share, droppable: fc.boolean() });
  const property = fc.property(fc.array(grade, { minLength: 1, maxLength: 8 }), fc.nat(5), (grades, most) => {
    const droppable = grades.filter((each) => each.droppable);
    const meanWithout = (some: typeof grades) => weightedMean(grades.filter((each) => !some.includes(each)));
    const choices = Array.from({ length: 2 ** droppable.length }, (_, bits) =>
      droppable.filter((_, at) => bits & (1 << at)),
    ).filter(({ length }) => length === 0 || (length <= most && length < droppable.length));
    const dropped = gradesToDrop(grades, most);
    expect(choices).toContainEqual(dropped);
    expect(meanWithout(dropped)).toBeCloseTo(Math.max(...choices.map(meanWithout)), 9);
  });
  fc.assert(property, { seed: 15, numRuns: 500 });
});

test('the command takes the flags, and never writes over the marks', async () => {
  const cwd = folderWith({ 'exams.csv': 'key;P1;P2\n001;2,5;50\n' });
  for (const { report, results } of [lab('a', [4]), lab('b', [10])]) {
    const compact = { ...results, submissions: results.submissions.map(resultCompactor()) };
    addGrading(join(cwd, report), { at: '', suitePath: '', results: compact, tests: [], records: [] });
  }
  const flags = '--marks exams.csv --column P1/10=2 --column P2/100 --drop-lowest 1 --keep exams.csv';
  const run = (out: string) => aval(`export gradebook reports/a reports/b ${flags} --out ${out}`.split(' '), { cwd });
  expect((await run('term.csv')).stdout).toContain('Dropping up to 1 of a, b raises the total of 1 student');
  expect(readFileSync(join(cwd, 'term.csv'), 'utf8')).toContain('\n001,Name1,,4,10,2.5,50,50,,a\n');
  expect((await run('exams.csv')).stderr).toContain('never changes');
});
