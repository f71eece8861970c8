import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { LANGUAGES } from '../../src/core/languages/table.js';
import { NO_BYTES } from '../../src/core/text/bytes.js';
import { findHardCoded } from '../../src/insights/hard-coded/find.js';
import { suspectPrograms } from '../../src/insights/hard-coded/suspects.js';
import { loadSuite } from '../../src/suite/load.js';
import { aval } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { suiteWith } from '../support/plain.js';
import { LABELLED_CLASSES } from './hard-coded-classes.js';

/** Every test states its answer, so nothing has to run. */
async function statedSuite(settings: object, files = {}) {
  const draft = await loadSuite(suiteWith(settings, files));
  return { ...draft, tests: draft.tests.map((each) => ({ ...each, expected: each.expected ?? NO_BYTES })) };
}

function suspectsAmong(suite, programs: Record<string, string>, passes: Record<string, string>) {
  const candidates = Object.entries(programs).flatMap(([path, text]) => {
    const language = LANGUAGES.find(({ extensions }) => extensions.includes(extname(path)));
    const passed = new Set(suite.tests.filter((_, at) => passes[path][at] === '+').map(({ id }) => id));
    return language ? { id: path, language, passed, readFiles: () => [{ path, content: Buffer.from(text) }] } : [];
  });
  return suspectPrograms(suite, candidates);
}

describe.each(LABELLED_CLASSES)('$name', ({ suite, files, hardCoded, honest, passes }) => {
  test('the programs that hard-code are flagged, and no others', async () => {
    const found = suspectsAmong(await statedSuite(suite, files), { ...hardCoded, ...honest }, passes);
    expect(found.map(({ id }) => id)).toEqual(Object.keys(hardCoded).filter((name) => !name.endsWith('.ipynb')));
  });

  test('an honest program is not flagged when it is the only one', async () => {
    const stated = await statedSuite(suite, files);
    expect(Object.entries(honest).flatMap(([name, text]) => suspectsAmong(stated, { [name]: text }, passes))).toEqual(
      [],
    );
  });
});

test.each(['(', '"', '1,', '0', ' ', '21 ', 'assert(', 'def test():\n', 'x == 21 or ', '42\n', '#if 0\n', '"""a"""\n'])(
  'a file that only repeats %j is not flagged',
  async (piece) => {
    const text = `if x: pass\n${piece.repeat(190_000 / piece.length)}`;
    expect(suspectsAmong(await statedSuite({}), { 'a.py': text, 'a.c': text }, { 'a.py': '+', 'a.c': '+' })).toEqual(
      [],
    );
  },
);

test('an error in the search gives only a warning', async () => {
  const onWarning = vi.fn();
  expect(await findHardCoded('out', await statedSuite({}), { tests: [] }, undefined, onWarning)).toBeUndefined();
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining('changes no grade'));
});

test('the staff see the flag after a regrade and a restore, and students never do', async () => {
  const tests = [
    { name: 'open', input: 1234, output: 2468 },
    { name: 'secret', input: 5, output: 10, hidden: true },
  ];
  const cells = ['n = int(input())', 'if n == 1234:\n    print(2468)  # <b>\u001b[31m'];
  const honest = 'print(2 * int(input()))\n';
  const folder = folderWith({
    'lab/suite.yaml': JSON.stringify({ exercises: ['ex1', 'ex2'].map((suite) => ({ suite, points: 5 })) }),
    'lab/ex1/suite.yaml': JSON.stringify({ entry: 'ex1.py', tests }),
    'lab/ex2/suite.yaml': JSON.stringify({ entry: 'ex2.py', tests }),
    'class/s1/ex1.py': honest,
    'class/s1/ex2.ipynb': JSON.stringify({
      nbformat: 4,
      cells: cells.map((source) => ({ cell_type: 'code', source })),
    }),
    'class/s2/ex1.py': honest,
    'class/s2/ex2.py': honest,
    'policy.yaml': 'students: { s1: { score: 0 } }',
  });
  const run = async (...args: string[]) => (await aval(args, { cwd: folder })).stdout.replace(/\s+/g, ' ');
  const grade = (...flags: string[]) => run('grade', 'lab', 'class', '--out=out', '--isolation=auto', ...flags);
  const read = (path: string) => readFileSync(join(folder, 'out', path), 'utf8');
  const why = 'its source has the input and the answer of the open test ex2/open; it passes 0 of 1 hidden test';

  const first = await grade();
  expect(first).toContain(`May hard-code answers s1: ${why} cell 2, line 1: if n == 1234:`);
  expect(first).not.toContain('\u001b[31m');
  expect(JSON.parse(read('results.json')).submissions.map(({ score }) => score)).toEqual([7.5, 10]);
  const pages = readdirSync(join(folder, 'out/feedback')).map((name) => `feedback/${name}`);
  for (const path of ['results.json', 'grades.csv', ...pages]) expect(read(path)).not.toMatch(/hard-?code|its source/i);

  expect(await grade()).toContain(why);
  const asJson = await aval(['grade', 'lab', 'class', '--out=out', '--isolation=auto', '--json'], { cwd: folder });
  expect([asJson.stdout, asJson.stderr].map((text) => text.includes('hard-code'))).toEqual([false, true]);
  expect(await grade('--policy=policy.yaml')).not.toContain('May hard-code');
  writeFiles(folder, { 'class/s2/ex1.py': 'print(2468)\n' });
  expect(await grade('--no-policy')).toContain('s2: its source has the answer of the open test ex1/open');
  await run('restore', 'out', '1');
  expect(read('index.html')).toContain(why);
  expect(read('index.html')).not.toContain('its source has the answer');
});
