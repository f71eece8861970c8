import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import type { GradeOptions } from '../../src/batch/batch.js';
import { grade } from '../../src/workflows/grade.js';
import { restore } from '../../src/workflows/restore.js';
import { type SimilarOptions, similar } from '../../src/workflows/similar.js';
import { aval } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { FULL_DISGUISE, madeProgram, seedsOf } from '../support/made-programs.js';
import { similarClass } from '../support/similar-class.js';

const program = (student: number, disguise = {}) => madeProgram('py', seedsOf(student, 3), disguise);
const zipOf = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));

async function copiesIn(root: string, sources: string[], options: Partial<SimilarOptions> = {}) {
  const { comparison } = await similar(
    sources.map((source) => join(root, source)),
    { top: 100, ...options },
  );
  const copies = comparison.pairs.filter(({ score }) => score > 0.5);
  return copies.map(({ a, b }) => `${a} ${b}`.replaceAll(`${root}/`, ''));
}

test('the command ranks a folder, and says whom it could not compare', async () => {
  const cells = [{ cell_type: 'code', source: `%matplotlib inline\n${program(1)}` }];
  const cwd = folderWith({
    'class/s1.py': program(1),
    'class/s2/work.ipynb': JSON.stringify({ cells }),
    'class/s3/ex1.py': program(3),
    'class/s3/ex2.py': program(4),
    'class/s3/huge.py': '# data\n'.repeat(50_000),
    'class/s4.py': 'print(1)\n',
    'class/s5.hs': 'main = print 1\n',
    'class/s6.zip': 'not a zip',
  });
  const json = await aval(['similar', 'class', '--json', '--top', '1'], { cwd });
  const { notCompared, ...rest } = JSON.parse(json.stdout);
  const pairs = [{ a: 's1', b: 's2', score: 1 }];
  expect(rest).toEqual({ format: 1, compared: 3, pairs, clusters: [], tooShort: ['s4'] });
  expect(notCompared).toEqual([
    { id: 's3', reason: 'huge.py: past the limit of 256 KB of code' },
    { id: 's5', reason: 'no code in Python, C, C++, Java or JavaScript' },
    { id: 's6', reason: expect.stringContaining('zip') },
  ]);
  const { stdout, exitCode } = await aval(['similar', 'class'], { cwd });
  expect(stdout).toMatch(/100% +s1 +s2\n[\s\S]*Too short to tell: 1\n +s4\n[\s\S]*not proof/);
  expect(exitCode).toBe(0);
});

test('ids name their source only when there are several, and pairs within earlier terms are left out', async () => {
  const root = folderWith({
    'now/s1.py': program(1, FULL_DISGUISE),
    'now/s2.py': program(2),
    'now/s3.zip': zipOf({ 'lab.py': program(2) }),
    'old.zip': zipOf({ 's1.py': program(1), 's7.py': program(7), 's8.py': program(7) }),
  });
  expect(await copiesIn(root, ['now/s2.py', 'now/s3.zip'])).toEqual(['s2 s3']);
  const recent = ['now:s1 old.zip:s1', 'now:s2 now:s3'];
  expect(await copiesIn(root, ['now', 'old.zip'])).toEqual([...recent, 'old.zip:s7 old.zip:s8']);
  expect(await copiesIn(root, ['now'], { earlier: [join(root, 'old.zip')] })).toEqual(recent);
});

test.each([
  [['absent'], {}, /absent: no such/],
  [['class'], { starter: ['notes.txt'] }, /no starter code here/],
  [['class'], { out: 'pages' }, /must end in \.html/],
])('%j with %j is refused', async (sources, { starter = [], ...rest }: Partial<SimilarOptions>, message) => {
  const root = folderWith({ 'class/s1.py': program(1), 'notes.txt': 'notes' });
  const options = { ...rest, starter: starter.map((path) => join(root, path)) };
  await expect(copiesIn(root, sources, options)).rejects.toThrow(message);
});

function gradedClass() {
  const root = folderWith(similarClass());
  const out = join(root, 'out');
  const warnings: string[] = [];
  const common = { out, roster: join(root, 'roster.csv'), isolation: 'auto' as const };
  return {
    root,
    out,
    warnings,
    run: (options: GradeOptions = {}) =>
      grade(join(root, 'lab'), [join(root, 'class')], {
        ...common,
        ...options,
        onWarning: (text) => warnings.push(text),
      }),
    shown: () =>
      JSON.parse(/id="data">(.*?)<\/script>/.exec(readFileSync(join(out, 'index.html'), 'utf8'))[1]).similarity,
  };
}

test('the class page follows the current grading, and nothing else mentions similarity', async () => {
  const { root, out, run, shown } = gradedClass();
  await run();
  await expect(similar([out], { top: 1, out: join(out, 'index.html') })).rejects.toThrow('this is the class page');
  // The team is not a pair, and nor are the students who share only the suite's starter code.
  expect(shown().pairs).toEqual([{ a: 's1', b: 's2', score: 1 }]);
  expect(await copiesIn(root, ['out'])).toEqual(['s1 s2']);
  const { unread } = (await similar([root], { top: 1 })).comparison;
  expect(unread).toEqual([{ id: 'out', reason: expect.stringContaining('an output folder') }]);
  for (const path of ['results.json', 'grades.csv', 'feedback/s1.html'])
    expect(readFileSync(join(out, path), 'utf8')).not.toMatch(/similar|\bs2 and|and s2\b/i);

  const written = () => statSync(join(out, 'store/similar.json.gz')).ino;
  const first = written();
  await run();
  expect([written(), shown().pairs.length]).toEqual([first, 1]);

  writeFiles(root, { 'class/s2.py': 'print(3)\n' });
  await run();
  expect(shown()).toMatchObject({ pairs: [], tooShort: ['s2'] });
  expect(readdirSync(join(out, 'similar'))).toEqual([]);
  await restore(out);
  expect(shown()).toMatch(/has not been compared/);
  await restore(out);
  expect(shown()).toMatchObject({ pairs: [], tooShort: ['s2'] });

  await run({ similar: false });
  expect([shown(), existsSync(join(out, 'store/similar.json.gz'))]).toEqual([undefined, false]);
});

test('a failure of the comparison is only a warning, and the next grading tries again', async () => {
  const { out, run, shown, warnings } = gradedClass();
  const without = await run({ similar: false });
  writeFileSync(join(out, 'similar'), 'a file in the place of the folder');
  expect((await run()).submissions).toEqual(without.submissions);
  expect(warnings.at(-1)).toMatch(/similar code failed, and the grades are not affected/);
  expect(shown()).toMatch(/was not compared/);
  rmSync(join(out, 'similar'));
  await run();
  expect(shown().pairs).toHaveLength(1);
});
