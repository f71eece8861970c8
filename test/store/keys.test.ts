import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import type { Batch } from '../../src/batch/grade-class.js';
import { withoutRun } from '../../src/core/judge/not-run.js';
import type { Mastermind } from '../../src/core/kinds/mastermind/model.js';
import type { PlainTask } from '../../src/core/kinds/plain/task.js';
import { LANGUAGES } from '../../src/core/languages/table.js';
import type { Evaluator } from '../../src/core/model/comparison.js';
import { completeLimits } from '../../src/core/model/limits.js';
import type { Program } from '../../src/core/model/program.js';
import type { Group } from '../../src/core/model/suite.js';
import type { Task, Test } from '../../src/core/model/test.js';
import type { Executor } from '../../src/core/run/run-units.js';
import { assembleProgram } from '../../src/core/upload/assemble.js';
import { folderWith } from '../support/folder.js';

const build = vi.hoisted(() => ({ id: '' }));
vi.mock('../../src/node/files/package.js', async (original) => ({
  ...(await original<object>()),
  get BUILD_ID() {
    return build.id;
  },
}));
beforeEach(() => {
  build.id = 'first';
});

const file = (path: string, text: string) => ({ path, content: Buffer.from(text) });
const programOf = (source = 'a', provided = 'b'): Program =>
  assembleProgram('s', [file('lab.c', source)], { languages: LANGUAGES, provide: [file('lib.h', provided)] });
const evaluator = (source = 'a'): Evaluator => ({
  program: programOf(source),
  protocol: 'kattis',
  args: [],
  fullScore: 1,
});
const PROGRAM = programOf();
const PLAIN: PlainTask = {
  kind: 'plain',
  input: Buffer.from('1'),
  expected: Buffer.from('2'),
  outputFiles: [],
  compare: { mode: 'exact' },
  view: 'text',
};
const GAME: Mastermind = {
  name: 'mastermind',
  length: 4,
  digits: 6,
  rule: 'course',
  maxGuesses: 30,
  endings: 'optional',
};
const checked = (source?: string): Task => ({ ...PLAIN, compare: { mode: 'checker', checker: evaluator(source) } });
const dialogue = (source?: string): Task => ({
  kind: 'interactive',
  interactor: evaluator(source),
  input: PLAIN.input,
  answer: PLAIN.expected,
});
const testOf = (id: string, task: Task): Test => ({
  id,
  hidden: false,
  weight: 1,
  limits: completeLimits({}),
  args: [],
  data: [],
  task,
});
const TESTS = [
  testOf('plain', PLAIN),
  testOf('checked', checked()),
  testOf('dialogue', dialogue()),
  testOf('game', { kind: 'game', game: GAME, secret: '1234' }),
];
const ALL = TESTS.map(({ id }) => id);

interface Change {
  readonly program?: Program;
  readonly judge?: Partial<Executor>;
  readonly tests?: Readonly<Record<string, Partial<Test>>>;
  readonly groups?: readonly Group[];
  readonly fresh?: boolean;
  /** The test that meets a judge error. */
  readonly faulty?: string;
}

/** The ids of the tests that a batch runs. */
async function ran(out: string, change: Change = {}): Promise<string[]> {
  const ids: string[] = [];
  const judge: Executor = {
    isolation: 'sandbox',
    supervised: true,
    capacity: 1,
    toolchainVersion: async () => 'gcc 14',
    async judge(_, units) {
      ids.push(...units.flat().map(({ id }) => id));
      const outcome = withoutRun('judge-error', { kind: 'judge-error', detail: 'the checker crashed' });
      return units.map((unit) =>
        unit.map(({ id }) => (id === change.faulty ? outcome : { ...outcome, verdict: 'accepted' })),
      );
    },
    ...change.judge,
  };
  const tests = TESTS.map((each) => ({ ...each, ...change.tests?.[each.id] }));
  const batch = await Batch.open(judge, { tests, groups: change.groups ?? [] }, { out, fresh: change.fresh });
  await batch.judge('s', change.program ?? PROGRAM);
  return ids;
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
  ['the toolchain', { judge: { toolchainVersion: async () => 'gcc 15' } }, ALL],
  ['the isolation', { judge: { isolation: 'user' } }, ALL],
  ['the supervision', { judge: { supervised: false } }, ALL],
  ['--fresh', { fresh: true }, ALL],
  ['the input', plain({ task: { ...PLAIN, input: Buffer.from('3') } }), ['plain']],
  ['the expected output', plain({ task: { ...PLAIN, expected: Buffer.from('3') } }), ['plain']],
  ['an output file', plain({ task: { ...PLAIN, outputFiles: [file('out', '')] } }), ['plain']],
  ['the comparison', plain({ task: { ...PLAIN, compare: { mode: 'lines', ignoreCase: false } } }), ['plain']],
  ['the time limit', plain({ limits: completeLimits({ cpuMs: 1 }) }), ['plain']],
  ['the memory limit', plain({ limits: completeLimits({ memoryKb: 1 }) }), ['plain']],
  ['the output limit', plain({ limits: completeLimits({ outputBytes: 1 }) }), ['plain']],
  ['the arguments', plain({ args: ['-v'] }), ['plain']],
  ['a data file', plain({ data: [file('data', '')] }), ['plain']],
  ['the checker', { tests: { checked: { task: checked('other') } } }, ['checked']],
  ['the interactor', { tests: { dialogue: { task: dialogue('other') } } }, ['dialogue']],
  ['the secret', { tests: { game: { task: { kind: 'game', game: GAME, secret: '1111' } } } }, ['game']],
  [
    'a game setting',
    { tests: { game: { task: { kind: 'game', game: { ...GAME, maxGuesses: 9 }, secret: '1234' } } } },
    ['game'],
  ],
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
  ['a name, a hint and hiding', plain({ id: 'renamed', hint: 'Think', hidden: true }), []],
  ['where the download is', { program: { ...PROGRAM, name: 'elsewhere/s' } }, []],
])('changing %s runs just what it could change', async (_, change, expected) => {
  const out = folderWith();
  expect(await ran(out)).toEqual(ALL);
  expect(await ran(out, change)).toEqual(expected);
});

test("changing aval's version runs everything", async () => {
  const out = folderWith();
  await ran(out);
  build.id = 'second';
  expect(await ran(out)).toEqual(ALL);
});

test('a judge error is never reused, and repeating it stores nothing more', async () => {
  const out = folderWith();
  await ran(out, { faulty: 'checked' });
  expect(await ran(out, { faulty: 'checked' })).toEqual(['checked']);
  expect(readdirSync(join(out, 'store/records'))).toHaveLength(1);
  expect(await ran(out)).toEqual(['checked']);
  expect(await ran(out)).toEqual([]);
});
