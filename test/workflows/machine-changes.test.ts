/** The machine changes between two gradings, while the suite and the submissions stay the same. */
import { delimiter, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { type GradeOptions, grade } from '../../src/index.js';
import { diskCache } from '../../src/node/files/cache.js';
import { Memo } from '../../src/probe/memo.js';
import { gradingNumbers } from '../../src/store/gradings.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { needsPrograms } from '../support/needs.js';
import { suiteWith } from '../support/plain.js';
import { virtualenv } from '../support/virtualenv.js';

/** Programs run unconfined, so files in `machine` stand for what is installed. Each grading gives scores and warnings. */
function course(make: (machine: string) => { suite: string; submissions: Record<string, string> }) {
  const [machine, out] = [folderWith(), join(folderWith(), 'out')];
  const { suite, submissions } = make(machine);
  const sources = [folderWith(submissions)];
  return {
    machine,
    out,
    async grade(options: GradeOptions = {}) {
      const warnings: string[] = [];
      const onWarning = (warning: string) => warnings.push(warning);
      const { submissions, counts } = await grade(suite, sources, { isolation: 'none', out, onWarning, ...options });
      return { scores: submissions.map(({ score }) => score), ran: counts.ran, warnings: warnings.join('\n') };
    },
  };
}

const printsFile = (machine: string, name: string) => `print(open(${JSON.stringify(join(machine, name))}).read())\n`;

describe.skipIf(process.platform === 'win32')('a regrade', () => {
  test("with --fresh makes the reference's outputs again, and later ones keep them", async () => {
    const { machine, grade } = course((machine) => ({
      suite: suiteWith({ reference: 'ref.py', tests: [{ input: '1' }] }, { 'ref.py': printsFile(machine, 'answer') }),
      submissions: { 's001.py': 'print("old")', 's002.py': 'print("new")' },
    }));
    writeFiles(machine, { answer: 'old' });
    expect((await grade()).scores).toEqual([100, 0]);
    writeFiles(machine, { answer: 'new' });
    // A preview stores no grading, so the next run must not go back to the outcomes of the old expected output.
    expect(await grade({ fresh: true, preview: true })).toMatchObject({ scores: [0, 100], ran: 2 });
    expect(await grade()).toMatchObject({ scores: [0, 100], ran: 0 });
  });

  test('with --fresh generates the inputs again', async () => {
    const { machine, grade } = course((machine) => ({
      suite: suiteWith(
        { reference: 'ref.py', generator: 'gen.py', tests: [{ generate: { count: 1 } }] },
        { 'ref.py': 'print(input())', 'gen.py': printsFile(machine, 'input') },
      ),
      submissions: { 's001.py': 'print("old")' },
    }));
    writeFiles(machine, { input: 'old' });
    expect((await grade()).scores).toEqual([100]);
    writeFiles(machine, { input: 'new' });
    expect((await grade({ fresh: true })).scores).toEqual([0]);
  });

  test('with --fresh builds the checker again', async (context) => {
    needsPrograms(context, 'gcc');
    const { machine, grade } = course((machine) => ({
      suite: suiteWith(
        { compare: { checker: 'check.c', protocol: 'kattis' } },
        { 'check.c': `#include "${machine}/course.h"\nint main(void) { return STATUS; }` },
      ),
      submissions: { 's001.py': 'print(1)' },
    }));
    writeFiles(machine, { 'course.h': '#define STATUS 43\n' });
    expect((await grade()).scores).toEqual([0]);
    writeFiles(machine, { 'course.h': '#define STATUS 42\n' });
    expect((await grade({ fresh: true })).scores).toEqual([100]);
  });

  test('derives a time limit once the accepted submission no longer crashes', async () => {
    const { machine, grade } = course((machine) => ({
      suite: folderWith({
        'problem.yaml': 'name: Answer',
        'data/secret/1.in': '',
        'data/secret/1.ans': '42\n',
        'submissions/accepted/reads.py': printsFile(machine, 'answer'),
      }),
      submissions: { 's001.py': 'print(42)' },
    }));
    await expect(grade()).rejects.toThrow('the time limit cannot be derived');
    writeFiles(machine, { answer: '42' });
    expect((await grade()).scores).toEqual([100]);
  });

  test('says that the reference could not be judged, and checks it again', async () => {
    const { machine, grade } = course((machine) => ({
      suite: suiteWith(
        { reference: 'ref.py', compare: { checker: 'check.py', protocol: 'kattis' } },
        { 'ref.py': 'print(1)', 'check.py': `exit(int(open(${JSON.stringify(join(machine, 'status'))}).read()))` },
      ),
      submissions: { 's001.py': 'print(1)' },
    }));
    expect((await grade()).warnings).toMatch(/reference.*1 test.*judge error/);
    writeFiles(machine, { status: '43' });
    expect((await grade()).warnings).toContain('its own reference fails 1 test, such as one (wrong answer)');
    writeFiles(machine, { status: '42' });
    expect((await grade({ fresh: true })).warnings).toBe('');
    writeFiles(machine, { status: '43' });
    expect((await grade({ fresh: true })).warnings).toContain('its own reference fails');
    expect((await grade()).warnings).toContain('its own reference fails');
  });

  test('sees a Python package that was installed or edited, and --cold', async () => {
    const { machine, grade } = course(() => ({
      suite: suiteWith(),
      submissions: { 's001.py': 'import course\nprint(course.FACTOR * int(input()))' },
    }));
    const { bin, install } = virtualenv(machine);
    vi.stubEnv('PATH', bin + delimiter + process.env.PATH);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await grade()).scores).toEqual([0]);
    install({ 'course.py': 'FACTOR = 2' });
    expect((await grade()).scores).toEqual([100]);
    install({ 'course.py': 'FACTOR = 3' });
    expect((await grade()).scores).toEqual([0]);
    expect((await grade()).ran).toBe(0);
    if (process.platform === 'linux') expect((await grade({ cold: true })).ran).toBe(1);
  });

  test('sees a header or a module that was installed, and otherwise stores nothing new', async (context) => {
    needsPrograms(context, 'gcc');
    const { machine, out, grade } = course((machine) => ({
      suite: suiteWith(),
      submissions: {
        's001.c': `#include <stdio.h>\n#include "${machine}/course.h"\nint main(void) { printf("%d\\n", ANSWER); }`,
        's002.js': `console.log(require('${machine}/course.cjs'));`,
        // The linker's message names a temporary file.
        's003.c': 'int absent(void);\nint main(void) { return absent(); }',
      },
    }));
    expect((await grade()).scores).toEqual([0, 0, 0]);
    expect(await grade()).toMatchObject({ scores: [0, 0, 0], ran: 0 });
    expect(gradingNumbers(out)).toEqual([1]);
    writeFiles(machine, { 'course.h': '#define ANSWER 42\n', 'course.cjs': 'module.exports = 42;' });
    expect(await grade()).toMatchObject({ scores: [100, 100, 0], ran: 2 });
  });
});

test('a fresh cache gives only what it wrote, and removes what it was asked for', () => {
  const [key, other] = [folderWith(), folderWith()];
  const files = (text: string) => [{ path: 'a', content: Buffer.from(text) }];
  for (const each of [key, other]) diskCache(false).set(each, files('old'));
  const fresh = diskCache(true);
  expect([fresh.get(key), fresh.get(other)]).toEqual([undefined, undefined]);
  fresh.set(key, files('new'));
  expect([fresh.get(key), diskCache(false).get(key), diskCache(false).get(other)]).toEqual([
    files('new'),
    files('new'),
    undefined,
  ]);
});

test("a hunt's memo tries again after one failure, but not after two", async () => {
  const memo = new Memo<number>(10_000, () => 1);
  const fail = () => Promise.reject(new Error('failed'));
  for (const key of ['once', 'twice', 'twice']) await expect(memo.get(key, fail)).rejects.toThrow('failed');
  expect(await memo.get('once', async () => 1)).toBe(1);
  await expect(memo.get('twice', async () => 1)).rejects.toThrow('failed');
});
