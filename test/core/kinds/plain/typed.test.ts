import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSuite } from '../../../../src/suite/load.js';
import { pack } from '../../../../src/workflows/pack.js';
import { folderWith } from '../../../support/folder.js';
import { fixture, judge } from '../../../support/judge.js';
import { suiteWith } from '../../../support/plain.js';
import { useRunner } from '../../../support/runners.js';
import { shown } from '../../../support/screen.js';

const fileWith = (name: string, source: string) => join(folderWith({ [name]: source }), name);
const REFERENCE = { 'ref.py': 'print(2 * int(input("Number? ")))' };

test.for(['portable', 'none'] as const)(
  'a bundle has the same typed tests, under the runner %s',
  async (runner, context) => {
    const options = await useRunner(context, runner);
    const tests = [
      { input: '1' },
      { input: '1', output: 'Number? 2' },
      { input: '1', echo: true, output: 'Number? 1\n2' },
      { input: '1\n2', prompts: 'compare', echo: true, output: 'n: 1\n2\nn: 2\n4\nn:' },
      { input: '1', prompts: 'compare', echo: true },
    ];
    const suite = suiteWith({ reference: 'ref.py', prompts: 'ignore', tests }, REFERENCE);
    const { path } = await pack(suite, join(folderWith(), 'bundle'), options);
    const { verdicts, outcomes } = await judge(path, fixture('typed/doubles.py'), options);
    expect(verdicts).toEqual(['accepted', 'accepted', 'accepted', 'accepted', 'wrong-answer']);
    expect(shown(outcomes[4])).toMatch(/terminal +n: 1⏎\n +2\n +n: \(end of input\)\n +expected +Number\? 1/);
    expect(shown(outcomes[4], 'pt-BR')).toContain('n: (fim da entrada)');
  },
);

test('a hidden test shows a student no exchange', async () => {
  const suite = suiteWith({ stdin: 'typed', tests: [{ input: '7171', output: '0', hidden: true }] });
  const { outcomes } = await judge(suite, fixture('typed/doubles.py'), { reveal: false });
  expect(outcomes).toMatchObject([{ verdict: 'wrong-answer' }]);
  expect(outcomes[0].evidence).toEqual({});
});

test.for([
  ['a.js', 'console.log(42)', 'a program in JavaScript'],
  ['a.py', 'print(2 * int(open(0).read()))', 'a.py, which uses more than'],
])('the portable runner says that it cannot type for %s', async ([name, source, cause], context) => {
  const options = await useRunner(context, 'portable');
  const { outcomes } = await judge(suiteWith({ stdin: 'typed' }), fileWith(name, source), options);
  expect(outcomes).toMatchObject([{ verdict: 'judge-error', findings: [{ detail: expect.stringContaining(cause) }] }]);
});

test.for<[object, RegExp]>([
  [{ stdin: 'file', prompts: 'ignore' }, /"prompts: ignore" needs typed input/],
  [{ echo: true, tests: [{ input: '1', output: '2', stdin: 'file' }] }, /"echo: true" needs typed input/],
  [{ echo: true, prompts: 'ignore' }, /must show the typed line "21"/],
])('the suite is refused for %j', async ([settings, message]) => {
  await expect(loadSuite(suiteWith(settings))).rejects.toThrow(message);
});
