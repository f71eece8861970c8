import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findTool } from '../../src/node/toolchain.js';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { fixture } from '../support/judge.js';
import { suiteWith } from '../support/plain.js';

const source = (name: string) => readFileSync(fixture(`plain/${name}`));
const TESTS = [
  { input: '0', output: '0' },
  { input: '21', output: '42', hidden: true, weight: 2 },
];

test('grades a folder, prints the class table, and writes results.json and grades.csv', async () => {
  const cwd = folderWith({
    'class/0013.py': source('doubles.py'),
    'class/=1+1/main.py': source('echo.py'),
    'class/empty/notes.txt': '',
  });
  const { stdout, exitCode } = await aval(
    ['grade', suiteWith({ points: 10, tests: TESTS }), 'class', '--isolation', 'auto'],
    { cwd },
  );
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/0013 +10\.00 +2\/2/);
  const { submissions } = JSON.parse(readFileSync(join(cwd, 'reports/double/results.json'), 'utf8'));
  expect(submissions.map(({ id, status, score }) => [id, status, score])).toEqual([
    ['0013', 'graded', 10],
    ['=1+1', 'graded', 3.33],
    ['empty', 'needs-review', null],
  ]);
  expect(readFileSync(join(cwd, 'reports/double/grades.csv'), 'utf8')).toMatch(/\n'=1\+1,.*3\.33/);
});

test.skipIf(process.platform !== 'linux')(
  'with no sandbox it stops, and says how to install one or to grade without one',
  async () => {
    const cwd = folderWith({ 'class/s1.py': source('doubles.py'), 'bin/.keep': '' });
    symlinkSync((await findTool('python3')).path, join(cwd, 'bin/python3'));
    const run = (...flags: string[]) =>
      aval(['grade', suiteWith(), 'class', '--json', ...flags], { cwd, env: { PATH: join(cwd, 'bin') } });
    expect(await run()).toMatchObject({
      exitCode: 3,
      stdout: '',
      stderr: expect.stringMatching(/install bubblewrap.*--isolation none/s),
    });
    expect(JSON.parse((await run('--isolation', 'auto')).stdout).submissions).toMatchObject([
      { isolation: 'none', score: 100 },
    ]);
  },
);
