/** The checks that protect exports and restores. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { exportCanvas, exportGradebook } from '../../src/workflows/export-grades.js';
import { restore } from '../../src/workflows/restore.js';
import { folderWith } from '../support/folder.js';
import { fixture } from '../support/judge.js';
import { suiteWith } from '../support/plain.js';

const TESTS = [
  { name: 'open', input: '0', output: '0' },
  { name: 'closed', input: '987654', output: '1975308', hidden: true },
];

function course(files: Record<string, string> = {}) {
  const folder = folderWith({ 'class/s1.py': readFileSync(fixture('plain/echo.py')), ...files });
  const at = (path: string) => join(folder, path);
  const suite = suiteWith({ tests: TESTS });
  const run = (options = {}) => grade(suite, [at('class')], { out: at('out'), isolation: 'auto', ...options });
  return { at, run };
}

test('going back to an earlier grading does not reveal hidden tests again', async () => {
  const { at, run } = course({ 'policy.yaml': 'students: { s1: { score: 1, reason: late } }\n' });
  const page = () => readFileSync(at('out/feedback/s1.html'), 'utf8');
  await run({ reveal: true });
  expect(page()).toContain('987654');
  await run({ policy: at('policy.yaml') });
  expect((await restore(at('out'))).grading.results.submissions[0].score).toBe(50);
  expect(page()).not.toContain('987654');
});

test('an export never overwrites the roster, and needs --force when the grades cover only some tests', async () => {
  const { at, run } = course({ 'roster.csv': 'id,name\ns1,Student 1\n' });
  await run({ roster: at('roster.csv'), tests: ['open'] });
  const exportTo = (out: string, force = false) =>
    exportGradebook([{ report: at('out'), weight: 1 }], { out: at(out), force });
  await expect(exportTo('roster.csv', true)).rejects.toThrow('never changes');
  await expect(exportTo('term.csv')).rejects.toThrow('cover only --test open');
  expect((await exportTo('term.csv', true)).written).toBe(1);
});

test('one grade is never written to two people', async () => {
  const sheet =
    'Student,ID,SIS Login ID,Section,Lab (1)\nStudent A,7,s1@one.example,A,\nStudent B,8,s1@two.example,A,\n';
  const { at, run } = course({ 'canvas.csv': sheet });
  await run();
  await expect(exportCanvas(at('out'), at('canvas.csv'), { out: at('upload.csv') })).rejects.toThrow(
    'could both be s1',
  );
});

test('a key that lost its leading zero still matches the same student', async () => {
  const { at, run } = course({ 'a.csv': 'id,ra\ns1,098\n', 'b.csv': 'id,ra\ns1,98\n' });
  for (const name of ['a', 'b']) await run({ out: at(name), roster: at(`${name}.csv`) });
  const keys = ['a', 'b'].map(
    (name) => JSON.parse(readFileSync(at(`${name}/results.json`), 'utf8')).submissions[0].student.key,
  );
  expect(keys).toEqual(['098', '98']);
  const reports = ['a', 'b'].map((name) => ({ report: at(name), weight: 1 }));
  expect((await exportGradebook(reports, { out: at('term.csv') })).written).toBe(1);
});
