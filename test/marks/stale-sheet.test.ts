import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { aval } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { published, RIGHT, suiteWith } from '../support/week.js';
import { classWith, NEW, OLD, readFolder } from './support.js';

test.for(['(0-10)', '(0 a 10)', '[out of 10]', '(10)', '(/10)', '(10 pts)', '(máx. 10,0)'])(
  'marks under "design %s" are not read as out of 2',
  async (scale) => {
    const reading = readFolder({ 'm1.csv': `id;design ${scale}\n007;2` });
    await expect(reading).rejects.toThrow('m1.csv:1: the column "design" is out of 10, but the criterion has 2');
  },
);

test('a sheet is refused when none of its rows is for files that the class has had', async () => {
  const sheet = { 'm1.csv': `id,design,files\n007,2,${OLD}\ns2,,${OLD}\ns3,,${OLD}` };
  await expect(readFolder(sheet)).rejects.toThrow('seems to be for another assignment');
  const works = [{ ids: ['007', 's2', 's3'], files: NEW, earlierFiles: [OLD] }];
  expect((await readFolder(sheet, { ...classWith(), works })).pointsOf('007')).toEqual({ design: 2 });
});

test('old sheets stay valid through resubmissions, but not through new points', { timeout: 240_000 }, async () => {
  const suite = (points) => ({ 'lab/suite.yaml': `${suiteWith()}rubric: [{ id: design, points: ${points} }]\n` });
  const cwd = folderWith(suite(10));
  const run = (...args) => aval(args, { cwd, env: { COLUMNS: '300' } });
  const grade = (...args) => run('grade', 'lab', 'class', '--isolation=auto', ...args);
  const handIn = (version) => writeFiles(cwd, { 'class/s1/lab.py': `${RIGHT}# ${version}\n` });
  const edit = (marker, from, to) => {
    const path = `marks/${marker}.csv`;
    writeFiles(cwd, { [path]: readFileSync(join(cwd, path), 'utf8').replace(from, to) });
  };
  const mark = async (marker, points) => {
    await run('export', 'marking', 'reports/double', `--markers=${marker}`, '--out=marks');
    edit(marker, 's1,,,', `s1,,${points},`);
  };
  const result = () => published(join(cwd, 'reports/double')).submissions[0];

  handIn(1);
  await grade();
  await mark('m1', 3);
  handIn(2);
  await grade('--marks=marks');
  await mark('m2', 8);
  handIn(3);
  await grade('--marks=marks');
  expect(result()).toMatchObject({ score: 90 + 8, outdatedMarks: true });

  // The change is remembered, even if no sheet is read in the grading that brings it.
  writeFiles(cwd, suite(20));
  await grade('--no-marks');
  expect((await grade('--marks=marks')).stderr).toContain('the points of "design" have changed, and are now 20');
  await mark('m3', 17);
  for (const marker of ['m1', 'm2']) edit(marker, 'design', 'design (0-20)');
  await grade('--marks=marks');
  expect(result().score).toBe(80 + 17);
});
