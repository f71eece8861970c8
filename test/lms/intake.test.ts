import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Chalk } from 'chalk';
import { zipSync } from 'fflate';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LANGUAGES } from '../../src/core/languages/table.js';
import { sayReason } from '../../src/core/messages/reasons.js';
import type { UploadRules } from '../../src/core/model/suite.js';
import { toText } from '../../src/core/text/bytes.js';
import { chooseProgram } from '../../src/core/upload/choose-program.js';
import { type IntakeOptions, openIntake } from '../../src/lms/intake.js';
import { SUPPORT } from '../../src/node/files/package.js';
import { renderIntake } from '../../src/report/terminal/intake.js';
import { downloadOf, makeClass, moodleWorksheet, rosterOf, zipOf } from '../support/downloads.js';
import { folderWith } from '../support/folder.js';

type Files = Record<string, string | Uint8Array>;

const SUITE: UploadRules = { languages: LANGUAGES, entry: 'lab.py', provide: [], starter: [] };
const file = (path: string, text: string) => ({ path, content: Buffer.from(text) });
const DRIVEN = {
  ...SUITE,
  entry: 'driver.py',
  provide: [file('driver.py', 'import lab')],
  starter: [file('lab.py', 'pass')],
};

async function open(sources: string[], options: IntakeOptions = {}, suite = SUITE) {
  const intake = await openIntake(sources, suite, options);
  onTestFinished(intake.close);
  const seen: Record<string, { state: string; files?: Record<string, string>; entry?: string; said: string }> = {};
  const programs = [];
  for (const each of intake.submissions) {
    const program = 'read' in each ? (await chooseProgram(SUPPORT, suite, await each.read())).program : undefined;
    const files = program && Object.fromEntries(program.files.map(({ path, content }) => [path, toText(content)]));
    const said = 'reason' in each ? sayReason(each.reason, each.id) : 'repairs' in each ? each.repairs.join('; ') : '';
    seen[each.id] = { state: each.state, files, entry: program?.entry, said };
    programs.push(program);
  }
  return { ...intake, seen, programs };
}

const zipped = (files: Files, name = 'download.zip') => join(folderWith({ [name]: zipOf(files) }), name);
const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

async function one(files: Files, suite = SUITE, entry?: string) {
  const useFiles = new Map(entry ? [['s1', { entry }]] : []);
  return (await open([folderWith(under('s1', files))], { useFiles }, suite)).seen.s1;
}

describe('a download', () => {
  const students = makeClass({ size: 24, entry: 'lab.py', source: (n) => `print(${n})\n` });

  it.for(['moodle', 'canvas', 'blackboard', 'gradescope'] as const)('from %s, zipped or unpacked', async (lms) => {
    const roster = join(folderWith({ 'roster.csv': rosterOf(students) }), 'roster.csv');
    const files = { ...downloadOf(lms, students), 'README.md': '' };
    const intake = await open([zipped(files)], { roster });
    expect(intake.layouts.join().toLowerCase()).toBe(lms);
    expect(intake.warnings).toEqual([]);
    expect(intake.unmatched).toEqual([expect.stringMatching(/README\.md$/)]);
    expect(intake.submissions).toMatchObject(
      students.map(({ id, state, name, section, key }) => ({ id, state, student: { name, section, key } })),
    );
    for (const { id, source, state } of students) {
      expect(intake.seen[id]?.files?.['lab.py']).toBe(state.startsWith('re') ? source : undefined);
    }
    const time = students[0]?.submittedAt;
    const times = { moodle: undefined, canvas: undefined, blackboard: time, gradescope: `${time}Z` };
    expect(intake.submissions[0]?.submittedAt).toBe(times[lms]);
    expect((await open([folderWith(under('wrapper', files))], { roster })).programs).toEqual(intake.programs);
  });

  it("reads Moodle's older names, and uses the id when names are the same", async () => {
    const { seen } = await open([
      zipped({
        'Same Name_1_assignsubmission_file_/lab.py': 'a',
        'Same Name_2_assignsubmission_file_lab.py': 'b',
        'Same Name_2_assignsubmission_file_._lab.py': '\0',
        'Participante_3_assignsubmission_onlinetext/onlinetext.html': 'c',
      }),
    ]);
    expect(seen).toMatchObject({
      1: { files: { 'lab.py': 'a' } },
      2: { state: 'ready' },
      3: { state: 'needs-review' },
    });
  });

  it("reads Canvas's late mark, anonymous names and text entries", async () => {
    const intake = await open([
      zipped({ 'três_LATE_51_9981_lab_1_2000_x.py': 'a', 'anon_aB3x9_9982_lab.py': 'b', 'two_53_text.html': '' }),
    ]);
    expect(intake.submissions).toMatchObject([
      { id: '51', markedLate: true, repairs: ['renamed lab_1_2000_x.py to lab.py'] },
      { id: '53', state: 'needs-review' },
      { id: 'aB3x9', markedLate: false, state: 'ready' },
    ]);
  });

  it('takes one whole Blackboard attempt, the latest, and keeps underscores in a username', async () => {
    const [early, late] = ['Lab_1_a_b_attempt_2026-03-01-10-00-00', 'Lab_1_a_b_attempt_2026-03-02-09-00-00'];
    const files = {
      [`${early}_lab.py`]: 'old',
      [`${early}_old.py`]: '',
      [`${late}_lab.py`]: 'new',
      [`${late}_new.py`]: '',
    };
    const { seen } = await open([zipped({ ...files, [`${late}.txt`]: 'Nome: Aluna Exemplo (a_b)\r\n' })]);
    expect(seen.a_b?.files).toEqual({ 'lab.py': 'new', 'new.py': '' });
    expect(seen.a_b?.said).toBe(
      'took the attempt of 2026-03-02 09:00:00, the latest, over the attempt of 2026-03-01 10:00:00',
    );
  });

  it("gives a Gradescope group's work to each member", async () => {
    const metadata = `submission_1:\n  :submitters:\n  - :sid: 0013\n  - :sid:\n    :email: b@example.edu\n  :created_at: 2026-03-06 23:10:05.1 -03:00\nsubmission_2:\n  :submitters:\n`;
    const files = { 'submission_1/lab.py': 'a', 'submission_2/lab.py': 'b', 'submission_metadata.yml': metadata };
    expect((await open([zipped(files)])).submissions).toMatchObject([
      { id: '0013', submittedAt: '2026-03-06T23:10:05-03:00' },
      { id: 'b@example.edu' },
      { id: 'submission_2' },
    ]);
  });

  it('takes the assignment off the names of git clones', async () => {
    const folder = folderWith({ 'lab-1-ab/.git/HEAD': '', 'lab-1-ab/lab.py': 'a', 'lab-1-c-d/.git/HEAD': '' });
    expect((await open([folder])).seen).toMatchObject({ ab: { state: 'ready' }, 'c-d': { state: 'needs-review' } });
  });

  it("follows the user's pattern", async () => {
    const flat = folderWith({ '01_Student One_lab.py': 'import my_lib', '01_Student One_my_lib.py': '', 'x.py': '' });
    const intake = await open([flat], { pattern: '{id}_{name}_{file}' });
    expect(intake.submissions).toMatchObject([{ id: '01', student: { name: 'Student One' }, state: 'ready' }]);
    expect(intake.unmatched).toEqual([join(flat, 'x.py')]);
    const mixed = folderWith({
      'lab (ra1).py': 'a',
      'lab (ra2)/lab.py': 'b',
      'lab (ra3).zip': zipOf({ 'lab.py': 'c' }),
    });
    expect((await open([mixed], { pattern: '* (ra{id})' })).seen).toMatchObject({
      1: { state: 'ready', files: { 'lab.py': 'a' } },
      2: { state: 'ready', files: { 'lab.py': 'b' } },
      3: { state: 'ready', files: { 'lab.py': 'c' } },
    });
    const wrapped = zipped(under('lab_1_all', { '01_A_lab.py': '', '02_B_lab.py': '' }));
    expect(Object.keys((await open([wrapped], { pattern: '{id}_{name}_{file}' })).seen)).toEqual(['01', '02']);
    await expect(open([flat], { pattern: '{name}_{file}' })).rejects.toThrow('has no {id}');
    await expect(open([flat], { pattern: '{id}--{file}' })).rejects.toThrow('match nobody');
  });

  it('takes the later source, and says so only if the work differs', async () => {
    const friday = folderWith({ 's1/lab.py': 'old', 's1/old.py': '', 's2.py': 'same', 's3.py': 'good' });
    const saturday = folderWith({ 's1.py': 'new', 's2.py': 'same', 's3.zip': 'broken' });
    const { seen } = await open([friday, saturday]);
    expect(seen.s1).toMatchObject({ state: 'repaired', said: expect.stringContaining('the source named last') });
    expect(seen.s1?.files).toEqual({ 'lab.py': 'new' });
    expect([seen.s2?.state, seen.s3?.state]).toEqual(['ready', 'needs-review']);
  });
});

describe('a plain folder', () => {
  const files = {
    's1.py': 'a',
    's2/lab.py': 'b',
    's3.zip': zipOf({ 'x/lab.py': 'c' }),
    's4.rar': '',
    'roster.csv': '',
  };

  it('has one entry for each student, also as a zip or as single files', async () => {
    const folder = folderWith(files);
    const { seen, unmatched, programs } = await open([folder]);
    expect(Object.values(seen).map(({ state }) => state)).toEqual(['ready', 'ready', 'ready', 'needs-review']);
    expect(seen.s1?.files).toEqual({ 'lab.py': 'a' });
    expect(unmatched).toEqual([join(folder, 'roster.csv')]);
    expect((await open([zipped(under('class', files))])).programs).toEqual(programs);
    const singles = await open([join(folder, 's1.py'), join(folder, 's3.zip')]);
    expect(Object.keys(singles.seen)).toEqual(['s1', 's3']);
    expect(singles.warnings).toEqual([expect.stringContaining('s3.zip is taken as the work of one student')]);
  });

  it('does not choose between two entries of one id, until the policy does', async () => {
    const folder = folderWith({ 's1.py': 'a', 's1/lab.py': 'b' });
    expect((await open([folder])).seen.s1?.said).toContain('several submissions have this id');
    const useFiles = new Map([['s1', { entry: 's1.py' }]]);
    expect((await open([folder], { useFiles })).seen.s1?.files).toEqual({ 'lab.py': 'a' });
  });

  it.skipIf(process.platform === 'win32')('keeps executable bits, and follows no link', async () => {
    const folder = folderWith({ 's1/lab.py': '', 's1/run.sh': '', 's2/lab.py': '' });
    chmodSync(join(folder, 's1/run.sh'), 0o755);
    symlinkSync('../s1/lab.py', join(folder, 's2/other.py'));
    symlinkSync('s1/lab.py', join(folder, 's3.py'));
    mkdirSync(join(folder, 's4'));
    const { seen, programs } = await open([folder]);
    expect(programs[0]?.files.map(({ executable }) => executable)).toEqual([undefined, true]);
    expect([seen.s2?.said, seen.s3?.said]).toEqual(Array(2).fill(expect.stringContaining('symbolic link')));
    expect(seen.s4?.said).toContain('no files');
  });
});

describe('an upload', () => {
  const java = { ...SUITE, entry: 'Main.java' };

  it.for<[string, Files, Files, UploadRules?]>([
    ['a resubmitted class', { 'Main-1.java': 'a' }, { 'Main.java': 'a' }, java],
    ['a resubmitted module', { 'lab-2.py': 'import aux', 'aux-1.py': 'b' }, { 'lab.py': 'import aux', 'aux.py': 'b' }],
    ["Notepad's extension", { 'lab.py.txt': 'a' }, { 'lab.py': 'a' }],
    ['a copy', { 'lab.py': 'a\n', 'lab (1).py': 'a\r\n' }, { 'lab.py': 'a\n' }],
    ['a zip of the same file', { 'lab.py': 'a', 'x.zip': zipOf({ 'x/lab.py': 'a' }) }, { 'lab.py': 'a' }],
    [
      'work beside the starter',
      { 'lab.py': 'pass', 'lab (1).py': 'a' },
      { 'lab.py': 'a', 'driver.py': 'import lab' },
      DRIVEN,
    ],
    ['a module for a driver', { 'mine.py': 'a' }, { 'lab.py': 'a', 'driver.py': 'import lab' }, DRIVEN],
  ])('is repaired: %s', async ([, files, expected, suite]) => {
    const seen = await one(files, suite);
    expect([seen?.state, seen?.files]).toEqual(['repaired', expected]);
  });

  const link = zipSync({ 'lab.py': [Buffer.from('other.py'), { os: 3, attrs: (0o120777 << 16) >>> 0 }] });
  const nested = [1, 2, 3].reduce((zip) => zipOf({ 'a.zip': zip }), zipOf({ 'lab.py': '' }));
  const understated = Buffer.from(zipOf({ 'lab.py': ' '.repeat(100_000) }));
  understated.writeUInt32LE(10, understated.indexOf('PK\x01\x02') + 24);
  const many = Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`${n}.py`, '']));
  const half = zipOf({ data: Buffer.alloc(17 << 20) });

  it.for<[string, Files, UploadRules?]>([
    ['cannot tell which file to run: lab (1).py, lab.py', { 'lab.py': 'a', 'lab (1).py': 'b' }],
    ['cannot tell which file to run: lab.py, v2/lab.py', { 'lab.py': 'a', 'v2/lab.py': 'b' }],
    ['cannot tell which file to run: lab.py, x.zip/lab.py', { 'lab.py': 'a', 'x.zip': zipOf({ 'lab.py': 'b' }) }],
    ['cannot tell which file to run: a.py, b.py', { 'a.py': 'a', 'b.py': 'b' }, DRIVEN],
    ['lab.py is the untouched starter', { 'lab.py': 'pass', 'mine.py': 'b' }, DRIVEN],
    [
      'cannot tell which file to run: lab-1 (1).py',
      { 'lab-1.py': 'a', 'lab-1 (1).py': 'b' },
      { ...SUITE, entry: 'lab-1.py' },
    ],
    ['files that the suite replaces', { 'driver.py': 'a' }, DRIVEN],
    ['Handed in: lab.pdf', { 'lab.pdf': '' }],
    ['outside', { 'x.zip': zipOf({ '../lab.py': '' }) }],
    ['link', { 'x.zip': link }],
    ['declare', { 'x.zip': understated }],
    ['limit of 3 zips', { 'x.zip': nested }],
    ['limit of 2000 files', { 'x.zip': zipOf(many) }],
    ['limit of 32 MB', { 'x.zip': half, 'y.zip': half }],
  ])('goes to review: %s', async ([reason, files, suite]) => {
    expect(await one(files, suite)).toMatchObject({ state: 'needs-review', said: expect.stringContaining(reason) });
  });

  it('runs the file that the policy names, with the files beside it', async () => {
    const files = { 'v1/lab.py': 'a', 'v1/aux.py': 'old', 'v2/lab.py': 'b', 'v2/aux.py': 'new' };
    expect((await one(files, SUITE, 'v2/lab.py'))?.files).toEqual({ 'lab.py': 'b', 'aux.py': 'new' });
    expect((await one({ 'lab.py': 'a', 'lab (1).py': 'b' }, SUITE, 'lab (1).py'))?.files).toEqual({ 'lab.py': 'b' });
    expect((await one({ 'lab.py': 'a', 'b.js': 'b' }, SUITE, 'b.js'))?.entry).toBe('b.js');
    expect((await one(files, SUITE, 'lab.py'))?.said).toContain('the policy names lab.py');
  });

  it("is replaced by a corrected copy, which keeps the attempt's time", async () => {
    const path = join(folderWith({ 'corrected.py': 'b' }), 'corrected.py');
    const download = zipped({ 'Lab_s1_attempt_2026-03-01-10-00-00_lab.pdf': '' });
    const intake = await open([download], { useFiles: new Map([['s1', { path }]]) });
    expect([intake.seen.s1?.files, intake.submissions[0]?.submittedAt]).toEqual([
      { 'lab.py': 'b' },
      '2026-03-01T10:00:00',
    ]);
  });
});

describe('a roster', () => {
  async function joined(text: string | Buffer, files: Files = { '0013.py': '', '0014.py': '', '0015.py': '' }) {
    const roster = join(folderWith({ 'r.csv': text }), 'r.csv');
    const { submissions, warnings } = await open([folderWith(files)], { roster });
    return {
      people: submissions.map(({ id, state, student }) => ({ id, state, ...student })),
      warnings: warnings.join('\n'),
    };
  }
  const clean = 'RA,Nome,Turma\n0013,Aluna Três,A\n0014,=1+1,A\n0015,Aluno 15,B\n0016,Aluno 16,B\n';

  it.for<[string, string | Buffer]>([
    ['clean', clean],
    ['with a BOM and semicolons', `\uFEFFsep=;\r\n${clean.replaceAll(',', ';').replaceAll('\n', '\r\n')}`],
    ['in UTF-16 with tabs', Buffer.from(`\uFEFF${clean.replaceAll(',', '\t')}`, 'utf16le')],
    ['in Windows-1252', Buffer.from(clean, 'latin1')],
    ['with a title, empty rows and a total', `Turma,2026\n\n${clean.replace('B\n', 'B\n,,\n')}Total: 4,,\n`],
    ['with spaces, and ids kept as text', clean.replaceAll(',', ' , ').replace(/00\d\d/g, '="$&"')],
  ])('is read %s', async ([, text]) => {
    expect((await joined(text)).people).toEqual([
      { id: '0013', state: 'ready', name: 'Aluna Três', section: 'A', key: '0013' },
      { id: '0014', state: 'ready', name: '=1+1', section: 'A', key: '0014' },
      { id: '0015', state: 'ready', name: 'Aluno 15', section: 'B', key: '0015' },
      { id: '0016', state: 'missing', name: 'Aluno 16', section: 'B', key: '0016' },
    ]);
  });

  it('warns of unlisted students and lost zeros, and finds who handed in only a PDF', async () => {
    const { people, warnings } = await joined('id\n13\n16\n', { '0013.py': '', '0014.py': '', '16.pdf': '' });
    expect(people.map(({ id, state }) => `${id} ${state}`)).toEqual(['0013 ready', '0014 ready', '16 needs-review']);
    expect(warnings).toMatch(/13 for 0013.*\nnot on the roster, and graded all the same: 0014/);
  });

  it.for([
    ['no header row', '0013,A\n0014,B\n'],
    ['no column holds', 'id,name\n1,A\n2,B\n'],
    ['"id" and "RA" both hold', 'id,RA\n0013,0014\n0014,0013\n'],
    ['r.csv:3: 0013 is the id of two different rows', 'id,name\n0013,A\n0013,B\n'],
    ['r.csv:3: a spreadsheet has rounded', 'id,name\n0013,A\n1.23E+11,B\n'],
    ['r.csv:2: this row has more cells', 'id,name\n0013,A, B\n'],
    ['r.csv:2: a quote is opened', 'id,name\n0013,"A\n0014,B\n'],
  ])('is refused: %s', async ([message, text = '']) => {
    await expect(joined(text)).rejects.toThrow(message);
  });

  it("may be Moodle's worksheet, which also tells who is in a team", async () => {
    const students = makeClass({ size: 2, entry: 'lab.py', source: () => '' });
    expect((await joined(moodleWorksheet(students), downloadOf('moodle', students.slice(1)))).people).toEqual([
      { id: '4001', state: 'missing', name: 'Student 001', key: '0001' },
      { id: '4002', state: 'ready', name: 'Student 002', key: '0002' },
    ]);
    const teams = 'Identificador,Grupo\nParticipante1,Team 1\nParticipante2,Team 1\nParticipante3,Team 2\n';
    const { people } = await joined(teams, { 'Team 1_3_assignsubmission_file/lab.py': '' });
    expect(people.map(({ state }) => state)).toEqual(['ready', 'ready', 'missing']);
  });
});

it('reports on every student, in one line if there are no problems', async () => {
  const screen = { locale: 'en', paint: new Chalk({ level: 0 }), width: 100 } as const;
  expect(renderIntake(screen, await open([folderWith({ 's1.py': '' })]))).toEqual([
    '1 student (one entry a student): 1 ready.',
  ]);
  const folder = folderWith({
    's1/LAB.PY': '',
    's2/a.py': 'a',
    's2/b.py': 'b',
    'r.csv': 'id,name\ns1,\ns2,\ns3,\x1b[2J\n',
  });
  const text = renderIntake(screen, await open([folder], { roster: join(folder, 'r.csv') })).join('\n');
  expect(text).toMatch(
    /1 repaired, 1 to review, 1 missing.*s1: renamed LAB.PY to lab.py.*s2: cannot tell.*s3.*r\.csv/s,
  );
  expect(text).not.toContain('\x1b');
});
