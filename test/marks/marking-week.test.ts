/** Follows the instructor's guide, from Moodle's download through marking to Moodle's upload. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { aval } from '../support/aval.js';
import { downloadOf, makeClass, moodleWorksheet, zipOf } from '../support/downloads.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { published, RIGHT, suiteWith, UNSIGNED } from '../support/week.js';
import { markerFile } from './support.js';

const RUBRIC = `rubric:
  - { id: names, title: Clear names, points: 10 }
  - { id: design, title: <b>Design</b>, points: 20, levels: { 0: One block, 20: Well divided } }
`;

test('a class of 30 gets the sum of its tests, marks and penalties', { timeout: 240_000 }, async () => {
  const source = (n) => `${n % 3 === 0 ? UNSIGNED : RIGHT}# ${n}\n`;
  const students = makeClass({
    size: 30,
    entry: 'lab.py',
    source,
    mess: (n) => (n === 30 ? 'absent' : n % 4 ? 'clean' : 'zipped'),
  });
  const cwd = folderWith({
    'lab/suite.yaml': suiteWith() + RUBRIC,
    'friday.zip': zipOf(downloadOf('moodle', students)),
    'saturday.zip': zipOf(downloadOf('moodle', [{ ...students[2], files: { 'lab.py': `# again\n${RIGHT}` } }])),
    'worksheet.csv': moodleWorksheet(students),
    'policy.yaml': `timeZone: UTC\ndeadline: 2026-03-06 23:59\npenalty: { perDay: 10% }
students: { 4005: { submitted: 2026-03-07 10:00 }, 4007: { adjust: -2, reason: r }, 4008: { score: 41, reason: r } }\n`,
  });
  const run = (...args) => aval(args, { cwd, env: { COLUMNS: '300' } });
  const grade = (...args) =>
    run('grade', 'lab', 'friday.zip', ...args, '--roster=worksheet.csv', '--policy=policy.yaml', '--isolation=auto');
  const rowsOf = (path) => parse(readFileSync(join(cwd, path)), { columns: true, bom: true });
  const resultOf = (id) => published(join(cwd, 'reports/double')).submissions.find((each) => each.id === id);
  const upload = () => run('export', 'moodle', 'reports/double', 'worksheet.csv', '--out=upload.csv');

  expect((await grade()).stdout).toContain('30 students: 29 pending, 1 missing.');
  expect(resultOf('4003')).toMatchObject({
    status: 'pending',
    rawScore: null,
    score: null,
    parts: [
      { id: 'tests', points: 52.5, maxPoints: 70 },
      { id: 'names', kind: 'rubric', points: null, maxPoints: 10 },
      { id: 'design', kind: 'rubric', points: null, maxPoints: 20 },
    ],
  });

  // Each marker fills in a sheet. One saves it with semicolons, and leaves a criterion of 4002 unmarked.
  await run('export', 'marking', 'reports/double', '--markers=m1,m2', '--out=marks');
  const marksOf = (n) => ({ names: (n % 5) * 2.5, design: n % 2 ? 20 : n / 2 });
  const sheets = ['m1', 'm2'].map((marker) => rowsOf(`marks/${marker}.csv`));
  expect(sheets.map((rows) => rows.length)).toEqual([14, 14]);
  const [first, second] = sheets.map((rows) => rows.map((row) => ({ ...row, ...marksOf(row.id - 4000) })));
  second[0].design = '';
  const { files } = first[0];
  const place = { file: 'lab.py', line: 2, code: '# 1' };
  const reusable = [{ id: 'r', revision: 1, text: 'Say <why>', deduction: { criterion: 'design', points: 1.5 } }];
  writeFiles(cwd, {
    'marks/m1.csv': stringify(first, { header: true }),
    'marks/m2.csv': stringify(second, {
      header: true,
      delimiter: ';',
      cast: { number: (n) => `${n}`.replace('.', ',') },
    }),
    'marks/m3.json': markerFile(
      'm3',
      [{ id: '4001', comments: [{ id: 'c', reusable: 'r', place, files }] }],
      reusable,
      { suite: 'double' },
    ),
    'clash.csv': 'id,names\n4001,0\n',
  });
  expect((await run('export', 'marking', 'reports/double', '--markers=m1', '--out=marks')).stderr).toContain(
    'may hold marks',
  );
  expect(await grade('--marks=marks', '--marks=clash.csv')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/"names" of 4001: m1 gives 2.5 .* clash gives 0/),
  });

  // 4003 hands in again after being marked.
  const marked = await grade('saturday.zip', '--marks=marks');
  expect(marked.stdout).toContain('4 tests run');
  expect(marked.stderr).toContain('the files of 1 student (4003) changed after they were marked');
  expect((await grade('saturday.zip')).stderr).toContain('was graded with --marks');
  const early = await upload();
  expect(early.stdout).toContain('4002 (Student 002): pending: no mark yet for design');
  expect(early.stderr).toContain('the files of 4003 changed');
  const overSheet = await run('export', 'moodle', 'reports/double', 'worksheet.csv', '--out=marks/m1.csv');
  expect(overSheet.stderr).toContain('aval reads and never changes');
  await run('export', 'feedback', 'reports/double', '--for=moodle', '--out=feedback.zip');
  const pages = Object.keys(unzipSync(readFileSync(join(cwd, 'feedback.zip')))).join();
  expect(['_4001_', '_4002_'].map((id) => pages.includes(id))).toEqual([true, false]);

  await run('export', 'marking', 'reports/double', '--markers=late', '--out=marks');
  const late = rowsOf('marks/late.csv');
  expect(late).toMatchObject([
    { id: '4002', names: '5', design: '' },
    { id: '4003', names: '' },
  ]);
  writeFiles(cwd, {
    'marks/late.csv': stringify(
      [
        { ...late[0], design: 1 },
        { ...late[1], names: 10, design: 'Well divided', comment: 'Better' },
      ],
      { header: true },
    ),
  });
  expect((await upload()).stderr).toContain('late.csv changed after the last grading');
  const last = await grade('saturday.zip', '--marks=marks');
  expect(last.stdout).toMatch(/4003 .* names: 7.5 → 10/);
  expect((await upload()).stderr).toBe('');

  const special = { 1: 70 + 2.5 + 20 - 1.5, 3: 100, 5: 70 + 0 + 20 - 10, 7: 70 + 5 + 20 - 2, 8: 41 };
  const sumFor = (n) => special[n] ?? (n % 3 ? 70 : 52.5) + marksOf(n).names + marksOf(n).design;
  const uploaded = rowsOf('upload.csv');
  expect(uploaded.map((row) => row.Grade)).toEqual(
    students.map((_, at) => (at === 29 ? '' : sumFor(at + 1).toFixed(2))),
  );
  expect(uploaded[2]['Feedback comments']).toContain('(Well divided): 20.');
  expect(uploaded[2]['Feedback comments']).toContain('Better');

  const page = readFileSync(join(cwd, 'reports/double/feedback/4001.html'), 'utf8');
  expect(page).toMatch(/# 1\n<\/code><\/pre><aside[^>]*><p[^>]*>Say &lt;why>.*−1.5 in &lt;b>Design/);
  expect(page).not.toMatch(/<b>|m3|m1\b/);
  expect(existsSync(join(cwd, 'reports/double/marks'))).toBe(false);
});
