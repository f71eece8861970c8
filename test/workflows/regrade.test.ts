import { existsSync, readdirSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { GradeOptions } from '../../src/batch/batch.js';
import { toText } from '../../src/core/text/bytes.js';
import { arithmeticOf } from '../../src/report/arithmetic.js';
import { addGrading, currentGrading, gradingNumbers, gradingPath } from '../../src/store/gradings.js';
import { withLock } from '../../src/store/lock.js';
import { KEPT_GRADINGS } from '../../src/store/prune.js';
import { grade } from '../../src/workflows/grade.js';
import { restore } from '../../src/workflows/restore.js';
import { replay, showSubmission } from '../../src/workflows/show.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { published, RIGHT, scoresOf, suiteWith, UNSIGNED } from '../support/week.js';

vi.mock('node:fs', async (original) => {
  const real = await original();
  return { ...real, readFileSync: vi.fn(real.readFileSync), writeFileSync: vi.fn(real.writeFileSync) };
});

function course(files: Record<string, string> = {}) {
  const folder = folderWith({ 'lab/suite.yaml': suiteWith(), 'class/a.py': RIGHT, 'class/b.py': UNSIGNED, ...files });
  const at = (path: string) => join(folder, path);
  const warnings: string[] = [];
  const run = (options: GradeOptions = {}, suite = 'lab') =>
    grade(at(suite), [at('class')], {
      out: at('out'),
      isolation: 'none',
      jobs: 1,
      onWarning: (text) => warnings.push(text),
      ...options,
    });
  const write = (more: Record<string, string>) => writeFiles(folder, more);
  return { at, out: at('out'), run, write, warnings, records: () => readdirSync(at('out/store/records')) };
}

test('a regrade says why grades changed, and adds no grading if nothing changed', async () => {
  const { run, write, out } = course();
  expect((await run()).changes).toBeUndefined();
  expect(await run()).toMatchObject({ counts: { ran: 0, reused: 8 }, changes: [] });
  expect(gradingNumbers(out)).toEqual([1]);
  write({ 'lab/suite.yaml': suiteWith('-6, weight: 7') });
  expect(await run()).toMatchObject({
    counts: { ran: 0 },
    changes: [{ id: 'b', direction: 'down', after: { score: 30 }, causes: [{ kind: 'weights', tests: ['negative'] }] }],
  });
  write({ 'class/b.py': RIGHT });
  expect(await run()).toMatchObject({
    counts: { ran: 4 },
    changes: [{ direction: 'up', causes: [{ kind: 'files' }, { kind: 'verdicts' }] }],
  });
});

test('dropping or crediting a test runs nothing, and gives a grade despite a judge error on that test', async () => {
  const { run, write, at } = course({
    'lab/ref.py': 'raise SystemExit(1)\n',
    'policy.yaml': 'tests: { negative: drop }',
  });
  const policy = at('policy.yaml');
  await run();
  expect(await run({ policy })).toMatchObject({
    counts: { ran: 0 },
    changes: [{ id: 'b', after: { score: 100 }, causes: [{ kind: 'policy' }] }],
  });
  write({ 'lab/suite.yaml': `${suiteWith()}  - { name: broken, input: 1 }\nreference: ref.py\n` });
  expect(scoresOf(await run({ policy }))).toEqual({ a: null, b: null });
  write({ 'policy.yaml': 'tests: { broken: drop }' });
  expect(scoresOf(await run({ policy }))).toEqual({ a: 100, b: 75 });
  write({ 'policy.yaml': 'tests: { broken: credit }' });
  const [, b] = (await run({ policy })).submissions;
  expect(b?.tests[4]).toMatchObject({ verdict: 'judge-error', credit: 1, policy: 'credited' });
  expect(b && arithmeticOf(b, 'pt-BR')?.terms).toEqual([{ label: 'Testes (1 creditado a todos)', points: 80 }]);
});

test('a later grading refuses or warns before it loses a policy, a roster or grades', async () => {
  const { run, at, write, warnings, out } = course({ 'policy.yaml': 'format: 1', 'roster.csv': 'id\na\nb\nc\n' });
  const progress: number[][] = [];
  await run({ policy: at('policy.yaml'), roster: at('roster.csv'), onProgress: (...counts) => progress.push(counts) });
  expect(progress.at(-1)).toEqual([8, 8]);
  await expect(run()).rejects.toThrow(/--no-policy[\s\S]*--no-roster/);
  const without = { policy: false, roster: false } as const;
  write({
    'next/suite.yaml': suiteWith().replace('double', 'next'),
    'namesake/suite.yaml': 'name: double\ntests: [{ input: 1, output: 1 }]',
  });
  for (const suite of ['next', 'namesake']) await expect(run(without, suite)).rejects.toThrow('another suite');
  await withLock(out, () => expect(run(without)).rejects.toThrow('another aval'));
  renameSync(at('lab'), at('moved'));
  rmSync(at('class/b.py'));
  expect((await run(without, 'moved')).counts.ran).toBe(0);
  expect(warnings.at(-1)).toMatch(/GRADES LOST.*1 student \(b\).*aval restore .* 1$/);
  await restore(out);
  expect(scoresOf(published(out))).toEqual({ a: 100, b: 75, c: null });
});

test('a damaged record, a damaged grading or a half-written file only makes tests run again', async () => {
  const { run, at, out, write, warnings } = course();
  await run();
  truncateSync(at(`out/store/records/${currentGrading(out).records[1]?.name}`), 50);
  write({ 'out/store/records/abc.1.json.gz.123456': 'half' });
  expect(showSubmission(out, 'b').versions).toBeUndefined();
  await expect(replay(out, 'b', 'zero', {})).rejects.toThrow('stored files are damaged');
  expect((await run()).counts).toEqual({ ran: 4, reused: 4 });
  expect(existsSync(at('out/store/records/abc.1.json.gz.123456'))).toBe(false);
  truncateSync(at(`out/store/gradings/${gradingNumbers(out).at(-1)}.json.gz`), 50);
  expect(() => currentGrading(out)).toThrow('latest grading is damaged');
  expect((await run()).counts.ran).toBe(0);
  expect(scoresOf(currentGrading(out).results)).toEqual({ a: 100, b: 75 });
  expect(warnings).toEqual([
    expect.stringContaining('results of b are damaged'),
    expect.stringMatching(/grading \d in .* is damaged/),
  ]);
  expect(() => currentGrading(at('class'))).toThrow('holds no finished grading');
});

test('a full disk at any write keeps the work before it', async () => {
  const { run, out } = course();
  const spy = vi.mocked(writeFileSync);
  const real = spy.getMockImplementation();
  onTestFinished(() => spy.mockReset());
  let records = 0;
  const failures = [
    (path: string) => path.includes('records') && ++records === 2,
    (path: string) => path.includes('gradings'),
    (path: string) => path.includes('grades.csv'),
  ];
  for (const fails of failures) {
    spy.mockImplementation((path, ...rest) => {
      if (fails(path)) throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
      real(path, ...rest);
    });
    await expect(run()).rejects.toThrow('the disk is full. Make room and run the same command again');
  }
  spy.mockReset();
  expect((await run()).counts).toEqual({ ran: 0, reused: 8 });
  expect(readFileSync(join(out, 'grades.csv'), 'utf8')).toContain('75');
});

test('the store keeps the latest gradings with all their evidence, and no more', async () => {
  const { run, write, out, records } = course();
  await run();
  write({ 'class/b.py': RIGHT });
  await run();
  for (const n of [1, 2]) {
    write({ 'class/b.py': `${RIGHT}# ${n}\n` });
    await run({ preview: true });
    expect(records()).toHaveLength(4);
  }
  while (gradingNumbers(out).length < KEPT_GRADINGS) addGrading(out, currentGrading(out));
  await restore(out, 1);
  expect(gradingNumbers(out)).toHaveLength(KEPT_GRADINGS);
  expect(records()).toHaveLength(3);
  expect(toText(showSubmission(out, 'b').files[0].content)).toBe(UNSIGNED);
  await expect(restore(out, 1)).rejects.toThrow('grading 1 is not there');
});

test('a replay runs the stored files, and tells when the test has changed', async () => {
  const { run, write, out, at, records } = course();
  await run();
  const before = [currentGrading(out), records()];
  rmSync(at('class'), { recursive: true });
  write({ 'lab/suite.yaml': suiteWith('6') });
  expect(await replay(out, 'b', 'hidden-2', { isolation: 'none' })).toMatchObject({
    stored: { result: { verdict: 'wrong-answer' } },
    replayed: { result: { verdict: 'accepted' } },
    testChanged: true,
  });
  expect([currentGrading(out), records()]).toEqual(before);
});

test('a stored grading holds its reasons as data, and no changes', async () => {
  const { run, write, out } = course({ 'class/c/notes.txt': 'no program' });
  await run();
  write({ 'class/b.py': RIGHT });
  const { changes, submissions } = await run();
  expect(changes).toHaveLength(1);
  expect(submissions[2]).toMatchObject({ status: 'needs-review', reason: expect.stringContaining('notes.txt') });

  const text = gunzipSync(readFileSync(gradingPath(out, 2))).toString();
  expect(JSON.parse(text).results.submissions[2].reason).toEqual({
    kind: 'no-source',
    extensions: expect.arrayContaining(['.py']),
    files: ['notes.txt'],
  });
  expect(text).not.toContain(JSON.stringify(submissions[2].reason));
  expect(text).not.toMatch(/"(changes|insights)"/);
});

test.each([
  ['is not JSON', 'garbled'],
  ['names another suite', '{"format":1,"suite":{"name":"other"},"submissions":[{"id":"a","score":1,"tests":[]}]}'],
])('grade does not read back its pages, or a results.json that %s', async (_, results) => {
  const { run, write, at, out, warnings } = course();
  await run();
  write({ 'out/results.json': results, 'out/grades.csv': 'garbled', 'out/index.html': 'garbled' });
  write({ 'out/feedback/a.html': 'garbled', 'out/feedback/b.html': 'garbled', 'class/b.py': RIGHT });
  vi.mocked(readFileSync).mockClear();
  const regraded = await run();
  const filesRead = vi.mocked(readFileSync).mock.calls.map(([path]) => String(path));
  expect(filesRead).toContain(gradingPath(out, 1));
  expect(filesRead.filter((path) => path.startsWith(out) && !path.startsWith(join(out, 'store')))).toEqual([]);

  expect(regraded).toMatchObject({
    counts: { ran: 4, reused: 4 },
    changes: [{ id: 'b', before: { score: 75 }, after: { score: 100 } }],
  });
  expect(warnings).toEqual([]);
  expect(scoresOf(published(out))).toEqual({ a: 100, b: 100 });
  expect(readFileSync(at('out/feedback/b.html'), 'utf8')).toContain('<html');
});

test('a damaged last grading that had a policy is refused without --policy', async () => {
  const { run, write, at, out } = course({ 'policy.yaml': 'students: { b: { score: 1, reason: late } }' });
  await run();
  await run({ policy: at('policy.yaml') });
  truncateSync(gradingPath(out, 2), 50);
  write({ 'out/results.json': 'garbled' });
  await expect(run()).rejects.toThrow('is damaged, and it had a policy. Give it again with --policy');
  rmSync(at('out/store/given.json.gz'));
  await expect(run()).rejects.toThrow('is damaged, and may have had a policy');
  expect(scoresOf(await run({ policy: at('policy.yaml') }))).toEqual({ a: 100, b: 1 });
});

test("the page of a student who left is removed, and the instructor's own page is kept", async () => {
  const { run, write, at } = course();
  await run();
  // Only the names can tell the two apart: the instructor's page is a copy of one that aval wrote.
  const page = readFileSync(at('out/feedback/b.html'), 'utf8');
  write({ 'out/feedback/notes.html': page, 'out/feedback/b.html': 'garbled' });
  rmSync(at('class/b.py'));
  await run();
  expect(readdirSync(at('out/feedback')).sort()).toEqual(['a.html', 'notes.html']);
  expect(readFileSync(at('out/feedback/notes.html'), 'utf8')).toBe(page);
});
