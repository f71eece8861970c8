import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { folderWith } from '../../support/folder.js';
import { fixture, judge } from '../../support/judge.js';
import { needsPrograms } from '../../support/needs.js';
import { suiteWith } from '../../support/plain.js';
import { useRunner } from '../../support/runners.js';

const program = (name: string) => fixture(`plain/${name}`);
const outcomeOf = async (name: string, settings = {}, options = {}) =>
  (await judge(suiteWith(settings), program(name), options)).outcomes[0];
const kinds = (outcome) => [outcome.verdict, ...outcome.findings.map(({ kind }) => kind)];

describe('text', () => {
  test('an input saved with CRLF and a BOM reaches the program clean', async () => {
    const folder = folderWith({ '1.in': '\ufeffa\r\né\r\n', '1.out': Buffer.from('\ufeff610ac3a90a\r\n', 'utf16le') });
    expect((await judge(folder, program('shows-input-bytes.py'))).verdicts).toEqual(['accepted']);
  });

  test('a character split between two writes is whole', async () => {
    expect((await outcomeOf('splits-a-character.py', { tests: [{ input: '', output: 'é' }] })).verdict).toBe(
      'accepted',
    );
  });

  test('a byte that is not UTF-8 is a wrong answer', async () => {
    expect((await outcomeOf('prints-latin1.py', { tests: [{ input: '', output: 'cafè' }] })).verdict).toBe(
      'wrong-answer',
    );
  });

  test("the machine's locale does not reach the program", async (context) => {
    vi.stubEnv('LC_ALL', 'pt_BR.ISO-8859-1');
    vi.stubEnv('PYTHONIOENCODING', 'latin-1');
    context.onTestFinished(() => void vi.unstubAllEnvs());
    expect((await outcomeOf('formats-a-number.py', { tests: [{ input: '', output: '1.5 ação' }] })).verdict).toBe(
      'accepted',
    );
  });
});

describe('verdicts and their diagnoses', () => {
  test.for([
    ['doubles-noisily.py', ['accepted']],
    ['prompts.py', ['wrong-answer', 'prompt']],
    ['echo.py', ['wrong-answer']],
    ['doubles-then-fails.py', ['runtime-error', 'exit-status', 'right-output', 'allow-exit']],
    ['exits-137.py', ['runtime-error', 'exit-status']],
    ['reads-too-much.py', ['runtime-error', 'exception', 'input-exhausted']],
    ['raises-eof-itself.py', ['runtime-error', 'exception']],
    ['syntax-error.py', ['compile-error', 'build-failed']],
    ['evaluates-bad-syntax.py', ['runtime-error', 'exception']],
    ['floods.py', ['output-limit', 'limit', 'endless-loop']],
    ['floods-noise.py', ['output-limit', 'limit']],
  ])('%s: %j', async ([name, expected]) => {
    expect(kinds(await outcomeOf(name, { limits: { output: '100KB' } }))).toEqual(expected);
  });

  test.for([
    ['reads-too-much.py', 'python3', { name: 'EOFError', place: { line: 2, code: 'return int(input())' } }],
    [
      'fails-in-library.py',
      'python3',
      { name: 'json.decoder.JSONDecodeError', place: { file: 'fails-in-library.py', line: 2 } },
    ],
    ['Throws.java', 'javac', { name: 'java.util.NoSuchElementException', place: { file: 'Throws.java', line: 5 } }],
    ['throws.js', 'node', { name: 'TypeError', place: { line: 2 } }],
    ['segfaults.c', 'gcc', { kind: 'signal', signal: 'SIGSEGV' }],
  ])("the crash of %s is traced to the student's own code", async ([name, tool, finding], context) => {
    needsPrograms(context, tool);
    expect((await outcomeOf(name)).findings[0]).toMatchObject(finding);
  });

  test('a time limit is called an endless loop only when the input is small and the program busy', async (context) => {
    const options = await useRunner(context, 'sandbox');
    const limits = { time: '100ms', wall: '400ms' };
    expect(kinds(await outcomeOf('loops.py', { limits }, options))).toEqual(['time-limit', 'limit', 'endless-loop']);
    expect(
      kinds(await outcomeOf('loops.py', { limits, tests: [{ input: '1 '.repeat(5000), output: '1' }] }, options)),
    ).toEqual(['time-limit', 'limit']);
    // The interpreter's own start must be a small part of the wall time.
    const longer = { limits: { time: '500ms', wall: '1200ms' } };
    expect(kinds(await outcomeOf('sleeps.py', longer, options))).toEqual(['time-limit', 'limit', 'idle']);
  });

  test('memory-limit is given on evidence', async (context) => {
    const outcome = await outcomeOf(
      'eats-memory.py',
      { limits: { memory: '64MB' } },
      await useRunner(context, 'sandbox'),
    );
    expect(outcome.verdict).toBe('memory-limit');
    expect(outcome.usage.memoryKb).toBeGreaterThan(64 * 1024);
  });

  test('a program at 70% of its time is accepted with far more jobs than processors', async (context) => {
    const suite = suiteWith({ limits: { time: '500ms' }, tests: Array(8).fill({ input: '21', output: '42' }) });
    expect(
      (await judge(suite, program('uses-70-percent.py'), { ...(await useRunner(context, 'sandbox')), jobs: 8 })).grade
        .result.score,
    ).toBe(100);
  });

  test('the portable runner holds the wall time to the time limit, and measures nothing else', async (context) => {
    const outcome = await outcomeOf(
      'loops.py',
      { limits: { time: '50ms', wall: '60s' } },
      await useRunner(context, 'portable'),
    );
    expect(outcome).toMatchObject({ verdict: 'time-limit', usage: { cpuMs: null, memoryKb: null } });
  });
});

test('a program that kills its parent gets the same verdict every time', async (context) => {
  const suite = suiteWith({ tests: Array(12).fill({ input: '21', output: '42' }) });
  const { verdicts } = await judge(suite, program('kills-its-parent.py'), await useRunner(context, 'sandbox'));
  expect(verdicts).toEqual(Array(12).fill('accepted'));
});

test('a file that was handed in does not count as written', async () => {
  const suite = suiteWith(
    { tests: [{ input: 'a', output: 'a', outputFiles: { 'log.txt': 'log.out' } }] },
    { 'log.out': 'a' },
  );
  const handIn = (name: string) => folderWith({ 'log.txt': 'a', [name]: readFileSync(program(name)) });
  expect((await judge(suite, handIn('echo.py'))).outcomes[0].findings).toEqual([
    { kind: 'missing-file', path: 'log.txt' },
  ]);
  expect((await judge(suite, handIn('appends.py'))).verdicts).toEqual(['accepted']);
});

test('a build cannot include a file from outside the sandbox', async (context) => {
  needsPrograms(context, 'gcc');
  const header = join(folderWith({ 'answers.h': 'CANARY' }), 'answers.h');
  const source = join(folderWith({ 'a.c': `#include "${header}"\n` }), 'a.c');
  const { outcomes } = await judge(suiteWith(), source, await useRunner(context, 'sandbox'));
  expect(outcomes[0].findings[0]).toEqual({ kind: 'build-failed', log: expect.stringContaining('No such file') });
});

describe("the suite's own programs", () => {
  test('the generator is given seed and size, and the reference gives the output', async () => {
    const suite = suiteWith({
      generator: program('generates.py'),
      reference: program('doubles.py'),
      tests: [{ name: 'g', generate: { count: 2, seed: 7, size: 3 } }],
    });
    const { grade } = await judge(suite, program('doubles.py'));
    expect(
      grade.tests.map(({ result, preview }) => [result.id, result.verdict, preview.input.text, preview.expected.text]),
    ).toEqual([
      ['g-1', 'accepted', '703\n', '1406\n'],
      ['g-2', 'accepted', '803\n', '1606\n'],
    ]);
  });

  test('the reference is run once, and again only when it changes', async () => {
    const source = readFileSync(program('prints-random.py'), 'utf8');
    const suite = suiteWith({ reference: 'reference.py', tests: [{ input: '1' }] }, { 'reference.py': source });
    const expected = async () => (await judge(suite, program('echo.py'))).grade.tests[0].preview.expected.text;
    const first = await expected();
    expect(await expected()).toBe(first);
    writeFileSync(join(dirname(suite), 'reference.py'), `${source}\n`);
    expect(await expected()).not.toBe(first);
  });

  test('an expected output past the output limit is a judge error', async () => {
    expect((await outcomeOf('doubles.py', { limits: { output: '2B' } })).verdict).toBe('judge-error');
  });

  test('a reference that fails is a judge error on that test, and no score', async () => {
    const suite = suiteWith({ reference: program('fails-on-13.py'), tests: [{ input: '12' }, { input: '13' }] });
    const { verdicts, grade } = await judge(suite, program('doubles.py'));
    expect(verdicts).toEqual(['accepted', 'judge-error']);
    expect(grade.result).toMatchObject({
      status: 'judge-error',
      score: null,
      reason: { kind: 'judge-error', detail: expect.stringContaining('AssertionError') },
    });
  });
});

test('a shared folder lasts through its group alone, and a failure skips the rest', async () => {
  const shared = (name: string, input: string, output: string) => ({ name, input, output, group: 'steps' });
  const tests = [
    shared('a', 'a', 'a'),
    shared('b', 'b', 'ab'),
    shared('c', 'c', 'wrong'),
    shared('d', 'd', 'abcd'),
    { name: 'alone', input: 'e', output: 'e' },
  ];
  const suite = suiteWith({ groups: { steps: { folder: 'shared' } }, tests });
  expect((await judge(suite, program('appends.py'), { jobs: 1 })).verdicts).toEqual([
    'accepted',
    'accepted',
    'wrong-answer',
    'skipped',
    'accepted',
  ]);
  expect((await judge(suite, program('appends.py'), { tests: ['b'] })).verdicts).toEqual(['accepted', 'accepted']);
});
