import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSuite } from '../../src/suite/load.js';
import { pack } from '../../src/workflows/pack.js';
import { ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { fixture, judge } from '../support/judge.js';
import { suiteWith } from '../support/plain.js';

test.for([
  ['fit', 'reference/fit/wrong-answer/turns-anticlockwise.py', 'bundle'],
  ['fit', 'reference/fit/fit.py', 'meu pacote.zip'],
  ['mastermind-strict', 'reference/mastermind/accepted/lowest-fit.py', 'bundle.zip'],
  [`${ROOT}examples/guess-the-number`, 'examples/guess-the-number/solutions/wrong-answer/counts-up.py', 'bundle'],
  [`${ROOT}examples/two-factors`, 'examples/two-factors/solutions/partial/times-one.py', 'bundle.zip'],
])('the bundle of %s judges %s as the suite does', async ([suite, program, name]) => {
  const out = join(folderWith(), name);
  await pack(suite, out);
  const summary = async (reference: string) => {
    const { grade, hiddenLeft } = await judge(reference, ROOT + program, { hidden: false });
    return {
      hiddenLeft,
      score: grade.result.score,
      tests: grade.tests.map(({ result, preview }) => [result.id, result.verdict, preview]),
    };
  };
  expect(await summary(out)).toEqual(await summary(suite));
  expect(await loadSuite(out)).toMatchObject({
    reference: undefined,
    generator: undefined,
    solutions: [],
    validators: [],
  });
});

test('a generated test is handed out as its input, with no seed', async () => {
  const settings = {
    generator: fixture('plain/generates.py'),
    reference: fixture('plain/doubles.py'),
    limits: { time: '1500ms' },
    languages: { c: { flags: ['-ansi'] }, python: {} },
  };
  const suite = suiteWith({
    ...settings,
    tests: [{ name: 'g', generate: { seed: 987654, size: 1 }, hint: 'a: "b" # c\nd', weight: 2 }],
  });
  const out = join(folderWith(), 'bundle');
  expect((await pack(suite, out)).files).toEqual(['suite.yaml', 'tests/1-g-1.in', 'tests/1-g-1.out']);
  expect(readFileSync(join(out, 'suite.yaml'), 'utf8')).not.toContain('987654');
  const [original, bundle] = [await loadSuite(suite), await loadSuite(out)];
  expect(bundle.languages).toEqual(original.languages);
  // The bundle has files where the suite has a seed and a reference.
  const content = { input: null, expected: null };
  expect({ ...bundle.tests[0], ...content }).toEqual({ ...original.tests[0], ...content });
});

test('refuses to hand out the reference, or to write among other files', async () => {
  const reference = fixture('plain/doubles.py');
  await expect(pack(suiteWith({ reference, starter: [reference] }), join(folderWith(), 'b'))).rejects.toThrow(
    'would hand out',
  );
  await expect(pack(suiteWith({ starter: ['.'] }), join(folderWith(), 'b'))).rejects.toThrow(
    'would hand out the suite file',
  );
  const closed = suiteWith(
    {
      starter: ['closed'],
      tests: [
        { input: '1', output: '2' },
        { files: 'closed/*.in', hidden: true },
      ],
    },
    { 'closed/a.in': '7\r\n', 'closed/a.out': '14' },
  );
  await expect(pack(closed, join(folderWith(), 'b'))).rejects.toThrow('would hand out the hidden test closed/a');
  await expect(pack(suiteWith(), folderWith({ 'answers.txt': '' }))).rejects.toThrow('already exists');
});
