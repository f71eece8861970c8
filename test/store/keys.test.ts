import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import type { Host } from '../../src/core/host.js';
import type { Mastermind } from '../../src/core/kinds/mastermind/model.js';
import type { PlainTask } from '../../src/core/kinds/plain/task.js';
import { LANGUAGES } from '../../src/core/languages/table.js';
import type { Evaluator } from '../../src/core/model/comparison.js';
import { completeLimits } from '../../src/core/model/limits.js';
import { withoutRun } from '../../src/core/model/outcome.js';
import type { Program } from '../../src/core/model/program.js';
import { type Group, type Test, unitsOf } from '../../src/core/model/test.js';
import { runTests } from '../../src/core/run/run-tests.js';
import type { Executor } from '../../src/core/run/run-units.js';
import { assembleProgram } from '../../src/core/upload/assemble.js';
import { SUPPORT } from '../../src/node/files/package.js';
import { unitKeys } from '../../src/store/keys.js';
import { FolderStore } from '../../src/store/result-store.js';
import { folderWith } from '../support/folder.js';
import { testWith } from '../support/plain.js';

const ids = vi.hoisted(() => ({ build: '', judge: '' }));
vi.mock('../../src/node/files/package.js', async (original) => ({
  ...(await original<object>()),
  get BUILD_ID() {
    return ids.build;
  },
  get JUDGE_ID() {
    return ids.judge;
  },
}));
beforeEach(() => {
  Object.assign(ids, { build: 'first', judge: 'first' });
});

const file = (path: string, text: string) => ({ path, content: Buffer.from(text) });
const BASE = await assembleProgram(SUPPORT, 's', [file('lab.c', 'a')], { languages: LANGUAGES });
const programOf = (source = 'a', provided = 'b'): Program => ({
  ...BASE,
  files: [file('lab.c', source), { ...file('lib.h', provided), provided: true }],
});
const evaluator = (source = 'a'): Evaluator => ({
  program: programOf(source),
  protocol: 'kattis',
  args: [],
  fullScore: 1,
});
const PROGRAM = programOf();
const PLAIN: PlainTask = { kind: 'plain', compare: { mode: 'exact' }, view: 'text' };
const GAME: Mastermind = {
  name: 'mastermind',
  length: 4,
  digits: 6,
  rule: 'course',
  maxGuesses: 30,
  endings: 'optional',
};
const checked = (source?: string): PlainTask => ({
  ...PLAIN,
  compare: { mode: 'checker', checker: evaluator(source) },
});
const dialogue = (source?: string) => ({ kind: 'interactive', interactor: evaluator(source) });
const game = (settings: Partial<Mastermind> = {}) => ({ kind: 'game', game: { ...GAME, ...settings } });
const TEXTS = { input: Buffer.from('1'), expected: Buffer.from('2') };
const TESTS: Test[] = [
  testWith({ id: 'plain', task: PLAIN, ...TEXTS }),
  testWith({ id: 'checked', task: checked(), ...TEXTS }),
  testWith({ id: 'dialogue', task: dialogue(), ...TEXTS }),
  testWith({ id: 'game', task: game(), input: Buffer.from('1234') }),
];
const ALL = TESTS.map(({ id }) => id);

interface Change {
  readonly program?: Program;
  readonly executor?: Partial<Executor>;
  readonly tests?: Readonly<Record<string, Partial<Test>>>;
  readonly groups?: readonly Group[];
  readonly fresh?: boolean;
  /** The test that gets a judge error. */
  readonly faulty?: string;
}

/** The ids of the tests that are run, and not taken from the store. */
async function ran(out: string, change: Change = {}): Promise<string[]> {
  const testIds: string[] = [];
  const executor: Executor = {
    isolation: 'sandbox',
    supervised: true,
    capacity: 1,
    toolchainVersion: async () => 'gcc 14',
    async run(_, units) {
      testIds.push(...units.flat().map(({ id }) => id));
      const outcome = withoutRun('judge-error', { kind: 'judge-error', detail: 'the checker crashed' });
      return units.map((unit) =>
        unit.map(({ id }) => (id === change.faulty ? outcome : { ...outcome, verdict: 'accepted' })),
      );
    },
    ...change.executor,
  };
  const tests = TESTS.map((each) => ({ ...each, ...change.tests?.[each.id] }));
  const groups = change.groups ?? [];
  const units = unitsOf(tests, groups);
  const keys = await unitKeys(executor, units);
  const store = new FolderStore(executor, new Map(units.map(([first], at) => [first, keys[at]])), out, change);
  // With an executor of its own, runTests does not use the host.
  await runTests({} as Host, change.program ?? PROGRAM, { tests, groups }, { executor, store: store.of('s') });
  return testIds;
}

const plain = (fields: Partial<Test>): Change => ({ tests: { plain: fields } });
const language = (fields: Partial<Program['language']>): Change => ({
  program: { ...PROGRAM, language: { ...PROGRAM.language, ...fields } },
});

test.each<[string, Change, string[]]>([
  ['the source', { program: programOf('other') }, ALL],
  ['a provided file', { program: programOf('a', 'other') }, ALL],
  ['the entry', { program: { ...PROGRAM, entry: 'other.c' } }, ALL],
  ['the build command', language({ build: ['cc', '{sources}'] }), ALL],
  ['the build flags', language({ flags: ['-ansi'] }), ALL],
  ['the run command', language({ run: ['other'] }), ALL],
  ['the toolchain', { executor: { toolchainVersion: async () => 'gcc 15' } }, ALL],
  ['the isolation', { executor: { isolation: 'user' } }, ALL],
  ['the supervision', { executor: { supervised: false } }, ALL],
  ['--fresh', { fresh: true }, ALL],
  ['the input', plain({ input: Buffer.from('3') }), ['plain']],
  ['the expected output', plain({ expected: Buffer.from('3') }), ['plain']],
  ['an output file', plain({ outputFiles: [file('out', '')] }), ['plain']],
  ['the comparison', plain({ task: { ...PLAIN, compare: { mode: 'lines', ignoreCase: false } } }), ['plain']],
  ['the time limit', plain({ limits: completeLimits({ cpuMs: 1 }) }), ['plain']],
  ['the memory limit', plain({ limits: completeLimits({ memoryKb: 1 }) }), ['plain']],
  ['the output limit', plain({ limits: completeLimits({ outputBytes: 1 }) }), ['plain']],
  ['the arguments', plain({ args: ['-v'] }), ['plain']],
  ['a data file', plain({ data: [file('data', '')] }), ['plain']],
  ['the checker', { tests: { checked: { task: checked('other') } } }, ['checked']],
  ['the interactor', { tests: { dialogue: { task: dialogue('other') } } }, ['dialogue']],
  ["the interactor's input", { tests: { dialogue: { input: Buffer.from('3') } } }, ['dialogue']],
  ["the interactor's answer", { tests: { dialogue: { expected: Buffer.from('3') } } }, ['dialogue']],
  ['the secret', { tests: { game: { input: Buffer.from('1111') } } }, ['game']],
  ['a game setting', { tests: { game: { task: game({ maxGuesses: 9 }) } } }, ['game']],
  [
    'which tests share a folder',
    {
      tests: { plain: { group: 'g' }, checked: { group: 'g' } },
      groups: [{ name: 'g', scoring: 'sum', folder: 'shared' }],
    },
    ['plain', 'checked'],
  ],
  ['nothing', {}, []],
  ['a weight', plain({ weight: 5 }), []],
  ['a name, a hint and hiding', plain({ id: 'renamed', hint: { text: 'Think' }, hidden: true }), []],
  ['where the download is', { program: { ...PROGRAM, name: 'elsewhere/s' } }, []],
])('changing %s runs only the tests that it could affect', async (_, change, expected) => {
  const out = folderWith();
  expect(await ran(out)).toEqual(ALL);
  expect(await ran(out, change)).toEqual(expected);
});

test('a change of JUDGE_ID runs everything', async () => {
  const out = folderWith();
  await ran(out);
  ids.judge = 'second';
  expect(await ran(out)).toEqual(ALL);
});

test('a change of BUILD_ID alone runs nothing', async () => {
  const out = folderWith();
  await ran(out);
  ids.build = 'second';
  expect(await ran(out)).toEqual([]);
});

test('a judge error is never reused, and repeating it stores nothing more', async () => {
  const out = folderWith();
  await ran(out, { faulty: 'checked' });
  expect(await ran(out, { faulty: 'checked' })).toEqual(['checked']);
  expect(readdirSync(join(out, 'store/records'))).toHaveLength(1);
  expect(await ran(out)).toEqual(['checked']);
  expect(await ran(out)).toEqual([]);
});
