import assert from 'node:assert';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { expandCommand, toolsOf } from '../src/core/languages/command.js';
import { LANGUAGES } from '../src/core/languages/table.js';
import { completeLimits } from '../src/core/model/limits.js';
import type { Results } from '../src/core/model/results.js';
import { stemOf } from '../src/core/text/path.js';
import { packagePath } from '../src/node/files/package.js';
import { findTool } from '../src/node/toolchain.js';
import { type Figure, JOBS, race, runAval, type Scenario, seconds } from './measure.js';
import { SOLUTIONS, writeClass, writeTests } from './small-class.js';

const TESTS = 20;
const STUDENTS = 100;
const PLAIN_JAVA = ['java', '-cp', '.', '{mainClass}'];

export const python = classScenario('python', 3, { shell: 4, oj: 10 });
export const c = classScenario('c', 3, { shell: 1 });
export const cpp = classScenario('cpp', 1, { shell: 3 });
export const java = classScenario('java', 1, { shell: 2 });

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

/** Builds and tests a class. `targets` says how many times as fast as the shell loop, and as `oj test`, aval must be. */
function classScenario(
  id: keyof typeof SOLUTIONS,
  rounds: number,
  targets: { readonly shell: number; readonly oj?: number },
): Scenario {
  return async (folder, scale) => {
    const tests = writeTests(join(folder, 'tests'), TESTS);
    const count = Math.ceil(STUDENTS * scale);
    writeClass(join(folder, 'class'), count, SOLUTIONS[id]);
    const { title, build, run } = await commandsOf(id);
    const oj = targets.oj && which.sync('oj', { nothrow: true });
    const passed = new Set<number>();
    // The shell loop builds in the students' folders, so it has a class of its own.
    const folders = writeClass(join(folder, 'copy'), count, SOLUTIONS[id]);
    const time = await race(rounds, {
      aval: async () => passed.add(await gradeAfresh(folder, tests)),
      shell: async () => passed.add(await shellLoop(folders, [tests, build, run])),
      // It exits with 1 for each program that fails a test.
      oj: async () => oj && forEach(folders, ['-I{}', 'env', '-C', '{}', oj, 'test', '-d', tests, '-c', run]),
    });
    assert.deepEqual([...passed], [(count - Math.floor(count / 10)) * TESTS], 'the wrong number of tests passed');
    const against = (name: string, baseline: number, target: number): Figure => ({
      what: `${title}, ${count} x ${TESTS} tests, against ${name}`,
      measured: `${seconds(time('aval'))} against ${seconds(baseline)}: ${(baseline / time('aval')).toFixed(1)}x`,
      target: { text: `at least ${target}x`, met: baseline / time('aval') >= target },
    });
    const loop = against('the shell loop', time('shell'), targets.shell);
    if (!targets.oj) return [loop];
    const missing = { what: `${title} against oj test`, measured: 'oj is not on PATH' };
    return [loop, oj ? against('oj test', time('oj'), targets.oj) : missing];
  };
}

/**
 * The shell loop has aval's tools, and compiles with aval's flags. It does not check the syntax of Python. It starts
 * Java with no options, because aval's choice of garbage collector makes the start slower.
 */
async function commandsOf(id: keyof typeof SOLUTIONS): Promise<{ title: string; build: string; run: string }> {
  const language = LANGUAGES.find((each) => each.id === id);
  assert(language);
  const tools = toolsOf(language).map(async (name) => {
    const tool = await findTool(name);
    assert(tool, `${name} is not installed`);
    return [name, tool] as const;
  });
  const toolchain = new Map(await Promise.all(tools));
  const entry = SOLUTIONS[id].file;
  const program = { name: entry, language, entry, files: [] };
  const context = { program, toolchain, sources: [entry], mainClass: stemOf(entry), binary: 'program.bin' };
  const expand = (template: readonly string[]): string =>
    expandCommand(template, context, completeLimits())
      .map((word) => toolchain.get(word)?.path ?? word)
      .join(' ');
  const { title, build = [], syntaxCheckFiles, run } = language;
  return { title, build: syntaxCheckFiles ? '' : expand(build), run: expand(id === 'java' ? PLAIN_JAVA : run) };
}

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

async function shellLoop(folders: readonly string[], args: readonly string[]): Promise<number> {
  const stdout = await forEach(folders, ['-n1', 'sh', packagePath('bench/programs/shell-loop.sh'), ...args]);
  return stdout.split('\n').reduce((total, line) => total + Number(line), 0);
}

async function forEach(folders: readonly string[], xargs: readonly string[]): Promise<string> {
  return (await execa('xargs', ['-0', `-P${JOBS}`, ...xargs], { input: folders.join('\0'), reject: false })).stdout;
}
