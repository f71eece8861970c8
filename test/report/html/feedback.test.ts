import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { studyClass } from '../../../src/insights/study-class.js';
import { renderMistakes } from '../../../src/report/terminal/mistakes.js';
import { readSubmission } from '../../../src/store/gradings.js';
import { exportFeedback } from '../../../src/workflows/export-feedback.js';
import { exportMoodle } from '../../../src/workflows/export-grades.js';
import { grade } from '../../../src/workflows/grade.js';
import { aval } from '../../support/aval.js';
import { folderWith, writeFiles } from '../../support/folder.js';
import { fixture } from '../../support/judge.js';
import { screenIn } from '../../support/screen.js';
import { gradeSampleClass, NOTHING_RUN, pageOf, publishGrading, textOf, withResults } from './sample-class.js';

let sample: Awaited<ReturnType<typeof gradeSampleClass>>;
beforeAll(async () => {
  sample = await gradeSampleClass();
});
afterAll(() => sample.remove());

describe('shared mistakes', () => {
  test('students are grouped, and a group is named after the wrong solution that behaves the same', () => {
    const { mistakes } = studyClass(sample.out, sample.grading);
    expect(mistakes.map(({ symptom, solutions, ids }) => [symptom, solutions, ids])).toEqual([
      ['The same wrong output on 1 test', [], ['right', 'right-too', 'unsigned-1', 'unsigned-2']],
      ['The same wrong output on 2 tests', ['wrong-answer/drops-the-sign.py'], ['unsigned-1', 'unsigned-2']],
    ]);
  });

  test('the terminal lists the groups, and a test on which most programs give the same wrong answer', () => {
    const lines = renderMistakes(screenIn(), studyClass(sample.out, sample.grading));
    expect(lines.slice(-6)).toEqual([
      '  2 students: like the solution drops-the-sign',
      '    unsigned-1 on negative: line 1: expected "3", got "7"',
      '',
      'Suspect tests',
      '  mistaken: 4 of 7 programs agree on another answer',
      '    line 1: expected "5", got "4"',
    ]);
  });
});

describe("a student's page", () => {
  const CANARIES = ['70000000', 'canary-name', 'canary-hint'];

  test('contains nothing from a hidden test, a classmate or a solution of the suite', () => {
    const ids = sample.grading.results.submissions.map(({ id }) => id);
    for (const id of ids) {
      const page = pageOf(sample.out, id);
      for (const canary of [...CANARIES, 'drops-the-sign', '<script']) expect(page, id).not.toContain(canary);
      expect(page.includes('canary-classmate'), id).toBe(id === 'right');
      for (const other of ['echoes', 'unsigned-1', 'right-too']) expect(page.includes(other), id).toBe(id === other);
    }
  });

  test('shows hidden tests with --reveal, and is in Portuguese with --locale', async () => {
    const out = folderWith();
    const flags = ['--out', out, '--isolation=auto', '--reveal', '--locale=pt-BR'];
    expect((await aval(['grade', fixture('report'), fixture('report/class/echoes.py'), ...flags])).exitCode).toBe(0);
    for (const text of [...CANARIES, 'O programa parou na linha 6', 'Nota, de 10 0'])
      expect(textOf(out, 'echoes')).toContain(text);
  });

  test('gives the grade, its arithmetic, the diagnosis, the points of each test and the files', () => {
    const text = textOf(sample.out, 'unsigned-1');
    for (const part of [
      '2.5 out of 10',
      'Tests 2.5 Grade, out of 10 2.5',
      'expected "3", got "7"',
      'unsigned-1.py 55 B',
    ])
      expect(text).toContain(part);
    expect(text).toMatch(/small ✓ accepted \d+ ms 2.5 \/ 2.5 .* hidden-1 ✗ wrong answer 0 \/ 5 /);
  });

  test('explains why there is no grade, without the reason that is meant for the staff', () => {
    const statuses = ['missing', 'excused', 'needs-review', 'judge-error'] as const;
    const reason = { kind: 'message', text: 'canary' } as const;
    const out = sample.publishAs(
      withResults(sample.grading, () =>
        statuses.map((status) => ({ ...NOTHING_RUN, id: status, status, reason, comment: 'See me.' })),
      ),
    );
    expect(textOf(out, 'missing')).toContain('No submission was received');
    expect(textOf(out, 'excused')).toContain('You are excused');
    expect(textOf(out, 'needs-review')).toContain('need to look at this submission. There is no grade yet.');
    expect(textOf(out, 'judge-error')).toContain('no fault of your program');
    for (const status of statuses) expect(textOf(out, status).match(/canary|See me/g)).toEqual(['See me']);
  });

  test('shows an input that --hunt found, unless the program has full marks', () => {
    const result = sample.grading.results.submissions.find(({ id }) => id === 'unsigned-1') ?? expect.unreachable();
    const failure = readSubmission(sample.out, sample.grading, result).grade.tests[1] ?? expect.unreachable();
    const hunted = { ...failure, preview: { input: { text: '0 -77\n', cut: false, lines: 1 } } };
    const counterexamples = [
      { id: 'unsigned-1', test: hunted, despiteFullMarks: false },
      { id: 'right', test: hunted, despiteFullMarks: true },
    ];
    const out = sample.publishAs({ ...sample.grading, counterexamples });
    expect(textOf(out, 'unsigned-1')).toContain('A smallest input on which your program fails input 0 -77');
    for (const id of ['right', 'unsigned-2']) expect(textOf(out, id)).not.toContain('0 -77');
  });
});

describe('publishing', () => {
  test('writes only the pages that change, restores lost ones, and removes those of students who are gone', () => {
    const out = sample.publishAs(sample.grading);
    const inode = (id: string) => statSync(join(out, 'feedback', `${id}.html`)).ino;
    const before = inode('echoes');
    writeFiles(out, { 'feedback/notes.html': 'mine' });
    rmSync(join(out, 'feedback/markup.html'));
    const changed = withResults(sample.grading, (all) =>
      all
        .filter(({ id }) => id !== 'right-too')
        .map((each) => (each.id === 'right' ? { ...each, comment: 'Neat.' } : each)),
    );
    publishGrading(out, changed);
    expect(inode('echoes')).toBe(before);
    expect(textOf(out, 'right')).toContain('Neat.');
    expect(['markup', 'notes', 'right-too'].map((id) => existsSync(join(out, `feedback/${id}.html`)))).toEqual([
      true,
      true,
      false,
    ]);
    expect(readdirSync(join(out, 'evidence'))).toHaveLength(6);

    publishGrading(out, { ...sample.grading, feedback: { reveal: true } });
    publishGrading(out, sample.grading);
    for (const id of ['right', 'right-too', 'echoes']) expect(pageOf(out, id)).toBe(pageOf(sample.out, id));
  });

  test('any id gets a safe file of its own', () => {
    const ids = [
      'ra123',
      'Ana',
      'ana',
      '../up',
      'a/b',
      'a_b',
      'CON',
      'nul.x',
      'João',
      'Joa\u0303o',
      '.',
      '',
      'x'.repeat(300),
      '李',
    ];
    const out = sample.publishAs(
      withResults(sample.grading, () => ids.map((id) => ({ ...NOTHING_RUN, id, status: 'missing' }))),
    );
    const names = readdirSync(join(out, 'feedback'));
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(ids.length);
    expect(names.filter((name) => !/^[\w-]{1,60}~[0-9a-f]{12}\.html$/.test(name))).toEqual(['a_b.html', 'ra123.html']);
  });
});

describe('export feedback', () => {
  const unzip = (path: string) =>
    Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, strFromU8(bytes)]);

  test('packs each page under the name that Moodle or Canvas expects', async () => {
    const source = readFileSync(fixture('report/class/right.py'));
    const download = ['exemplo_LATE_5012_99871_lab_1_2.py', 'anon_x7Kq2_99872_lab.py', 'outra_77_text.html'];
    const folder = folderWith({
      'class/5012.py': source,
      'class/77.py': source,
      'class/x7Kq2.py': source,
      'download.zip': zipSync(Object.fromEntries(download.map((name) => [name, source]))),
    });
    const [report, out, like] = [join(folder, 'report'), join(folder, 'feedback.zip'), join(folder, 'download.zip')];
    await grade(fixture('report'), [join(folder, 'class')], { out: report, isolation: 'auto' });

    await expect(exportFeedback(report, { for: 'moodle', out })).rejects.toThrow("may not be Moodle's participant ids");
    const { stdout } = await aval(['export', 'feedback', report, '--for', 'moodle', '--out', out, '--force']);
    expect(stdout).toMatch(/x7Kq2.*not a Moodle participant id/);
    expect(unzip(out)).toEqual(
      ['5012', '77'].map((id) => [`Participant_${id}_assignsubmission_file_/feedback.html`, pageOf(report, id)]),
    );

    const { skipped } = await exportFeedback(report, { for: 'canvas', out, like });
    expect(skipped).toEqual([{ id: '77', reason: 'no file in the download' }]);
    expect(unzip(out)).toEqual([
      ['exemplo_5012_99871_feedback.html', pageOf(report, '5012')],
      ['anon_x7Kq2_99872_feedback.html', pageOf(report, 'x7Kq2')],
    ]);
    await expect(exportFeedback(report, { for: 'canvas', out: like, like })).rejects.toThrow('never changes');
  });

  test("takes no other kind of id for a participant's number, when the students' keys are in other rows", async () => {
    const source = readFileSync(fixture('report/class/right.py'));
    const folder = folderWith({
      'class/1.py': source,
      'class/2.py': source,
      'roster.csv': 'id,name,email\n1,Pupil One,one@example.edu\n2,Pupil Two,two@example.edu\n',
      'worksheet.csv': [
        'Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)',
        'Participant 2,Pupil One,one@example.edu,,10.00,-',
        'Participant 1,Pupil Two,two@example.edu,,10.00,-',
      ].join('\n'),
    });
    const [report, roster, like, out] = ['report', 'roster.csv', 'worksheet.csv', 'a.zip'].map((name) =>
      join(folder, name),
    );
    await grade(fixture('report'), [join(folder, 'class')], { out: report, roster, isolation: 'auto' });

    await exportFeedback(report, { for: 'moodle', out, like });
    expect(unzip(out)).toEqual([
      ['Pupil One_2_assignsubmission_file_/feedback.html', pageOf(report, '1')],
      ['Pupil Two_1_assignsubmission_file_/feedback.html', pageOf(report, '2')],
    ]);
    expect(await exportMoodle(report, like, { out: join(folder, 'upload.csv') })).toMatchObject({
      written: 0,
      skipped: [
        { id: '2', reason: expect.stringContaining("line 2 has this id, but line 3 has this student's key") },
        { id: '1' },
      ],
    });
  });

  test('says which input is missing', async () => {
    const out = join(folderWith(), 'feedback.zip');
    await expect(exportFeedback(sample.out, { for: 'canvas', out })).rejects.toThrow('Add --like');
    await expect(exportFeedback(sample.out, { for: 'moodle', out })).rejects.toThrow("Grade the LMS's own download");
    expect(existsSync(out)).toBe(false);
  });
});
