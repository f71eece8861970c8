import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { folderWith } from '../support/folder.js';
import { fixture } from '../support/judge.js';
import { suiteWith } from '../support/plain.js';

test('a dropped test does not block a group that requires its group', async () => {
  const tests = [
    { name: 'faulty', input: '1', output: '3', group: 'first' },
    { name: 'sound', input: '2', output: '4', group: 'second' },
  ];
  const suite = suiteWith({ groups: { first: {}, second: { requires: 'first' } }, tests });
  const folder = folderWith({ 'policy.yaml': 'tests: { faulty: drop }\n' });
  const run = async (policy?: string) =>
    (await grade(suite, [fixture('plain/doubles.py')], { out: join(folder, 'out'), isolation: 'auto', policy }))
      .submissions[0];
  expect(await run()).toMatchObject({ score: 0, tests: [{ verdict: 'wrong-answer' }, { verdict: 'skipped' }] });
  expect(await run(join(folder, 'policy.yaml'))).toMatchObject({
    score: 100,
    tests: [{ verdict: 'wrong-answer', credit: 0, policy: 'dropped' }, { verdict: 'accepted' }],
  });
});
