import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import type { Host } from '../../../../src/core/host.js';
import { COURSE_GAME } from '../../../../src/core/kinds/mastermind/rules.js';
import { toBytes } from '../../../../src/core/text/bytes.js';
import { nodeHost, withHost } from '../../../../src/node/host.js';
import { openRunner } from '../../../../src/node/runners/open-runner.js';
import { findTool } from '../../../../src/node/toolchain.js';
import { hasIsolation } from '../../../support/judge.js';
import { needs } from '../../../support/needs.js';
import { useRunner } from '../../../support/runners.js';
import {
  expectSolver,
  expectWalkAsSeparate,
  play,
  SMALL_GAME,
  SOLVERS,
  solver,
  testsOf,
  UNSEEDED,
} from './walk-cases.js';

describe('in the sandbox', () => {
  let host: Host;
  beforeAll(async () => {
    const python = await findTool('python3');
    if (await hasIsolation('sandbox'))
      host = nodeHost(await openRunner({ isolation: 'sandbox', python, hide: [] }), { jobs: 2 }, python);
  });
  beforeEach((context) => needs(context, host !== undefined, 'the sandbox'));
  afterAll(() => host?.runner.close());

  test.for(SOLVERS)('%s gets the same outcomes by the walk as in separate games', (row) =>
    expectSolver(host, SMALL_GAME, row),
  );

  test.for(UNSEEDED)('%s shares no random choice between its games', async (name) => {
    const { outcomes, walked } = await play(host, solver(name), testsOf(SMALL_GAME), true);
    expect(outcomes.filter(({ verdict }) => verdict !== 'accepted')).toEqual([]);
    // The first guess can win before any choice is made.
    expect(walked).toBeLessThanOrEqual(1);
  });

  test('a walk is discarded when a game of its own goes differently', async () => {
    // Two games of this solver are the same less than once in ten million times.
    const tests = testsOf({ ...COURSE_GAME, digits: 9 }).slice(3000, 3020);
    expect((await play(host, solver('evades-the-guards'), tests, true)).walked).toBe(0);
  });

  test('a walk whose waiting copy is killed gives no wrong outcome', async () => {
    const tests = testsOf(SMALL_GAME);
    const { walked } = await expectWalkAsSeparate(host, solver('kills-its-parent-on-branch'), tests);
    expect(walked).toBeLessThan(tests.length);
  });

  test('two jobs divide the secrets, and only two games are played again', async () => {
    const tests = testsOf({ ...COURSE_GAME, digits: 5 });
    const { outcomes, separate, walked } = await play(host, solver('seeded'), tests, true);
    expect({ separate, walked }).toEqual({ separate: 2, walked: tests.length });
    expect(new Set(outcomes.map(({ verdict }) => verdict))).toEqual(new Set(['accepted']));
  });

  test('each of more than 50 different failures is confirmed by a game of its own', async () => {
    const tests = testsOf({ ...SMALL_GAME, digits: 4 }).slice(0, 64);
    const { outcomes, separate, walked } = await play(host, solver('talks-after-winning'), tests, true);
    expect(new Set(outcomes.map(({ verdict }) => verdict))).toEqual(new Set(['protocol-violation']));
    expect({ separate, walked }).toEqual({ separate: 64, walked: 64 });
  });

  test('one new process confirms an endless loop for all the secrets that reach it', async () => {
    const { outcomes, separate } = await play(host, solver('loops-on-branch'), testsOf(SMALL_GAME, 300), true);
    expect(outcomes.filter(({ verdict }) => verdict === 'time-limit').length).toBeGreaterThan(1);
    expect(separate).toBe(3);
  });

  test("a game's CPU time is the sum along its own path", async () => {
    const program = solver('plain');
    const main = 'import game\ngame.play(on_branch=lambda: sum(range(10_000_000)))\n';
    const slow = { ...program, files: [{ path: 'main.py', content: toBytes(main) }, ...program.files.slice(1)] };
    const { outcomes, walked } = await play(host, slow, testsOf(SMALL_GAME, 20_000), true);
    const times = (near: boolean) =>
      outcomes
        .filter(({ evidence }) => (evidence.transcript.lines[1].text === '20') === near)
        .map(({ usage }) => usage.cpuMs);
    expect(walked).toBe(outcomes.length);
    expect(times(true).length).toBeGreaterThan(1);
    expect(Math.min(...times(true))).toBeGreaterThan(Math.max(...times(false)));
    // If a copy were charged for the copies before it, the slow step would count twice.
    expect(Math.max(...times(true))).toBeLessThan(1.9 * Math.min(...times(true)));
  });

  test.for([
    ['few tests', (tests) => tests.slice(0, 19)],
    [
      'tests that are half open and half hidden',
      (tests) => tests.map((each, at) => ({ ...each, hidden: at % 2 === 0 })),
    ],
    ['different arguments', (tests) => tests.map((each, at) => ({ ...each, args: [at % 2 ? '3' : '03', '3'] }))],
  ])('%s are not walked', async ([, change]) => {
    expect((await play(host, solver('plain'), change(testsOf(SMALL_GAME)), true)).walked).toBe(0);
  });

  test("a game's memory is the peak along its own path", async () => {
    const tests = testsOf(SMALL_GAME).map((each) => ({
      ...each,
      limits: { ...each.limits, memoryKb: 512 * 1024 },
    }));
    const { outcomes, walked } = await expectWalkAsSeparate(host, solver('eats-memory-briefly'), tests);
    expect(walked).toBe(tests.length);
    expect(outcomes.map(({ usage }) => usage.memoryKb > 64 * 1024)).toEqual(
      outcomes.map(({ game }) => game.guesses >= 3),
    );
  });

  test('a brief peak above the memory limit is found on every branch', async () => {
    const { outcomes } = await expectWalkAsSeparate(host, solver('eats-memory-briefly'), testsOf(SMALL_GAME));
    expect(outcomes.map(({ verdict }) => verdict === 'memory-limit')).toEqual(
      outcomes.map(({ game }) => game.guesses >= 3),
    );
  });

  test('a game that comes close to the memory limit is played separately', async () => {
    const tests = testsOf(SMALL_GAME).map((each) => ({
      ...each,
      limits: { ...each.limits, memoryKb: 90 * 1024 },
    }));
    const { outcomes, walked } = await expectWalkAsSeparate(host, solver('eats-memory-briefly'), tests);
    expect(outcomes.filter(({ verdict }) => verdict !== 'accepted')).toEqual([]);
    expect(walked).toBeLessThanOrEqual(outcomes.filter(({ game }) => game.guesses < 3).length);
  });

  test('--cold turns the walk off', async () => {
    expect((await play({ ...host, warm: false }, solver('plain'), testsOf(SMALL_GAME).slice(0, 20), true)).walked).toBe(
      0,
    );
  });
});

test.for(['none', 'user'])('the walk also works with the isolation %s', async (runner, context) => {
  await withHost(await useRunner(context, runner), [], async (host) => {
    for (const name of ['seeded', 'crashes-on-branch', 'chatters-on-branch']) {
      const tests = testsOf(SMALL_GAME);
      expect((await expectWalkAsSeparate(host, solver(name), tests)).walked).toBe(tests.length);
    }
  });
});
