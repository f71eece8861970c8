import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { allCodes, COURSE_GAME } from '../../../../src/core/kinds/mastermind/rules.js';
import { LANGUAGES } from '../../../../src/core/languages/table.js';
import { completeLimits, MB } from '../../../../src/core/model/limits.js';
import { runTests } from '../../../../src/core/run/run-tests.js';
import { NO_BYTES, toBytes } from '../../../../src/core/text/bytes.js';
import { fixture } from '../../../support/judge.js';

/** Each solver, a verdict that it must get on some secret, and for how many secrets the walk must decide. */
export const SOLVERS = [
  ...[
    ...['plain', 'seeded', 'seeded-after-import', 'seeded-generator', 'seeded-by-replies', 'set-order'],
    ...['common-modules', 'readline', 'iterates-stdin', 'reads-bytes', 'reads-raw', 'relies-on-input-to-flush'],
    ...[
      'writes-in-pieces',
      'guesses-ahead',
      'debugs-on-stderr',
      'needs-full-shutdown',
      'reopens-stdout',
      'reads-a-file-slowly',
    ],
  ].map((name) => [name, 'accepted', 'all']),
  ['crashes-on-branch', 'runtime-error', 'all'],
  ['recurses-on-branch', 'runtime-error', 'all'],
  ['reads-after-winning', 'runtime-error', 'all'],
  ['loops-on-branch', 'time-limit', 'all'],
  ['floods-on-branch', 'output-limit', 'all'],
  ['eats-memory-on-branch', 'memory-limit', 'most'],
  ...[
    ...['exits-on-branch', 'chatters-on-branch', 'stalls-on-branch', 'never-flushes', 'reads-to-the-end'],
    ...['talks-after-winning', 'repeats-one-guess', 'never-reads'],
  ].map((name) => [name, 'protocol-violation', 'all']),
  ...['uses-a-thread-on-branch', 'writes-on-branch'].map((name) => [name, 'accepted', 'most']),
  ...[
    ...['uses-a-thread', 'forks', 'writes-a-log', 'opens-stdin', 'reads-descriptor', 'reads-the-clock'],
    ...['reads-the-date', 'latin-1'],
  ].map((name) => [name, 'accepted', 'none']),
];

export const UNSEEDED = [
  '',
  '-by-name',
  '-generator',
  '-again',
  '-system',
  '-by-the-clock',
  '-opening',
  '-restored',
  '-after-import',
].map((how) => `unseeded${how}`);

export const SMALL_GAME = { ...COURSE_GAME, length: 3, digits: 3, maxGuesses: 12 };

export function solver(name: string) {
  const file = (path: string, from: string) => ({ path, content: readFileSync(fixture(`mastermind/walk/${from}.py`)) });
  const files = [file('main.py', name), file('game.py', 'game')];
  return { name, language: LANGUAGES.find(({ id }) => id === 'python'), entry: 'main.py', files };
}

export function testsOf(game, cpuMs = 5000) {
  const limits = completeLimits({ cpuMs, wallMs: 20_000, memoryKb: 64 * 1024, outputBytes: MB });
  const shared = { hidden: false, weight: 1, limits, data: [], expected: NO_BYTES, outputFiles: [] };
  const [args, task] = [[String(game.length), String(game.digits)], { kind: 'game', game }];
  return [...allCodes(game), 'adversary', 'impossible'].map((id) => ({
    ...shared,
    id,
    input: toBytes(id),
    args,
    task,
  }));
}

/** Plays the tests. `walked` counts the outcomes that came from a walk, and `separate` the games that had a process of their own. */
export async function play(host, program, tests, walks: boolean) {
  const usages = new Set();
  const counts = { separate: 0, progress: 0 };
  const open = async (spec) => {
    const box = await host.runner.open(spec);
    const converse = (request, listener) => {
      counts.separate++;
      const conversation = box.converse(request, listener);
      conversation.facts.then(({ usage }) => usages.add(usage)).catch(() => {});
      return conversation;
    };
    return { ...box, converse };
  };
  const onProgress = (more: number) => {
    expect(more).toBeGreaterThanOrEqual(0);
    counts.progress += more;
  };
  const counting = { ...host, walks, runner: { ...host.runner, open } };
  const outcomes = (await runTests(counting, program, { tests, groups: [] }, { onProgress })).map((run) => run.outcome);
  expect(counts.progress).toBe(tests.length);
  return { outcomes, separate: counts.separate, walked: outcomes.filter(({ usage }) => !usages.has(usage)).length };
}

/** Plays every secret by the walk and separately, and expects the same outcome for each. */
export async function expectWalkAsSeparate(host, program, tests) {
  const [walk, separate] = [await play(host, program, tests, true), await play(host, program, tests, false)];
  expect(separate.walked).toBe(0);
  expect(walk.outcomes.map(comparable)).toEqual(separate.outcomes.map(comparable));
  return walk;
}

export async function expectSolver(host, game, [name, verdict, share]: string[]) {
  const tests = testsOf(game, verdict === 'time-limit' ? 300 : undefined);
  const { outcomes, walked } = await expectWalkAsSeparate(host, solver(name), tests);
  expect(outcomes.map((outcome) => outcome.verdict)).toContain(verdict);
  // The secret that the first guess wins may be walked even so.
  expect(walked === tests.length ? 'all' : walked > tests.length / 2 ? 'most' : walked <= 1 ? 'none' : walked).toBe(
    share,
  );
}

/** How much a program writes to stderr before it is stopped varies, also between two separate games. */
function comparable({ usage: _, findings, evidence, ...outcome }) {
  const wasStopped = ['protocol-violation', 'output-limit'].includes(outcome.verdict);
  return {
    ...outcome,
    findings: findings.filter(({ kind }) => kind !== 'busy-machine'),
    evidence: wasStopped ? evidence.transcript : JSON.stringify(evidence).replace(/aval-box-\w+/g, 'box'),
  };
}
