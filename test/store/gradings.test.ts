import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { addGrading, currentGrading, gradingPath, readGrading } from '../../src/store/gradings.js';
import { restore } from '../../src/workflows/restore.js';
import { showSubmission } from '../../src/workflows/show.js';
import { folderWith } from '../support/folder.js';
import { fixture } from '../support/judge.js';

/** An output folder with two gradings, which were written in format 2. */
function folderOfFormat2() {
  const out = folderWith();
  cpSync(fixture('format-2'), out, { recursive: true });
  return out;
}

function rewrite(path: string, change: (stored) => void) {
  const stored = JSON.parse(gunzipSync(readFileSync(path)).toString());
  change(stored);
  writeFileSync(path, gzipSync(JSON.stringify(stored)));
}

test('a folder of format 2 opens whole, and gives the same results after it is stored again', async () => {
  const out = folderOfFormat2();
  const published = () => readFileSync(join(out, 'results.json'), 'utf8');
  const original = published();
  const shown = showSubmission(out, 'b');
  expect(shown.result).toEqual(JSON.parse(original).submissions[1]);
  expect(shown.tests[1]?.outcome.evidence.transcript?.lines.at(-1)?.text).toBe('ganhei');

  rmSync(join(out, 'results.json'));
  expect((await restore(out, 1)).changes).toMatchObject([{ id: 'b', after: { score: 0 } }]);
  await restore(out, 2);
  expect(published()).toBe(original);
  expect(currentGrading(out).results).toEqual(readGrading(out, 2)?.results);
});

test('a grading of format 2 with an invalid test is damaged', () => {
  const out = folderOfFormat2();
  rewrite(gradingPath(out, 2), ({ results }) => Object.assign(results.submissions[0].tests[0], { cpuMs: 'fast' }));
  expect(readGrading(out, 2)).toBeUndefined();
});

test.each([
  ['a score that is not there', ({ submissions }) => submissions[0].tests.fill(99)],
  ['too little usage', ({ submissions }) => submissions[0].usage.pop()],
  ['an invalid score', ({ scores }) => Object.assign(scores[0], { verdict: 'fine' })],
])('a grading with %s is damaged', (_, damage) => {
  const out = folderOfFormat2();
  const number = addGrading(out, currentGrading(out));
  expect(readGrading(out, number)).toBeDefined();
  rewrite(gradingPath(out, number), ({ results }) => damage(results));
  expect(readGrading(out, number)).toBeUndefined();
});

test('a grading of a later format is refused', () => {
  const out = folderOfFormat2();
  rewrite(gradingPath(out, 2), (stored) => Object.assign(stored, { format: 4 }));
  expect(() => currentGrading(out)).toThrow('written by a newer aval');
});
