import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, type TestContext, test } from 'vitest';
import { parse } from 'yaml';
import { allCodes, COURSE_GAME, drawSecrets } from '../../src/core/kinds/mastermind/rules.js';
import { toText } from '../../src/core/text/bytes.js';
import { idsOf, load, refusal } from '../suite/loading.js';
import { python, ROOT } from './programs.js';

const REFERENCE = 'reference/mastermind/mastermind.py';
const LOWEST_FIT = 'reference/mastermind/accepted/lowest-fit.py';
const OPTIMAL = 'reference/mastermind/accepted/optimal/main.py';
const CODES = allCodes(COURSE_GAME);

/** The course's rule, computed another way: the digits that occur anywhere in the secret, minus the good ones. */
function oracle(guess: string, secret: string) {
  const good = [0, 1, 2, 3].filter((at) => guess[at] === secret[at]).length;
  const present = guess.replace(new RegExp(`[^${secret}]`, 'g'), '').length;
  return `${good}${present - good}`;
}

/** Plays one game. Returns the program's guesses and its last line. */
async function play(context: TestContext, program: string, replyTo: (guess: string) => string) {
  const solver = python(context).start(program);
  const said: string[] = [];
  for await (const line of solver) {
    said.push(line);
    if (said.length > COURSE_GAME.maxGuesses) solver.kill();
    else if (CODES.includes(line)) solver.stdin.write(`${replyTo(line)}\n`);
  }
  return { guesses: said.slice(0, -1), ending: said.at(-1) };
}

test.for([
  ['1234', '1111', '13'],
  ['1111', '1234', '10'],
  ['1334', '1213', '12'],
  ['1223', '2222', '22'],
  ['1234', '1233', '31'],
  ['1122', '2211', '04'],
] as const)('the oracle answers secret %s and guess %s with %s', ([secret, guess, reply]) => {
  expect(oracle(guess, secret)).toBe(reply);
});

describe.for([REFERENCE, LOWEST_FIT, OPTIMAL])('%s', (program) => {
  test('finds the secret and says ganhei', async (context) => {
    const wins = fc.asyncProperty(fc.constantFrom(...CODES), async (secret) => {
      const { guesses, ending } = await play(context, program, (guess) => oracle(guess, secret));
      expect([guesses.at(-1), ending]).toEqual([secret, 'ganhei']);
    });
    await fc.assert(wins, { seed: 346, numRuns: 8 });
  });

  test.for(['00', '04', '21'])('says erro as soon as the constant reply %s fits no secret', async (reply, context) => {
    const { guesses, ending } = await play(context, program, () => reply);
    const someFits = (made: string[]) => CODES.some((code) => made.every((guess) => oracle(guess, code) === reply));
    expect([someFits(guesses.slice(0, -1)), someFits(guesses), ending]).toEqual([true, false, 'erro']);
  });
});

test('the reference earns all the points for efficiency, on the open games and on all', async (context) => {
  const suite = parse(readFileSync(join(ROOT, 'suites/mastermind/suite.yaml'), 'utf8'));
  const entries: { secret?: number; secrets?: { random: number; seed: number } }[] = suite.tests;
  const open = entries.flatMap(({ secret }) => (secret ? [String(secret)] : []));
  const hidden = entries.flatMap(({ secrets }) =>
    secrets ? drawSecrets(COURSE_GAME, secrets.random, secrets.seed) : [],
  );
  const counts: number[] = [];
  for (const secret of [...open, ...hidden]) {
    const { guesses } = await play(context, REFERENCE, (guess) => oracle(guess, secret));
    expect(guesses.at(-1)).toBe(secret);
    counts.push(guesses.length);
  }
  expect(counts).toHaveLength(60);
  for (const games of [counts.slice(0, open.length), counts]) {
    expect(games.reduce((sum, count) => sum + count) / games.length).toBeLessThanOrEqual(suite.game.efficiency.full);
  }
});

test('the optimal table is one strategy that wins all 1296 games in 5480 guesses', () => {
  const table = readFileSync(join(ROOT, 'reference/mastermind/accepted/optimal/games.txt'), 'utf8');
  const games = table.trim().split('\n');
  const guessAfter = new Map<string, string>();
  let total = 0;
  const replayed = CODES.map((secret, index) => {
    const turns: string[] = [];
    for (const guess of games[index]?.match(/[1-6]{4}/g) ?? []) {
      // Games with the same earlier turns must make the same guess. Otherwise the table depends on the secret.
      const history = turns.join(' ');
      const agreed = guessAfter.get(history) ?? guess;
      guessAfter.set(history, agreed);
      turns.push(agreed, oracle(agreed, secret));
      total++;
    }
    expect(turns.at(-1)).toBe('40');
    return turns.join(' ');
  });
  expect(games).toEqual(replayed);
  expect(total).toBe(5480);
});

describe('a game in a suite file', () => {
  test('is needed for a test that has a secret', async () => {
    expect(await refusal(load('tests: [{ secret: 1334 }]'))).toMatch(/needs a game/);
  });

  test('has a test for each secret, and no secret in an id', async () => {
    const entries =
      '[{ secret: 1334 }, { name: r, secrets: { random: 2, seed: 9 } }, { secrets: [adversary, impossible] }, { secrets: all }]';
    const suite = await load(`game: { name: mastermind }\ntests: ${entries}`);
    const secrets = suite.tests.map(({ task, input }) => task.kind === 'game' && toText(input));
    expect(secrets.slice(0, 6)).toEqual(['1334', ...drawSecrets(COURSE_GAME, 2, 9), 'adversary', 'impossible', '1111']);
    expect(idsOf(suite).slice(0, 6)).toEqual(['1', 'r-1', 'r-2', '4', '5', '6']);
    expect(secrets).toHaveLength(5 + 1296);
  });

  test('merges with the one that it extends', async () => {
    const base =
      'game: { name: mastermind, length: 3, efficiency: { share: 0.4, full: 4.6, zero: 8 } }\ntests: [{ secret: 123 }]';
    const suite = await load('extends: base.yaml\ngame: { rule: classic, endings: required }', { 'base.yaml': base });
    expect(suite.defaults.task.game).toEqual({ ...COURSE_GAME, length: 3, rule: 'classic', endings: 'required' });
    expect(suite.parts).toEqual([{ kind: 'efficiency', share: 0.4, full: 4.6, zero: 8 }]);
  });

  test.each([
    ['', 'secret: 1337', /not a legal secret.*4 digits from 1 to 6/s],
    ['', 'secrets: [1234, adversery]', /did you mean "adversary"/],
    ['', 'secrets: { random: 1297 }', /only 1296/],
    ['', 'secrets: 5', /write all, a list/],
    ['', 'input: 1', /no place in a game/],
    ['', 'hidden: true', /no secret/],
    ['length: 9', 'secrets: all', /more than the limit of 100000/],
    ['efficiency: { share: 1, full: 8, zero: 4 }', 'secret: 1111', /must be more than "full"/],
    ['efficiency: { share: 1, full: 4, zero: 8 }', 'secret: adversary', /fixed secret/],
  ])('refuses {%s} with {%s}', async (game, entry, message) => {
    expect(await refusal(load(`game: { name: mastermind, ${game} }\ntests: [{ ${entry} }]`))).toMatch(message);
  });
});
