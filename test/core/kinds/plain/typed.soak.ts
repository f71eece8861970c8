/** Typed input in every built-in language, and under every runner. The tests run four at a time, so they disturb each other. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../support/folder.js';
import { fixture, judge } from '../../../support/judge.js';
import { needsPrograms } from '../../../support/needs.js';
import { suiteWith } from '../../../support/plain.js';
import { RUNNERS, useRunner } from '../../../support/runners.js';

const fileWith = (name: string, source: string) => join(folderWith({ [name]: source }), name);
const numbers = Array.from({ length: 100 }, (_, at) => at);
const input = numbers.join('\n');
// With `exact` and `echo`, one line that is typed too early or too late fails the test.
const echoed = { input, echo: true, output: `${numbers.map((n) => `n: ${n}\n${2 * n}\n`).join('')}n: ` };
const tests = [
  ...Array(4).fill({ ...echoed, compare: 'exact', output: undefined, outputFile: 'echoed.txt' }),
  { input, prompts: 'ignore', output: numbers.map((n) => 2 * n).join('\n') },
  { input: '1\nx', prompts: 'ignore', exit: 'any', output: '2' },
];

async function expectRightExchanges(program: string, options: object) {
  const suite = suiteWith({ tests }, { 'echoed.txt': echoed.output });
  const { verdicts, outcomes } = await judge(suite, fixture(`typed/${program}`), { ...options, jobs: 4 });
  expect(verdicts, JSON.stringify(outcomes[0]).slice(0, 900)).toEqual([...Array(5).fill('accepted'), 'runtime-error']);
  expect(outcomes[5].evidence.exchange?.lines).toEqual([
    { printed: 'n: ', typed: '1' },
    { printed: '2' },
    { printed: 'n: ', typed: 'x' },
  ]);
}

test.for([
  ['gcc', 'doubles.c'],
  ['g++', 'doubles.cpp'],
  ['javac', 'Doubles.java'],
  ['node', 'doubles.mjs'],
  ['ghc', 'doubles.hs'],
  ['swipl', 'doubles.pl'],
  ['rustc', 'doubles.rs'],
])('%s gets each line when it waits, and its crash is not forgiven', async ([tool, program], context) => {
  needsPrograms(context, tool);
  await expectRightExchanges(program, await useRunner(context, 'sandbox'));
});

test.for(RUNNERS)('Python has the same exchange under the runner %s', async (runner, context) => {
  await expectRightExchanges('doubles.py', await useRunner(context, runner));
});

const SUM = 'console.log(text.trim().split("\\n").reduce((a, b) => a + +b, 0))';
const READERS = [
  ['a.js', `const text = require('fs').readFileSync(0, 'utf8'); ${SUM}`],
  ['a.js', `const text = require('fs').readFileSync('/dev/stdin', 'utf8'); ${SUM}`],
  ['a.js', `let text = ''; process.stdin.on('data', (d) => text += d).on('end', () => ${SUM})`],
  ['a.mjs', `let text = ''; for await (const d of process.stdin) text += d; ${SUM}`],
  ['a.py', 'print(sum(map(int, open(0))))'],
  ['a.py', 'print(sum(map(int, open("/dev/stdin"))))'],
  ['a.py', 'import select\nselect.select([0], [], [])\nprint(int(input()) + int(input()))'],
  ['a.py', 'import getpass\nprint(int(getpass.getpass()) + int(input()))'],
];

test.for(['none', 'user', 'sandbox'] as const)(
  'other ways to read work with the isolation %s',
  async (runner, context) => {
    const options = await useRunner(context, runner);
    const suite = suiteWith({ stdin: 'typed', tests: [{ input: '1\n2', output: '3' }] });
    for (const [name, source] of READERS) {
      const [outcome] = (await judge(suite, fileWith(name, source), options)).outcomes;
      expect.soft(outcome.verdict, `${source}\n${outcome.evidence.stderr?.text}`).toBe('accepted');
    }
  },
);

test.for(['portable', 'sandbox'] as const)(
  'long lines, control keys and endless reads, under %s',
  async (runner, context) => {
    const copy = 'import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())';
    const texts = [4092, 4093, 4094, 8186, 70_000].map((size) => `${'x'.repeat(size)}\n\nb\n`);
    const forever = (body: string) => `exec("while True:\\n try: ${body}\\n except EOFError: pass")`;
    const suite = suiteWith(
      {
        stdin: 'typed',
        compare: 'exact',
        tests: [
          ...[...texts, 'a\x03\x04\x11\x13\x15\x16\x1a\x7fé\n\x04\n'].map((text) => ({
            input: `${copy}\n${text}`,
            output: text,
          })),
          { input: forever('input()'), output: '', limits: { time: '300ms' } },
          { input: forever("input('n: ')"), output: '', limits: { output: '10KB' } },
        ],
      },
      {},
    );
    const program = fileWith('a.py', 'import sys\nexec(sys.stdin.buffer.readline())');
    const { verdicts } = await judge(suite, program, await useRunner(context, runner));
    expect(verdicts).toEqual([...Array(6).fill('accepted'), 'time-limit', 'output-limit']);
  },
);
