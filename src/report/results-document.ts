import { RESULTS_FORMAT, type Results, type SubmissionResult } from '../core/model/results.js';
import type { Suite } from '../core/model/suite.js';
import { compareText } from '../core/text/natural-order.js';

export function resultsDocument(
  suite: Pick<Suite, 'name' | 'title'>,
  submissions: readonly SubmissionResult[],
  reused = 0,
): Results {
  const all = submissions.reduce((total, submission) => total + submission.tests.length, 0);
  return {
    format: RESULTS_FORMAT,
    suite: { name: suite.name, ...(suite.title !== undefined && { title: suite.title }) },
    counts: { ran: all - reused, reused },
    submissions: submissions.toSorted((a, b) => compareText(a.id, b.id)),
  };
}

/** JSON, with each test on one line: a class's worth stays readable, and small. */
export function spellResults({ submissions, ...head }: Results): string {
  const open = (value: object): string => JSON.stringify(value).slice(0, -1);
  const spell = ({ tests, ...submission }: SubmissionResult): string =>
    `\n  ${open(submission)},"tests":[${tests.map((test) => `\n    ${JSON.stringify(test)}`).join()}]}`;
  return `${open(head)},"submissions":[${submissions.map(spell).join()}\n]}\n`;
}
