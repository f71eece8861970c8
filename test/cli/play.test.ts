import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { aval, ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { fixture } from '../support/judge.js';
import { needsPrograms } from '../support/needs.js';

const program = (name: string) => fixture(`mastermind/${name}`);

test("aval6 prints the course's lines, then the verdict and the guesses", async () => {
  const { stdout } = await execa(process.execPath, [`${ROOT}dist/aval6.js`, program('wins.py'), '1334']);
  expect(stdout).toMatch(
    /^ word: 1334\nchute: 1213\nresp\.: 12\nchute: 1334\nresp\.: 40\nchute: ganhei\n\nverdict: accepted\nguesses: 2\n/,
  );
});

test('a bad line is shown with its turn and the secrets left', async () => {
  const { stdout, exitCode } = await aval(['play', program('malformed-guess.py'), '1334']);
  expect(exitCode).toBe(1);
  expect(stdout).toContain('chute: 1237\nformato errado\n');
  expect(stdout).toMatch(/Turn 2, output line 2: "1237" is not a guess.*\d+\ssecrets\sstill\sfitted/s);
});

test("the program's stderr is shown separately, as text", async () => {
  const { stdout, stderr } = await aval(['play', program('chatty.py'), '1334']);
  expect(stdout).not.toContain('thinking');
  expect(stderr).toContain('thinking \\u{001B}[31m');
});

test('a random secret is printed, so that the game can be played again', async () => {
  const { stdout } = await aval(['play', 'reference/mastermind/mastermind.py']);
  expect(stdout).toMatch(/^ word: ([1-6]{4})\n.*verdict: accepted.*mastermind\.py \1$/s);
});

test.for(['7777', '123', '0123', 'abcd'])('%s is not a legal secret', async (secret) => {
  expect(await aval(['play', program('wins.py'), secret])).toMatchObject({ exitCode: 2, stdout: '' });
});

test('a program that is already built can play', async (context) => {
  needsPrograms(context, 'gcc');
  const built = join(folderWith(), 'a.out');
  await execa('gcc', ['-O2', '-o', built, `${ROOT}reference/mastermind/accepted/knuth.c`]);
  expect((await aval(['play', built, '6543'])).exitCode).toBe(0);
});

test('--all prints a summary of the games', async () => {
  const args = ['play', program('guess-limit.py'), '--all', '--digits', '2', '--max-guesses', '2'];
  expect((await aval(args)).stdout).toMatch(/wins +0 of 16\n.*lost +1111 1112 /s);
  const won = ['play', program('wins-silently.py'), '--all', '--digits', '4', '--json'];
  expect(JSON.parse((await aval(won)).stdout).submissions[0].games).toEqual({
    played: 256,
    wins: 1,
    total: 1,
    mean: 1,
    worst: 1,
    histogram: { 1: 1 },
  });
});
