/** The outputs of a class are made from compact results, in pieces. They must equal those made from the full results. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { resultCompactor } from '../../src/core/model/compact-result.js';
import type { SubmissionResult, TestResult } from '../../src/core/model/results.js';
import { resultsOf } from '../../src/core/score/score.js';
import { writeAtomically } from '../../src/node/files/write.js';
import { writeZip } from '../../src/node/files/write-tree.js';
import { ciSuites } from '../../src/report/ci-suites.js';
import { junitXml } from '../../src/report/junit.js';
import { resultsDocument, serializeClass, serializeResults } from '../../src/report/results-document.js';
import { addGrading, currentGrading } from '../../src/store/gradings.js';
import { folderWith } from '../support/folder.js';

const [STUDENTS, TESTS] = [30, 100];

function testOf(student: number, at: number): TestResult {
  const passes = (student + at) % 5 > 0;
  const usage = { cpuMs: at % 7 ? student + at / 4 : null, wallMs: 10, memoryKb: 1000 * student + at };
  const verdict = passes ? 'accepted' : 'protocol-violation';
  const game = { secret: `${1111 + at}`, guesses: 1 + (student % 3) };
  return { id: `${at}`, verdict, hidden: at > 9, weight: 1, credit: Number(passes), ...usage, game };
}

function classOf(students: number) {
  const submissions = Array.from({ length: students }, (_, student): SubmissionResult => {
    const common = { id: `s${student}`, isolation: null, parts: [], rawScore: null, adjustments: [], score: null };
    if (student === 1)
      return { ...common, maxScore: 10, status: 'needs-review', reason: { kind: 'no-files' }, tests: [] };
    const tests = Array.from({ length: TESTS }, (_, at) => testOf(student, at));
    return { ...common, maxScore: 10, status: 'graded', tests };
  });
  const full = resultsOf({ name: 'lab' }, submissions);
  return { full, compact: { ...full, submissions: full.submissions.map(resultCompactor()) } };
}

test.each([0, 1, STUDENTS])('the stored results of %i students give the document of the full results', (students) => {
  const { full, compact } = classOf(students);
  const out = folderWith();
  addGrading(out, { at: '', suitePath: '', results: compact, tests: [], records: [] });
  const changes = [{ id: 's0', direction: 'same', before: null, after: null, causes: [] }] as const;
  writeAtomically(join(out, 'results.json'), serializeClass(currentGrading(out).results, changes));
  const text = readFileSync(join(out, 'results.json'), 'utf8');
  expect(text).toBe(serializeResults(full, changes));
  expect(JSON.stringify(JSON.parse(text))).toBe(JSON.stringify(resultsDocument(full, changes)));
});

test('equal scores share one object, and no piece of the document holds the class', () => {
  const { compact } = classOf(STUDENTS);
  expect(new Set(compact.submissions.flatMap(({ tests }) => tests)).size).toBe(6 * TESTS);
  const lengths = [...serializeClass(compact)].map(({ length }) => length);
  expect(lengths.length).toBeGreaterThan(4);
  expect(Math.max(...lengths)).toBeLessThan(100_000);
});

test('the JUnit file has the totals of the class, and then each student', () => {
  const pieces = [...junitXml(ciSuites({ results: classOf(STUDENTS).compact }, 'en'))];
  expect(pieces).toHaveLength(STUDENTS + 2);
  expect(pieces[0]).toContain('name="aval" tests="2901" failures="580" errors="1" skipped="0" time="29.000"');
  expect(pieces.join('').match(/<testcase /g)).toHaveLength(2901);
});

test('a zip that is written one file at a time has all the files', () => {
  const path = join(folderWith(), 'pages.zip');
  const page = new TextEncoder().encode(serializeResults(classOf(STUDENTS).full));
  const files = { 'a/página.html': page, 'empty.html': new Uint8Array(), 'b.html': page.subarray(7, 70_000) };
  writeZip(
    path,
    Object.entries(files).map(([name, content]) => ({ path: name, content })),
  );
  const asText = (all: Record<string, Uint8Array>) =>
    Object.entries(all).map(([name, content]) => [name, Buffer.from(content).toString()]);
  expect(asText(unzipSync(readFileSync(path)))).toEqual(asText(files));
});
