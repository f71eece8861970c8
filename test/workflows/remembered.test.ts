/** What one command leaves for the next: unreported changes, the language, and the options that it was given. */
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { GradeOptions } from '../../src/batch/batch.js';
import { addGrading, currentGrading, gradingNumbers } from '../../src/store/gradings.js';
import { KEPT_GRADINGS } from '../../src/store/prune.js';
import { exportGradebook } from '../../src/workflows/export-grades.js';
import { grade, gradeAndPublish } from '../../src/workflows/grade.js';
import { listGradings, restore } from '../../src/workflows/restore.js';
import { aval } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { published, scoresOf } from '../support/week.js';
import { xlsxOf } from '../support/xlsx.js';

const SUITE = 'tests:\n  - { name: one, input: 1, output: 1 }\n';
const FELL = [{ id: 's1', direction: 'down', before: { score: 100 }, after: { score: 0 } }];

function course(files: Record<string, string | Uint8Array> = {}) {
  const cwd = folderWith({ 'lab/suite.yaml': SUITE, 'class/s1.py': 'print(1)', ...files });
  const at = (path: string) => join(cwd, path);
  const out = at('out');
  const warnings: string[] = [];
  const common = { out, isolation: 'none', jobs: 1, onWarning: (text: string) => warnings.push(text) } as const;
  const run = (options: GradeOptions = {}, suite = 'lab') => grade(at(suite), [at('class')], { ...common, ...options });
  /** A folder in the place of a file makes writing that file fail. */
  const failAt = async (file: string, command: () => Promise<unknown>) => {
    rmSync(join(out, file));
    mkdirSync(join(out, file));
    await expect(command()).rejects.toThrow('cannot be written');
    rmSync(join(out, file), { recursive: true });
  };
  const breakProgram = () => writeFiles(cwd, { 'class/s1.py': 'print(2)' });
  return { cwd, at, out, common, run, failAt, breakProgram, warnings };
}

test.each(['results.json', 'index.html'])('changes are reported once, after writing %s failed', async (file) => {
  const { run, failAt, breakProgram, out, at, warnings, common } = course();
  await run();
  breakProgram();
  await failAt(file, run);
  await exportGradebook([{ report: out, weight: 1 }], { ...common, out: at('term.csv') });
  expect(warnings).toEqual([expect.stringContaining('stopped before it reported')]);
  while (gradingNumbers(out).length <= KEPT_GRADINGS) addGrading(out, currentGrading(out));
  expect((await run({ preview: true })).changes).toMatchObject(FELL);
  expect((await run()).changes).toMatchObject(FELL);
  expect(published(out).changes).toMatchObject(FELL);
  expect((await run()).changes).toEqual([]);
});

test('lost grades are reported again if the command stopped just before it printed them', async () => {
  const { run, at, common, warnings } = course({ 'class/s2.py': 'print(1)' });
  await run();
  rmSync(at('class/s2.py'));
  const onGraded = () => expect.unreachable('stopped');
  await expect(gradeAndPublish(at('lab'), [at('class')], common, { onGraded })).rejects.toThrow('stopped');
  expect((await run()).changes).toMatchObject([{ id: 's2', direction: 'lost' }]);
  expect(warnings).toEqual([expect.stringMatching(/GRADES LOST.*aval restore .* 1$/)]);
});

test('a restore that failed is finished by the same command, with its changes', async () => {
  const { run, failAt, breakProgram, out } = course();
  await run();
  breakProgram();
  await run();
  await failAt('grades.csv', () => restore(out));
  expect(await restore(out)).toMatchObject({ from: 1, since: 2, changes: [{ id: 's1', direction: 'up' }] });
  expect((await restore(out)).changes).toMatchObject(FELL);
});

test('the refusal of a suite with the same name gives a folder that works, and the same one each time', async () => {
  const tests = (n: number) => ({ [`lab${n}/tests/a.in`]: `${n}`, [`lab${n}/tests/a.out`]: '1' });
  const { run, at } = course({ ...tests(1), ...tests(2), 'roster.csv': 'id\ns1\n' });
  const out = at('reports/tests');
  const advice = `--out ${at('reports/lab2-tests')}`;
  await run({ out, roster: at('roster.csv') }, 'lab1/tests');
  await expect(run({ out }, 'lab2/tests')).rejects.toThrow(advice);
  await run({ out: at('reports/lab2-tests') }, 'lab2/tests');
  await expect(run({ out, roster: false }, 'lab2/tests')).rejects.toThrow(new RegExp(`${advice}$`));
  await expect(run({ out }, 'lab')).rejects.toThrow(new RegExp(`--out ${at('reports/lab')}$`));
});

test('another suite that shares a name and a test gets a warning', async () => {
  const { run, warnings } = course({ 'next/lab/suite.yaml': SUITE });
  await run();
  await run({}, 'next/lab');
  expect(warnings).toEqual([expect.stringContaining('If this is another assignment, give it its own --out')]);
});

test('an option that is left out is reported, and --reveal never stays on', async () => {
  const { run, at, out, warnings } = course({ 'a.yaml': 'format: 1', 'b.yaml': 'format: 1' });
  const policy = [at('a.yaml'), at('b.yaml')];
  await run({ policy, reveal: true, tests: ['one'], pattern: '{id}.py', locale: 'pt-BR' });
  expect(listGradings(out)).toMatchObject([{ policy: policy[0], policies: policy }]);
  await expect(run({ policy: [] })).rejects.toThrow(/--policy \S*a.yaml --policy \S*b.yaml. Give it again/);
  warnings.length = 0;
  await run({ policy: policy[0] });
  expect(warnings.map((text) => /graded with (--\w+)/.exec(text)?.[1]).join()).toBe(
    '--policy,--test,--pattern,--reveal',
  );
  expect(currentGrading(out).feedback).toEqual({ locale: 'pt-BR' });
  await run({ policy, reveal: true });
  expect((await restore(out, 1)).warnings).toEqual([expect.stringContaining('now hide the hidden tests')]);
  expect(currentGrading(out).feedback).toEqual({ locale: 'pt-BR' });
});

test('the command merges policies, finds students by key, and keeps the language until --locale changes it', async () => {
  const { cwd, out } = course({
    'class/s1.py': 'print(2)',
    'class/s2.py': 'print(1)',
    'roster.xlsx': xlsxOf({ A: [['id', 'key'], ...[1, 2, 3].map((n) => [`s${n}`, `k${n}`])] }),
    'term/fixed.py': 'print(1)',
    'term/standing.yaml': 'students:\n  k1: { file: fixed.py }\n  k3: { extension: 2 days }\n',
    'week.yaml': 'timeZone: UTC\ndeadline: 2026-03-06\nstudents:\n  s2: { adjust: -5, reason: Style }\n',
  });
  const line =
    'grade lab class --out out --isolation none --roster roster.xlsx --policy term/standing.yaml --policy week.yaml';
  const languageAfter = async (LC_ALL: string, ...flags: string[]) => {
    const { exitCode, stderr } = await aval([...line.split(' '), ...flags], { cwd, env: { LC_ALL } });
    expect(exitCode, stderr).toBe(0);
    return /<html lang="(.*?)"/.exec(readFileSync(join(out, 'feedback/s1.html'), 'utf8'))?.[1];
  };
  expect(await languageAfter('pt_BR.UTF-8')).toBe('pt-BR');
  expect(scoresOf(published(out))).toEqual({ s1: 100, s2: 95, s3: null });
  expect(await languageAfter('C')).toBe('pt-BR');
  expect(await languageAfter('pt_BR.UTF-8', '--locale', 'en')).toBe('en');
});
