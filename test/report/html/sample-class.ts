import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SubmissionResult } from '../../../src/core/model/results.js';
import { publish } from '../../../src/report/publish.js';
import type { Grading } from '../../../src/store/grading.js';
import { currentGrading } from '../../../src/store/gradings.js';
import { grade } from '../../../src/workflows/grade.js';
import { folderWith } from '../../support/folder.js';
import { fixture } from '../../support/judge.js';

export const NOTHING_RUN = { isolation: null, rawScore: null, adjustments: [], score: null, maxScore: 10, tests: [] };

/** Grades the class of `fixtures/report`. Each test then publishes it, changed as it likes, in a folder of its own. */
export async function gradeSampleClass() {
  const out = mkdtempSync(join(tmpdir(), 'aval-test-'));
  await grade(fixture('report'), [fixture('report/class')], { out, isolation: 'auto' });
  const grading = currentGrading(out);
  return {
    out,
    grading,
    remove: () => rmSync(out, { recursive: true, force: true }),
    async publishAs(changed: Grading) {
      const copy = folderWith();
      cpSync(join(out, 'store'), join(copy, 'store'), { recursive: true });
      await publish(copy, changed);
      return copy;
    },
  };
}

export function withResults(
  grading: Grading,
  change: (all: readonly SubmissionResult[]) => SubmissionResult[],
): Grading {
  return { ...grading, results: { ...grading.results, submissions: change(grading.results.submissions) } };
}

export function pageOf(out: string, id: string) {
  return readFileSync(join(out, 'feedback', `${id}.html`), 'utf8');
}

/** What a reader sees of a student's page. */
export function textOf(out: string, id: string) {
  const body = pageOf(out, id).split('<body>')[1] ?? '';
  return body
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .replaceAll('&quot;', '"');
}
