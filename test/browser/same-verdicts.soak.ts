/** Every Python solution must get the verdicts of `aval check` in the page, unless the page says that it cannot tell. */
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { once } from '../../src/core/once.js';
import { loadSuite } from '../../src/suite/load.js';
import { check } from '../../src/workflows/check.js';
import { describeInBrowsers } from '../report/html/in-browsers.js';
import { ROOT } from '../support/aval.js';
import { pageMaker } from './pages.js';
import { drop, eraseCode, explanation, runTests } from './student.js';

const EXAMPLES = [
  ...['calls', 'comparisons', 'data-files', 'driver', 'guess-the-number', 'kattis', 'notebook', 'output-files'],
  ...['prompts', 'rules', 'shared-folder', 'susy', 'two-factors'],
].map((name) => `examples/${name}`);

/** Each suite, with the folder that holds its solutions. */
const SUITES = [
  ...readdirSync(join(ROOT, 'reference')).map((name) => [name, `reference/${name}`]),
  ...[...EXAMPLES, 'templates/unit-tests', 'templates/interactive'].map((path) => [ROOT + path, path]),
];

const pageOf = pageMaker();
const official = new Map<string, Promise<Record<string, string>>>();

/** A solution is a file, or the folder of a `main.py`. */
async function solutionsOf(suite: string, folder: string) {
  const { reference } = await loadSuite(suite);
  const all = folder.startsWith('reference/') ? ['**/*.py'] : ['{solutions,submissions}/**/*.{py,ipynb}'];
  const paths = globSync([...all, ...(reference ? [reference.name] : [])], {
    cwd: ROOT + folder,
    absolute: true,
    expandDirectories: false,
  });
  return paths.map((path) => (basename(path) === 'main.py' ? dirname(path) : path));
}

const filesOf = (path: string) => (statSync(path).isFile() ? [path] : globSync('*', { cwd: path, absolute: true }));

function officialVerdicts(suite: string, path: string) {
  return once(official, `${suite} ${path}`, async () => {
    const [{ tests }] = (await check(suite, path)).submissions;
    return Object.fromEntries(tests.map(({ id, verdict }) => [id, verdict]));
  });
}

describeInBrowsers(({ open }) => {
  test.for(SUITES)('the solutions of %s', async ([suite, folder]) => {
    const { page } = await open(...(await pageOf(suite)));
    let [compared, unchecked] = [0, 0];
    for (const path of await solutionsOf(suite, folder)) {
      const expected = await officialVerdicts(suite, path);
      await eraseCode(page);
      await drop(page, ...filesOf(path));
      const shown = await runTests(page);
      for (const id of Object.keys(shown).filter((each) => shown[each] === 'unchecked')) {
        // Only the speed of the machine may keep the page from giving a verdict on these programs.
        expect.soft(await explanation(page, id), `${path} ${id}`).toContain('Python is slower in a browser');
        shown[id] = expected[id];
        unchecked++;
      }
      compared += Object.keys(expected).length;
      expect.soft(shown, relative(ROOT, path)).toEqual(expected);
    }
    console.log(`${suite}: ${compared} verdicts, of which ${unchecked} could not be checked`);
    expect(unchecked).toBeLessThan(compared / 2);
  });
});
