import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { GradeOptions } from '../../../src/batch/batch.js';
import { fullResult, resultCompactor } from '../../../src/core/model/compact-result.js';
import type { SubmissionResult } from '../../../src/core/model/results.js';
import { studyClass } from '../../../src/insights/study-class.js';
import { publish } from '../../../src/report/publish.js';
import type { Grading } from '../../../src/store/grading.js';
import { currentGrading } from '../../../src/store/gradings.js';
import { grade } from '../../../src/workflows/grade.js';
import { folderWith } from '../../support/folder.js';
import { fixture } from '../../support/judge.js';

export const NOTHING_RUN = {
  isolation: null,
  parts: [],
  rawScore: null,
  adjustments: [],
  score: null,
  maxScore: 10,
  tests: [],
};

/** A class with namesakes, a group of tests, and a policy that uses most of its keys. */
export function gradePolicyClass() {
  const options = { roster: fixture('report-policy/roster.csv'), policy: fixture('report-policy/policy.yaml') };
  return gradeSampleClass('report-policy', options);
}

/** Grades the class of a fixture. With `publishAs`, a test publishes a changed grading in its own folder. */
export async function gradeSampleClass(name = 'report', options: GradeOptions = {}) {
  const out = mkdtempSync(join(tmpdir(), 'aval-test-'));
  await grade(fixture(name), [fixture(`${name}/class`)], { ...options, out, isolation: 'auto' });
  const grading = currentGrading(out);
  return {
    out,
    grading,
    remove: () => rmSync(out, { recursive: true, force: true }),
    publishAs(changed: Grading) {
      const copy = folderWith();
      cpSync(join(out, 'store'), join(copy, 'store'), { recursive: true });
      publishGrading(copy, changed);
      return copy;
    },
  };
}

export function publishGrading(out: string, grading: Grading) {
  publish(out, { grading, insights: studyClass(out, grading) });
}

export function withResults(
  grading: Grading,
  change: (all: readonly SubmissionResult[]) => SubmissionResult[],
): Grading {
  const submissions = change(grading.results.submissions.map(fullResult)).map(resultCompactor());
  return { ...grading, results: { ...grading.results, submissions } };
}

export function pageOf(out: string, id: string) {
  return readFileSync(join(out, 'feedback', `${id}.html`), 'utf8');
}

/** The text of a student's page, without the markup. */
export function textOf(out: string, id: string) {
  const body = pageOf(out, id).split('<body>')[1] ?? '';
  return body
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .replaceAll('&quot;', '"');
}
