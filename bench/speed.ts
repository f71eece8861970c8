import assert from 'node:assert';
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import type { Results } from '../src/core/model/results.js';
import { packagePath } from '../src/node/files/package.js';
import { findTool } from '../src/node/toolchain.js';
import { type Figure, JOBS, race, runAval, type Scenario, seconds, writeFile } from './measure.js';
import { writePythonClass, writeTests } from './small-class.js';

const TESTS = 20;
const ROUNDS = 3;

export const python: Scenario = async (folder, scale) => {
  const tests = writeTests(join(folder, 'tests'), TESTS);
  const programs = writePythonClass(join(folder, 'class'), Math.ceil(100 * scale));
  const interpreter = (await findTool('python3'))?.path ?? 'python3';
  const oj = which.sync('oj', { nothrow: true });
  const passed = new Set<number>();
  const time = await race(ROUNDS, {
    aval: async () => passed.add(await gradeAfresh(folder, tests)),
    shell: async () => passed.add(await shellLoop(tests, programs, interpreter)),
    // It exits with 1 for each program that fails a test.
    oj: async () => oj && forEach(programs, ['-I{}', oj, 'test', '-d', tests, '-c', `${interpreter} {}`]),
  });
  assert.equal(passed.size, 1, 'aval and the shell loop disagree');
  const against = (name: string, baseline: number, target: number): Figure => ({
    what: `Python, ${programs.length} x ${TESTS} tests, against ${name}`,
    measured: `${seconds(time('aval'))} against ${seconds(baseline)}: ${(baseline / time('aval')).toFixed(1)}x`,
    target: { text: `at least ${target}x`, met: baseline / time('aval') >= target },
  });
  return [
    against('the shell loop', time('shell'), 2.5),
    oj ? against('oj test', time('oj'), 6) : { what: 'Python against oj test', measured: 'oj is not on PATH' },
  ];
};

/** To leave builds aside, both sides are handed programs that are already built. */
export const c: Scenario = async (folder, scale) => {
  const tests = writeTests(join(folder, 'tests'), TESTS);
  writeFile(
    join(tests, 'suite.yaml'),
    'languages:\n  built: { extensions: .bin, run: "./{entry}" }\ntests:\n  - files: "*.in"\n',
  );
  const built = join(folder, 'summary.bin');
  await execa('gcc', ['-O2', '-o', built, packagePath('bench/programs/summary.c')]);
  const programs = Array.from({ length: Math.ceil(100 * scale) }, (_, at) => {
    mkdirSync(join(folder, 'class', `s${at}`), { recursive: true });
    copyFileSync(built, join(folder, 'class', `s${at}`, 'summary.bin'));
    return join(folder, 'class', `s${at}`, 'summary.bin');
  });
  const runs = programs.length * TESTS;
  const time = await race(ROUNDS, {
    aval: async () => assert.equal(await gradeAfresh(folder, tests), runs),
    shell: async () => assert.equal(await shellLoop(tests, programs), runs),
  });
  const extraMs = ((time('aval') - time('shell')) * 1000) / runs;
  const measured = `${seconds(time('aval'))} against ${seconds(time('shell'))}: ${extraMs.toFixed(2)} ms a test more`;
  return [
    {
      what: `C, ${programs.length} x ${TESTS} tests, against the shell loop`,
      measured,
      target: { text: 'at most 1.5 ms', met: extraMs <= 1.5 },
    },
  ];
};

export const check: Scenario = async (folder) => {
  const time = await race(11, {
    aval: () =>
      runAval(folder, ['check', 'fit', packagePath('reference/fit/fit.py'), '--isolation=sandbox', `--jobs=${JOBS}`]),
    node: () => execa(process.execPath, ['-e', '0']),
  });
  const ratio = time('aval') / time('node');
  const measured = `${seconds(time('aval'))}: ${ratio.toFixed(1)}x a bare node`;
  return [
    { what: 'aval check fit', measured, target: { text: 'under 0.5 s, or 8x', met: time('aval') < 0.5 || ratio <= 8 } },
  ];
};

export const games: Scenario = async (folder) => {
  const play = ['play', packagePath('reference/mastermind/accepted/optimal'), '--all', `--jobs=${JOBS}`];
  const time = await race(ROUNDS, {
    sandbox: () => runAval(folder, [...play, '--isolation=sandbox']),
    fresh: () => runAval(folder, [...play, '--isolation=none', '--cold']),
  });
  const ratio = time('fresh') / time('sandbox');
  const measured = `${seconds(time('sandbox'))} against ${seconds(time('fresh'))}: ${ratio.toFixed(1)}x`;
  return [
    {
      what: '1296 games, against a fresh unsandboxed interpreter each',
      measured,
      target: { text: 'at least 2x', met: ratio >= 2 },
    },
  ];
};

/** Returns the tests passed by the whole class. */
async function gradeAfresh(folder: string, suite: string): Promise<number> {
  const { stdout } = await runAval(folder, [
    'grade',
    suite,
    'class',
    '--fresh',
    '--json',
    '--isolation=sandbox',
    `--jobs=${JOBS}`,
  ]);
  const results: Results = JSON.parse(stdout);
  return results.submissions.flatMap(({ tests }) => tests).filter(({ verdict }) => verdict === 'accepted').length;
}

async function shellLoop(tests: string, programs: readonly string[], ...interpreter: string[]): Promise<number> {
  const stdout = await forEach(programs, [
    '-n1',
    'sh',
    packagePath('bench/programs/shell-loop.sh'),
    tests,
    ...interpreter,
  ]);
  return stdout.split('\n').reduce((total, line) => total + Number(line), 0);
}

async function forEach(programs: readonly string[], xargs: readonly string[]): Promise<string> {
  return (await execa('xargs', ['-0', `-P${JOBS}`, ...xargs], { input: programs.join('\0'), reject: false })).stdout;
}
