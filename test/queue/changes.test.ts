import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workerWaitMs } from '../../src/queue/timers.js';
import { virtualenv } from '../support/virtualenv.js';
import { cluster } from './cluster.js';

test.for([
  [60_000, 0.2, 15_000],
  [60_000, 1.5, 60_000],
  [1000, 0.2, 1000],
])('with a grace of %i ms and a load of %d, the first worker has %i ms', ([grace = 0, load, wait]) => {
  expect(workerWaitMs(grace, load)).toBe(wait);
});

test('a batch waits for a worker that starts late, and the next sees a package installed on it', async (context) => {
  const site = await cluster(context);
  const { bin, install } = virtualenv(join(site.folder, 'venv'));
  install({ 'course.py': 'ANSWER = 41' });
  site.write({
    'suite/suite.yaml': 'tests: [{ input: 21, output: 42 }]',
    'class/s001.py': 'import course\nprint(course.ANSWER)',
  });
  const first = site.grade();
  await first.says('no worker can take this batch yet; waiting up to');
  await site.worker('late', [], { PATH: bin });
  expect((await first.ended).results().submissions).toMatchObject([{ score: 0 }]);
  install({ 'course.py': 'ANSWER = 42' });
  expect((await site.grade().ended).results().submissions).toMatchObject([{ score: 100 }]);
});
