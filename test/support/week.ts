/** A small assignment, a class with messy uploads, and two scenarios that both the quick tests and the soak run. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect } from 'vitest';
import type { Results } from '../../src/core/model/results.js';
import type { ResultsDocument } from '../../src/report/results-document.js';
import { aval } from './aval.js';
import { downloadOf, makeClass, moodleWorksheet, zipOf } from './downloads.js';
import { folderWith, writeFiles } from './folder.js';

export const RIGHT = 'print(2 * int(input()))\n';
/** Passes the test `negative` only while that test is wrong. */
export const UNSIGNED = 'print(abs(2 * int(input())))\n';

/** Four tests of 25 points. */
export const suiteWith = (negative = '-6'): string => `name: double
entry: lab.py
tests:
  - { name: zero, input: 0, output: 0 }
  - { name: small, input: 2, output: 4 }
  - { name: large, input: 500, output: 1000, hidden: true }
  - { name: negative, input: -3, output: ${negative}, hidden: true }
`;

export const scoresOf = ({ submissions }: Results | ResultsDocument) =>
  Object.fromEntries(submissions.map(({ id, score }) => [id, score]));
export const published = (out: string): ResultsDocument => JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));

/**
 * `size` is at least 12. Each of the first eleven students has another kind of messy upload, and the twelfth hands in
 * on Saturday.
 */
export async function runWeek(size: number): Promise<void> {
  const students = makeClass({
    size,
    entry: 'lab.py',
    source: (n) => `${n % 3 === 0 ? UNSIGNED : RIGHT}# ${n}\n`,
    mess: (n) => (n === 12 ? 'clean' : undefined),
  });
  const cwd = folderWith({
    'lab/suite.yaml': suiteWith('6'),
    'friday.zip': zipOf(
      downloadOf(
        'moodle',
        students.filter(({ id }) => id !== '4012'),
      ),
    ),
    'saturday.zip': zipOf(downloadOf('moodle', students.slice(11, 12))),
    'worksheet.csv': moodleWorksheet(students),
  });
  const out = join(cwd, 'reports/double');
  const run = async (...args: string[]) => {
    const done = await aval(args, { cwd });
    expect(done.exitCode, done.stderr).toBe(0);
    return done;
  };
  const grade = (...args: string[]) => run('grade', 'lab', ...args, '--roster=worksheet.csv', '--isolation=auto');
  const scores = (right: number, unsigned: number, others: Record<string, number | null>) => ({
    ...Object.fromEntries(
      students.map(({ id, state, source }) => [
        id,
        !/ready|repaired/.test(state) ? null : source.startsWith(RIGHT) ? right : unsigned,
      ]),
    ),
    ...others,
  });
  const runnable = students.filter(({ state }) => /ready|repaired/.test(state)).length;

  // Friday
  expect((await grade('friday.zip', '--dry-run')).stdout).toMatch(/Needs review\n {2}4008[\s\S]*Missing\n {2}4011/);
  expect(existsSync(out)).toBe(false);
  await grade('friday.zip');
  expect(scoresOf(published(out))).toEqual(scores(75, 100, { 4012: null }));
  expect(published(out).submissions[10]).toMatchObject({
    status: 'missing',
    student: { name: 'Student 011', key: '0011' },
  });

  // Saturday
  const late = `timeZone: America/Sao_Paulo
deadline: 2026-03-06 23:59
penalty: { perDay: 10% }
students:
  4012: { submitted: 2026-03-07 10:00 }
`;
  writeFiles(cwd, { 'policy.yaml': late });
  const all = ['friday.zip', 'saturday.zip', '--policy=policy.yaml'];
  const saturday = await grade(...all, '--json');
  expect(JSON.parse(saturday.stdout)).toMatchObject({
    counts: { ran: 4 },
    changes: [{ id: '4012', direction: 'gained', after: { score: 90 } }],
  });
  expect(saturday.stderr).toMatch(
    new RegExp(`^${size} students[\\s\\S]*lateness is unknown for ${runnable - 1} students`, 'm'),
  );

  // Monday
  writeFiles(cwd, { 'lab/suite.yaml': suiteWith('-6') });
  const preview = await grade(...all, '--preview');
  expect(preview.stdout).toMatch(/went up\n {2}4001 +75.00 +→ +100.00 +\+25.00 +negative: wrong answer → accepted/);
  expect(preview.stdout).toMatch(/went down\n {2}4003 +100.00 +→ +75.00 +-25.00 +negative: accepted → wrong answer/);
  expect(published(out)).toEqual(JSON.parse(saturday.stdout));
  await grade(...all);
  const monday = scores(100, 75, { 4012: 65 });
  expect(scoresOf(published(out))).toEqual(monday);
  expect(published(out).counts).toEqual({ ran: 0, reused: runnable * 4 });

  // Tuesday
  const shown = await run('show', out, '4003', '--test=neg*', '--source');
  expect(shown.stdout).toMatch(/Lateness unknown[\s\S]*expected +-6\n +got +6[\s\S]*1 {2}print\(abs/);
  const replay = await aval(['show', out, '4003', '--replay=negative', '--isolation=auto'], { cwd });
  expect([replay.exitCode, replay.stdout.split('\n').at(-1)]).toEqual([
    1,
    'Stored: wrong answer. Now: wrong answer. No grade was changed.',
  ]);
  writeFiles(cwd, {
    'fixed/lab.py': RIGHT,
    'policy.yaml': `${late}  4003: { adjust: +10, reason: The statement was unclear, comment: Appeal upheld }
  4008: { entry: lab (1).py }
  4009: { score: 50, reason: Marked on paper }
  4010: { file: fixed/lab.py }
  4011: { excused: true }
`,
  });
  expect((await grade(...all)).stdout).toContain(
    'Since grading 3: 1 went up, 3 gained a grade, 1 changed only in status.',
  );
  const tuesday = { ...monday, 4003: 85, 4008: 100, 4009: 50, 4010: 100 };
  expect(scoresOf(published(out))).toEqual(tuesday);
  expect(published(out).counts.ran).toBe(8);
  expect(JSON.parse((await run('show', out, '0003', '--json')).stdout).reason).toBe('The statement was unclear');
  const pages = readdirSync(out, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && !entry.name.endsWith('.gz'),
  );
  expect(
    pages.filter(
      ({ parentPath, name }) => name !== 'index.html' && readFileSync(join(parentPath, name)).includes('was unclear'),
    ),
  ).toEqual([]);

  await run('restore', out);
  expect(scoresOf(published(out))).toEqual(monday);
  await run('restore', out, '4');
  expect(scoresOf(published(out))).toEqual(tuesday);
  expect((await run('restore', out, '--list')).stdout).toMatch(/^ +6 .* restored from 4, current$/m);

  await run('export', 'moodle', out, 'worksheet.csv', '--out=upload.csv');
  const rows = parse<Record<string, string>>(readFileSync(join(cwd, 'upload.csv')), { bom: true, columns: true });
  const uploaded = rows.map((row) => [
    row.Identifier?.replace('Participant ', ''),
    row.Grade ? Number(row.Grade) : null,
  ]);
  expect(Object.fromEntries(uploaded)).toEqual(tuesday);
  expect(rows[2]?.['Feedback comments']).toContain('Appeal upheld');
  expect(JSON.stringify(rows)).not.toContain('was unclear');
}

/** Each kill comes after a seeded delay, once the command has taken the lock and stored a few more students. */
export async function gradeWithKills(size: number, kills: number): Promise<void> {
  const programs = Array.from({ length: size }, (_, n) => [`class/s${n}.py`, `${n % 3 ? RIGHT : UNSIGNED}# ${n}\n`]);
  const cwd = folderWith({ 'lab/suite.yaml': suiteWith(), ...Object.fromEntries(programs) });
  const grade = (out: string) =>
    aval(['grade', 'lab', 'class', `--out=${out}`, '--isolation=auto', '-j2'], { cwd, env: { TMPDIR: folderWith() } });
  const list = (part: string) =>
    existsSync(join(cwd, 'broken/store', part)) ? readdirSync(join(cwd, 'broken/store', part)) : [];
  const moments = fc.sample(fc.tuple(fc.nat(Math.floor(size / kills)), fc.nat(60)), {
    seed: 6,
    numRuns: kills,
    unbiased: true,
  });
  for (const [at, [more, pauseMs]] of moments.entries()) {
    const target = list('records').length + more;
    const running = grade('broken');
    const isDue = () =>
      list('lock').some((name) => name.startsWith(`${running.pid}-`)) && list('records').length >= target;
    while (running.exitCode === null && !isDue()) await setTimeout(5);
    await setTimeout(pauseMs);
    running.kill(at % 4 === 1 ? 'SIGINT' : 'SIGKILL');
    const { exitCode, stderr } = await running;
    expect([undefined, 0, 130], stderr).toContain(exitCode);
  }
  const stored = list('records').filter((name) => name.endsWith('.gz')).length;
  for (const out of ['broken', 'whole']) expect((await grade(out)).exitCode).toBe(0);
  const [broken, whole] = [join(cwd, 'broken'), join(cwd, 'whole')];
  const verdicts = (out: string) => published(out).submissions.map(({ tests }) => tests.map(({ verdict }) => verdict));
  expect(verdicts(broken)).toEqual(verdicts(whole));
  expect(readFileSync(join(broken, 'grades.csv'), 'utf8')).toBe(readFileSync(join(whole, 'grades.csv'), 'utf8'));
  expect(scoresOf(published(broken))).toMatchObject({ s0: 75, s1: 100 });
  expect(published(broken).counts.reused).toBe(stored * 4);
  expect([list('lock').length, list('records').length]).toEqual([0, size]);
}
