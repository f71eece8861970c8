/** The bundles and policies of the release at 209c433 must give the same grades, and its JSON fields must stay. */
import { describe, expect, test } from 'vitest';
import {
  ANY_ISOLATION,
  copyOfFixtures,
  expectContains,
  expectSameRun,
  readJson,
  recording,
  recordingsIn,
  run,
} from './recordings.js';

async function expectAsRecorded(name: string, folder: string, flags: string[] = []) {
  const { args, exitCode, document } = recording(name);
  expectSameRun(JSON.parse(await run(folder, [...args, ...flags], exitCode)), document, folder);
}

test.each(recordingsIn('bundle'))('%s gets the same verdicts and score', (name) =>
  expectAsRecorded(name, copyOfFixtures('suites', 'reports')),
);

test.each([...recordingsIn('commands'), ...recordingsIn('pack'), 'grade/factors-dry-run'])(
  '%s prints the same document',
  (name) => expectAsRecorded(name, copyOfFixtures('bundles', 'reports')),
);

test.each(['grade/factors-first', 'grade/codes'])('%s prints the same document in a new folder', (name) =>
  expectAsRecorded(name, copyOfFixtures('reports'), ANY_ISOLATION),
);

test('grade and then show --replay print the same documents', async () => {
  // A replay reads the suite from where it was graded, so it needs a new grading.
  const folder = copyOfFixtures('reports');
  await expectAsRecorded('grade/guess', folder, ANY_ISOLATION);
  await expectAsRecorded('replay', folder, ANY_ISOLATION);
});

test('export gradescope-results writes the same document', async () => {
  const { args, document } = recording('gradescope-results');
  const folder = copyOfFixtures('reports');
  await run(folder, args);
  expectSameRun(readJson(folder, 'gradescope.json'), document, folder);
});

test('export classroom-results prints the same document', async () => {
  const { args, document } = recording('classroom-results');
  const folder = copyOfFixtures('reports');
  expectSameRun(JSON.parse(Buffer.from(await run(folder, args), 'base64').toString()), document, folder);
});

describe('the comparison with a recording', () => {
  const recorded = { score: null, tests: [{ id: 'a' }] };

  test('allows new fields at any depth', () => {
    expectContains({ score: null, tests: [{ id: 'a', added: 1 }], added: 1 }, recorded);
  });

  test.each([
    ['a missing field', { tests: [{ id: 'a' }] }],
    ['another value', { score: 0, tests: [{ id: 'a' }] }],
    ['a shorter array', { score: null, tests: [] }],
    ['a longer array', { score: null, tests: [{ id: 'a' }, { id: 'b' }] }],
  ])('refuses %s', (_, actual) => {
    expect(() => expectContains(actual, recorded)).toThrow();
  });
});
