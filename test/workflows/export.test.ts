import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { JudgeError } from '../../src/core/messages/errors.js';
import { resultCompactor } from '../../src/core/model/compact-result.js';
import type { SubmissionResult } from '../../src/core/model/results.js';
import { resultsOf } from '../../src/core/score/score.js';
import { gradesCsv } from '../../src/report/grades-csv.js';
import { addGrading } from '../../src/store/gradings.js';
import { exportCanvas, exportGradebook, exportMoodle } from '../../src/workflows/export-grades.js';
import { aval } from '../support/aval.js';
import { canvasGradebook, downloadOf, makeClass, zipOf } from '../support/downloads.js';
import { folderWith } from '../support/folder.js';

function result(id: string, outcome: number | SubmissionResult['status'], more: Partial<SubmissionResult> = {}) {
  const [status, score] = typeof outcome === 'number' ? (['graded', outcome] as const) : [outcome, null];
  const parts = score === null ? [] : [{ id: 'tests', kind: 'tests', points: score, maxPoints: 10 }];
  return {
    id,
    status,
    isolation: null,
    parts,
    rawScore: score,
    adjustments: [],
    score,
    maxScore: 10,
    tests: [],
    ...more,
  };
}

function reportOf(submissions: SubmissionResult[], name = 'lab1') {
  const out = folderWith();
  addGrading(out, {
    at: '',
    suitePath: '',
    results: resultsOf({ name }, submissions.map(resultCompactor())),
    tests: [],
    records: [],
  });
  return out;
}

async function fill(
  exporter: typeof exportCanvas,
  submissions: SubmissionResult[],
  text: string | Buffer,
  options: { force?: boolean; column?: string; keepExisting?: boolean } = {},
) {
  const folder = folderWith({ 'in.csv': text });
  const out = join(folder, 'out.csv');
  const account = await exporter(reportOf(submissions), join(folder, 'in.csv'), { out, ...options });
  return { ...account, bytes: readFileSync(out), text: readFileSync(out, 'utf8'), said: account.notes.join('\n') };
}

describe('export moodle', () => {
  const HEAD = 'Identifier,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n';
  const worksheet = (...rows: string[]) => HEAD + rows.map((row) => `Participant ${row},-\n`).join('');

  it.for<[string, (text: string) => Buffer]>([
    ['UTF-8 with a BOM', (text) => Buffer.from(`\uFEFF${text}`)],
    ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16 BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('changes only the grade and the feedback, in %s', async ([, encode]) => {
    const sheet = (first: string, second: string, feedback = ['', '']) =>
      'Identificador;"Nome completo";Nota;"Nota máxima";"Última modificação (nota)";"Comentários de feedback"\r\n' +
      `Participante1;"Três; ""A""\nB";${first};100,00;"sexta, 6 mar 2026";${feedback[0]}\r\n\r\n` +
      `Participante2;=1+1;${second};100,00;-${feedback[1]}`;
    const submissions = [result('1', 7.5, { comment: 'É <b>;' }), result('2', 0)];
    const filled = await fill(exportMoodle, submissions, encode(sheet('', '""')));
    const feedback = [
      '"Testes: 7,5. Nota, de 10: 7,5. É &lt;b&gt;; (75,00 / 100)"',
      ';Testes: 0. Nota, de 10: 0. (0,00 / 100)',
    ];
    expect(filled.bytes).toEqual(encode(sheet('75,00', '"0,00"', feedback)));
    expect(filled.said).toMatch(/scaled from the suite's 10 points to 100.*separator semicolon/s);
  });

  it('gives no zero to those without a grade, and lists all that Moodle would skip', async () => {
    const submissions = [
      ...[result('1', 'missing'), result('2', 'excused'), result('3', 'needs-review')],
      ...[result('4', 5), result('5', 12), result('6', 9.99), result('7', 1)],
    ];
    const untouched = ['1,,1.00,Yes', '2,,1.00,Yes', '3,0.50,1.00,Yes', '4,,1.00,No', '9,,1.00,Yes'];
    const filled = await fill(exportMoodle, submissions, worksheet(...untouched, '5,,1.00,Yes', '6,0.10,1.00,Yes'));
    expect(filled.text).toBe(worksheet(...untouched, '5,1.00,1.00,Yes', '6,0.99,1.00,Yes'));
    expect(filled.skipped.map(({ id, reason }) => `${id} ${reason}`)).toEqual([
      '1 missing',
      '2 excused',
      '3 needs review; the grade stays 0.50',
      '4 locked in Moodle',
      '7 no row in this file',
    ]);
    expect(filled.unmatchedRows).toEqual([{ line: 6, id: '9' }]);
    expect(filled.said).toMatch(/range that the LMS takes: 5 \(1.2\).*replaced, for 6/s);
  });

  it("keeps a marker's grade and comment, if asked to", async () => {
    const sheet = (...cells: string[]) =>
      `Identifier,Last modified (grade),Grade,Feedback comments\n${cells.map((each, at) => `Participant ${at + 1},-,${each}\n`).join('')}`;
    const submissions = ['1', '2', '3'].map((id) => result(id, 5));
    const filled = await fill(exportMoodle, submissions, sheet('7.50,', ',See line 2', ','), { keepExisting: true });
    expect(filled.text).toBe(sheet('7.50,', '5.00,See line 2', '5.00,"Tests: 5. Grade, out of 10: 5."'));
    expect(filled).toMatchObject({ written: 2, skipped: [{ id: '1' }], said: expect.stringContaining('kept, for 2.') });
  });

  it('says what to tick when Moodle cannot read its own dates, and lists the zeros', async () => {
    const text =
      'Identificador,Nota,Última modificação (nota)\nParticipante1,,"segunda-feira, 14 set. 2026, 21:51"\nParticipante2,,-\n';
    const { said } = await fill(exportMoodle, [result('1', 5), result('2', 0)], text);
    expect(said).toMatch(/tick "Permitir a atualização dos registros.*: 1\.\n.*grade of 0.*check 2\.$/);
  });

  it('fills in a worksheet in another language by the order of its columns', async () => {
    const sheet = (grade: string, comment: string) =>
      `番号,氏名,電話,状態,評点,最大評点,変更,提出日時,テキスト,評定日時,コメント\n参加者1,学生,12,済,${grade},10.00,Yes,2026年 3月 6日 21:10,5,-,${comment}\n`;
    const filled = await fill(exportMoodle, [result('1', 5)], sheet('', ''));
    expect(filled.text).toBe(sheet('5.00', '"Tests: 5. Grade, out of 10: 5."'));
    expect(filled.said).toContain('grades go to "評点"');
  });

  it("gives no grade to a row that has the id but another person's name, unless forced", async () => {
    const sheet = 'Identifier,Full name,Grade,Last modified (grade)\nParticipant 1,Student A,,-\n';
    const submissions = [result('1', 5, { student: { name: 'Red' } })];
    const refused = await fill(exportMoodle, submissions, sheet);
    expect(refused).toMatchObject({ text: sheet, skipped: [{ id: '1', reason: expect.stringContaining('--force') }] });
    const forced = await fill(exportMoodle, submissions, sheet, { force: true });
    expect(forced).toMatchObject({ written: 1, said: expect.stringContaining('is "Student A" here') });
  });

  it('says again that it is not known whose work it is', async () => {
    const reason = { kind: 'uncertain-team', teams: ['Red_7'], groups: [] } as const;
    const submissions = [result('1', 'needs-review', { reason }), result('team 7', 'needs-review', { reason })];
    const { skipped } = await fill(exportMoodle, submissions, worksheet('1,,10,Yes', '7,,10,Yes'));
    const said = expect.stringMatching(/^needs review: no group in the roster fits "Red_7"/);
    expect(skipped.map(({ reason }) => reason)).toEqual([said, said]);
  });

  it('refuses when there are judge errors, unless forced', async () => {
    const [submissions, text] = [[result('1', 'judge-error'), result('2', 5)], worksheet('1,,10,Yes', '2,,10,Yes')];
    await expect(fill(exportMoodle, submissions, text)).rejects.toThrow(JudgeError);
    expect((await fill(exportMoodle, submissions, text, { force: true })).text).toBe(
      worksheet('1,,10,Yes', '2,5.00,10,Yes'),
    );
  });

  it.for([
    ['Last modified (grade)', 'Identifier,Grade\nParticipant 1,\n'],
    ['scale of words', 'Identifier,Grade,Scale,Last modified (grade)\nParticipant 1,,Good,-\n'],
    ['is a team', 'Identifier,Group,Grade,Last modified (grade)\nParticipant 1,Team 1,,-\n'],
    ['another assignment', 'Identifier,ID number,Grade,Last modified (grade)\nParticipant 2,0013,,-\n'],
    ['differs from that on line 2', worksheet('1,,10,Yes', '1,,100,Yes')],
    ['decimals or with thousands', worksheet('1,,1.000,Yes')],
  ])('refuses a worksheet: %s', async ([message, text = '']) => {
    const submissions = [result('1', 5, { student: { name: 'Team 1', key: '0013' } })];
    await expect(fill(exportMoodle, submissions, text)).rejects.toThrow(message);
  });

  it('never writes over the download', async () => {
    const path = join(folderWith({ 'in.csv': worksheet('1,,10,Yes') }), 'in.csv');
    await expect(exportMoodle(reportOf([result('1', 5)]), path, { out: path })).rejects.toThrow('never changes');
  });
});

describe('export canvas', () => {
  const gradebook = (a: string, b: string, title = 'Lab 1') =>
    `Student,ID,SIS User ID,Section,Quiz (11),${title} (12),Current Score\n,,,,Manual Posting,,\n` +
    `    Points Possible,,,,"5,00","20,00",(read only)\n"One, S",1,k1,A,3,${a},9\n"Two, S",2,k2,A,,${b},9\n"Three, S",3,k3,A,,EX,9\n`;
  const upload = (a: string, b: string) =>
    'Student,ID,SIS User ID,Section,Lab 1 (12)\n,,,,\nPoints Possible,,,,"20,00"\n' +
    `"One, S",1,k1,A,${a}\n"Two, S",2,k2,A,${b}\n"Three, S",3,k3,A,EX\n`;
  const submissions = [result('1', 7.25), result('2', 'excused'), result('3', 4)];

  it("fills the suite's column on its scale, and leaves excused students excused", async () => {
    expect((await fill(exportCanvas, submissions, gradebook('', ''))).text).toBe(upload('"14,50"', 'EX'));
  });

  it('keeps a grade that is there, if asked to', async () => {
    const { text, skipped } = await fill(exportCanvas, submissions, gradebook('-1', ''), { keepExisting: true });
    expect(text).toBe(upload('-1', 'EX'));
    expect(skipped[0]?.reason).toBe("already graded; the grade stays -1, and aval's is 14,50");
  });

  it('leaves out a column that was added among those that name the student', async () => {
    const text = 'Student;ID;Group;Section;Notes;Lab 1 (12)\n=1+1;1;Red;A;x;\n';
    expect((await fill(exportCanvas, submissions.slice(0, 1), text)).text).toBe(
      "Student;ID;Section;Lab 1 (12)\n'=1+1;1;A;7,25\n",
    );
  });

  it("restores the order and the spelling of Canvas's own columns", async () => {
    const { text } = await fill(exportCanvas, submissions.slice(0, 1), 'Lab 1 (12),SECTION,id,student\n,A,1,One\n');
    expect(text).toBe('Student,ID,Section,Lab 1 (12)\nOne,1,A,7.25\n');
  });

  it.for<[number | 'excused' | 'needs-review', boolean]>([
    [4, true],
    ['needs-review', true],
    [5, false],
    ['excused', false],
  ])("says when Canvas would give one member's grade to another: 5 and %s", async ([other, isSaid]) => {
    const team = { id: '9', name: 'Red' };
    const { said } = await fill(
      exportCanvas,
      [result('1', 5, { team }), result('2', other, { team })],
      gradebook('', ''),
    );
    expect(/different grades: Red\..*individually/.test(said)).toBe(isSaid);
  });

  it('asks which column', async () => {
    const text = gradebook('', '', 'Other');
    await expect(fill(exportCanvas, submissions, text)).rejects.toThrow(/--column:\n {2}Quiz \(11\)\n {2}Other \(12\)/);
    for (const column of ['other', '12', 'Other (12)'])
      expect((await fill(exportCanvas, submissions, text, { column })).written).toBe(2);
  });

  it('matches by key when the work came from elsewhere', async () => {
    const clone = result('octo', 10, { student: { key: 'k2' } });
    expect((await fill(exportCanvas, [clone], gradebook('', ''))).text).toBe(upload('', '"20,00"'));
  });
});

describe('export gradebook', () => {
  const keyed = (from: number, ...outcomes: (number | SubmissionResult['status'])[]) =>
    outcomes.map((outcome, at) =>
      result(String(from + at), outcome, { student: { key: `0${at}`, name: at ? '' : '=1+1' } }),
    );

  it('joins reports by key, applies the weights, and notes each grade that counts as 0', async () => {
    const out = join(folderWith(), 'term.csv');
    const reports = [
      { report: reportOf(keyed(10, 10, 'missing', 'excused', 'needs-review')), weight: 1 },
      { report: reportOf(keyed(20, 6, 8, 5, 5), 'lab2'), weight: 3 },
    ];
    expect((await exportGradebook(reports, { out })).skipped).toMatchObject([{ id: '03' }]);
    expect(readFileSync(out, 'utf8').split('\n').slice(1)).toEqual([
      "00,'=1+1,,10,6,70,",
      '01,,,missing,8,60,counted as 0: lab1',
      '02,,,excused,5,50,',
      '03,,,needs review,5,,no grade yet for lab1',
      '',
    ]);
  });

  it('refuses reports that share no student', async () => {
    const reports = ['1', '2'].map((id) => ({ report: reportOf([result(id, 5)]), weight: 1 }));
    await expect(exportGradebook(reports, { out: join(folderWith(), 'term.csv') })).rejects.toThrow('--roster');
  });
});

it('puts name, section and key in grades.csv, as text', () => {
  const student = { name: '=1+1', section: 'A;=2', key: '0013' };
  const csv = gradesCsv(resultsOf({ name: 'lab' }, [result('1', 5, { student })]));
  expect(csv).toMatch(/^\uFEFFid,name,section,key,status,.*\n1,'=1\+1,"A;=2",0013,graded,5,/);
});

it('goes from a Canvas download to its gradebook and to clean sources', async () => {
  const mess = (n: number) => (['with-report', 'resubmitted', 'no-program'] as const)[n - 1];
  const students = makeClass({ size: 3, entry: 'lab.py', source: (n) => `print(${n})\n`, mess });
  const cwd = folderWith({
    'lab/suite.yaml': 'entry: lab.py\nprovide: [given.py]\ntests:\n  - { input: "", output: "1" }\n',
    'lab/given.py': '',
    'download.zip': zipOf(downloadOf('canvas', students)),
    'gradescope.zip': zipOf(downloadOf('gradescope', students)),
    'canvas.csv': canvasGradebook(students),
  });
  const run = (line: string) => aval(line.split(' '), { cwd });
  expect(await run('grade lab download.zip --isolation none --out r')).toMatchObject({ exitCode: 0 });
  const [canvas, sources, other] = await Promise.all([
    run('export canvas r canvas.csv --out up.csv'),
    run('export sources r --out code --json'),
    run('grade lab gradescope.zip --dry-run'),
  ]);
  expect(other.stdout).toContain('3 students (Gradescope)');
  expect(canvas.stdout).toMatch(/up.csv holds the grades of 2 students.*4003: needs review/s);
  expect(readFileSync(join(cwd, 'up.csv'), 'utf8')).toBe(
    'Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (3456)\nPoints Possible,,,,,10.00\n' +
      'Student 001,4001,0001,s0001,A,10.00\nStudent 002,4002,0002,s0002,B,0.00\nStudent 003,4003,0003,s0003,A,\n',
  );
  expect(JSON.parse(sources.stdout)).toMatchObject({ written: 2, skipped: [{ id: '4003' }] });
  expect(['4001', '4002'].map((id) => readdirSync(join(cwd, 'code', id)))).toEqual([['lab.py'], ['lab.py']]);
  expect(existsSync(join(cwd, 'code', '4003'))).toBe(false);
});
