/** Output folders that the release at 209c433 wrote must still open, and give the same grades and evidence. */
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  ANY_ISOLATION,
  copyOfFixtures,
  expectContains,
  expectSameRun,
  FIXTURES,
  readJson,
  recording,
  recordingsIn,
  run,
  withoutCounterexamples,
} from './recordings.js';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const storedResults = (name: string) => readJson(FIXTURES, 'reports', name, 'results.json');
const storedGrades = (name: string) => read(FIXTURES, 'reports', name, 'grades.csv');

// Nothing runs here, so even the times, dates and versions must be the stored ones.
describe('without the suites or the submissions', () => {
  const copy = () => copyOfFixtures('suites', 'classes', 'policies', 'mended', 'bundles');

  test.each(['show', 'list', 'export'].flatMap(recordingsIn))('%s prints and writes the same', async (name) => {
    const { args, exitCode, document, files = {} } = recording(name);
    const folder = copy();
    expectContains(JSON.parse(await run(folder, args, exitCode)), document);
    for (const [path, text] of Object.entries(files)) expect(read(folder, path), path).toBe(text);
  });

  test.each([
    ['factors', 's002', ['Student 002', '5.05', 'did not mention odd numbers', 'Appeal upheld in part.']],
    ['codes', 's003', ['protocol violation', 'My guess: 11']],
    ['guess', 's002', ['No header comment', 'not found in 4 guesses', 'The number was 15.']],
    ['broken', 's002', ['judge error', 'exited with status 5']],
  ])('show explains a grade of %s in text', async (name, id, parts) => {
    const text = await run(copy(), ['show', `reports/${name}`, id]);
    for (const part of parts) expect(text).toContain(part);
  });

  test('an export still stops at a stored judge error', async () => {
    await run(copy(), ['export', 'sources', 'reports/broken', '--out', 'sources'], 3);
  });

  test('restore brings back the first grading, with the causes of each change', async () => {
    const { args, document } = recording('restore-first');
    expectContains(JSON.parse(await run(copy(), args)), document);
  });

  test.each([
    ['factors', 2, 's002', 'Appeal upheld in part.'],
    ['codes', 1, 's003', 'My guess: 11'],
    ['guess', 1, 's002', 'not found in 4 guesses'],
    ['broken', 1, 's002', 'judge error'],
  ])('restore writes the results and pages of %s from its store alone', async (name, number, id, onPage) => {
    const folder = copy();
    const out = join(folder, 'reports', name);
    for (const file of ['results.json', 'grades.csv']) rmSync(join(out, file));
    await run(folder, ['restore', out, String(number)]);

    const { suite, submissions } = storedResults(name);
    expectContains(readJson(out, 'results.json'), { format: 1, suite, submissions });
    expect(read(out, 'grades.csv')).toBe(storedGrades(name));
    expect(read(out, 'index.html')).toContain(id);
    expect(readdirSync(join(out, 'feedback')).sort()).toEqual(
      submissions.map((submission: { id: string }) => `${submission.id}.html`),
    );
    const page = read(out, 'feedback', `${id}.html`);
    expect(page).toContain(onPage);
    expect(page).not.toMatch(/did not mention odd numbers|No header comment|The number was 15/);
  });
});

describe('grading into an old folder', () => {
  async function gradeAgain(folder: string, name: string) {
    const { args, exitCode } = recording(`grade/${name}`);
    return JSON.parse(await run(folder, [...args.filter((arg) => arg !== '--hunt'), ...ANY_ISOLATION], exitCode));
  }

  test.each(['factors', 'codes', 'guess', 'broken'])('%s gets the same grades, and no change', async (name) => {
    const folder = copyOfFixtures();
    const recorded = { ...storedResults(name), changes: [] };
    // With another version of Python the checker of factors counts as changed, and so its counterexamples are dropped.
    // Those of codes depend on no toolchain, and must be kept.
    const expected = name === 'factors' ? withoutCounterexamples(recorded) : recorded;
    expectSameRun(await gradeAgain(folder, name), expected, folder);
    expect(read(folder, 'reports', name, 'grades.csv')).toBe(storedGrades(name));
  });

  test('changes since an old grading have the same causes', async () => {
    const folder = copyOfFixtures();
    rmSync(join(folder, 'reports/factors/store/gradings/2.json.gz'));
    const { document } = recording('grade/factors');
    expectSameRun(await gradeAgain(folder, 'factors'), withoutCounterexamples(document), folder);
  });
});
