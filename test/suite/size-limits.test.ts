import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { MAX_FILE_BYTES, MAX_TESTS } from '../../src/core/model/limits.js';
import { findLongList } from '../../src/node/yaml/long-list.js';
import { suiteFromKattis } from '../../src/suite/kattis/package.js';
import { loadSuite } from '../../src/suite/load.js';
import { DISK, zipTree } from '../../src/suite/tree.js';
import { ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { load, problemsOf, refusal } from './loading.js';

test.for<[string, string | undefined]>([
  ['a:\n- 1\n- 2\n- 3\n', '- 3\n'],
  ['a:\n  - x: |\n      - 1\n    y: [1]\n# note\n\n  - x: "a\n     b"\n  - 3', '- 3'],
  ['a: [1, {b: 1, c: 2}, 3]', '3]'],
  ['a: [1, 2, [3]]', '[3]]'],
  ['a: [1, 2, ]\nb: {a, b, c}', undefined],
  ['a:\n- 1\n- 2\nb:\n- 1\n- 2\n', undefined],
  ['- - 1\n  - 2\n- - 1\n  - 2\n', undefined],
  ['- a:\n  - 1\n  - 2\n  b:\n  - 1\n- a:\n  - 1\n', undefined],
  ['a: |\n  - 1\n  - 2\n  - 3\nb: "[1, 2, 3]"\nc: 1, 2, 3', undefined],
])('in %j, a third item starts at %j', ([text, rest]) => {
  const at = findLongList(text, 2);
  expect(at && text.slice(at)).toBe(rest);
});

test('too many inline tests are refused at the first one past the limit', async () => {
  expect(await problemsOf(`tests:\n  - &t { input: 1, output: 1 }\n${'  - *t\n'.repeat(MAX_TESTS)}`)).toEqual([
    `${MAX_TESTS + 2}: this item takes its list past the limit of ${MAX_TESTS} items`,
  ]);
});

test('too many tests in a package are refused before one is read', async () => {
  const content = new Uint8Array();
  const inputs = Array.from({ length: MAX_TESTS + 1 }, (_, n) => ({ path: `data/secret/${n}.in`, content }));
  const root = join(ROOT, 'a.zip');
  const tree = zipTree(root, [{ path: 'problem_statement/a.tex', content }, ...inputs]);
  await expect(suiteFromKattis(tree, root)).rejects.toThrow('more than the limit of 100000 tests');
});

const LARGE = Array.from({ length: 17 }, (_, n) => `data/secret/${n}.in`);

test.for([
  ['README', ''],
  ['problem.yaml', ''],
  ['suite.yaml', 'tests: [{ files: data }]'],
  ['suite.yaml', 'tests: [{ data: data, output: 1 }]'],
  ['suite.yaml', `tests: [${LARGE.map((path) => `{ inputFile: ${path}, output: 1 }`)}]`],
])('files that are too large together are refused unread (%#)', async ([name = '', text = '']) => {
  const folder = folderWith({ [name]: text, ...Object.fromEntries(LARGE.map((path) => [path, ''])) });
  for (const path of LARGE) truncateSync(join(folder, path), MAX_FILE_BYTES);
  const read = vi.spyOn(DISK, 'read');
  const message = await refusal(loadSuite(folder));
  const inputs = read.mock.calls.filter(([path]) => path.endsWith('.in'));
  read.mockRestore();
  expect(message).toContain('together are larger than the limit of 1024 MB');
  expect(inputs).toEqual([]);
});

test('a file that many tests name is converted once', async () => {
  const { tests } = await load('tests: [{ name: a, inputFile: x, output: 1 }, { name: b, inputFile: x, output: 1 }]', {
    x: '1\r\n',
  });
  expect(tests[0]?.input).toBe(tests[1]?.input);
});

test.skipIf(process.platform === 'win32').for(['SIGTERM', 'SIGINT'])('%s ends work that never yields', async (name) => {
  const script = `import { endingOnInterrupt, listenForInterrupts } from './src/node/interrupts.ts';
    listenForInterrupts();
    await endingOnInterrupt(async () => { process.kill(process.pid, '${name}'); for (;;); });`;
  const options = { cwd: ROOT, reject: false, timeout: 25_000, killSignal: 'SIGKILL' } as const;
  const { signal } = await execa(process.execPath, ['--import=tsx', '--input-type=module', '-e', script], options);
  expect(signal).toBe(name);
});
