import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowsers, shown } from '../report/html/in-browsers.js';
import { ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { pageMaker } from './pages.js';
import { drop, explanation, runTests } from './student.js';

const SHORT_TIME = join(ROOT, 'test/fixtures/self-check/runaway/suite.yaml');
const LONG_TIME = join(ROOT, 'test/fixtures/self-check/runaway/long-time.yaml');
const RIGHT = 'print(2 * int(input()))';

const pageOf = pageMaker();

describeInBrowsers(({ open }) => {
  test.for([
    [
      'an endless loop',
      'while True:\n    try:\n        while True: pass\n    except BaseException: pass',
      'time-limit',
    ],
    ['an endless loop in C', 'import itertools\nmax(itertools.count())', 'time-limit'],
    ['a flood', 'while True: print("x" * 70)', 'output-limit'],
    ['a flood of flushed lines', 'while True: print("x" * 70, flush=True)', 'output-limit'],
    ['a flood on stderr', 'import sys\nwhile True: print("x" * 700, file=sys.stderr)', 'output-limit'],
    ['a memory hog', 'v = []\nwhile True: v.append([0] * 100000)', 'memory-limit'],
    ['one huge list', 'v = [0] * 10 ** 9', 'memory-limit'],
    ['endless recursion', 'def f(): f()\nf()', 'runtime-error'],
    ['a flood into a file', 'f = open("a", "w")\nwhile True: f.write("x" * 10000)', 'unchecked'],
  ])('%s gets its verdict, the page stays responsive, and the next run works', async ([name, source, verdict]) => {
    const { page } = await open(...(await pageOf(verdict === 'time-limit' ? SHORT_TIME : LONG_TIME)));
    await drop(page, ['double.py', source]);
    await page.evaluate(`
      globalThis.gaps = { last: performance.now(), longest: 0 };
      setInterval(() => {
        gaps.longest = Math.max(gaps.longest, performance.now() - gaps.last);
        gaps.last = performance.now();
      }, 20)`);
    expect(await runTests(page)).toEqual({ first: verdict });
    const longest = await page.evaluate<number>('gaps.longest');
    console.log(`${name}: the page's longest pause was ${Math.round(longest)} ms`);
    // A program on the page's own thread would block it for at least 4.5 s.
    expect(longest).toBeLessThan(4000);
    await drop(page, ['double.py', RIGHT]);
    // On a busy machine, even this program may need more than the short limit.
    await expect.poll(() => runTests(page), { timeout: 300_000 }).toEqual({ first: 'accepted' });
  });

  test('a program that ends after its time limit is not blamed', async () => {
    const { page } = await open(...(await pageOf(SHORT_TIME)));
    await drop(page, ['double.py', `import time\ntime.sleep(1.05)\n${RIGHT}`]);
    expect(await runTests(page)).toEqual({ first: 'unchecked' });
    expect(await explanation(page, 'first')).toContain('Python is slower in a browser');
  });

  test('a browser that cannot suspend a program plays a dialogue by running it again', async () => {
    const suite = 'limits: { time: 60s }\ngame: { name: mastermind }\ntests: [{ name: only, secret: 6152 }]';
    const { page } = await open(...(await pageOf(folderWith({ 'suite.yaml': suite }))));
    await page.evaluate('delete WebAssembly.Suspending');
    const asks = (guess: string) =>
      `import random, time\nfor _ in range(3):\n    print(${guess})\n    input()\nprint(6152)`;
    await drop(page, ['main.py', asks('"".join(random.choices("1346", k=4))')]);
    expect(await runTests(page)).toEqual({ only: 'accepted' });
    await shown(page, '[data-test=only]').toContain('4 guesses');
    await drop(page, ['main.py', asks('" " * (time.time_ns() // 10 ** 6 % 997), 1111')]);
    expect(await runTests(page)).toEqual({ only: 'unchecked' });
  });
});
