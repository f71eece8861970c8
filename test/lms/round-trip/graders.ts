/** Two ways to make an output folder. Running programs is slow, so most classes are graded without that. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LANGUAGES } from '../../../src/core/languages/table.js';
import { resultCompactor } from '../../../src/core/model/compact-result.js';
import type { SubmissionResult } from '../../../src/core/model/results.js';
import { resultsOf } from '../../../src/core/score/score.js';
import { toText } from '../../../src/core/text/bytes.js';
import { openIntake } from '../../../src/lms/intake.js';
import type { Submission } from '../../../src/lms/submission.js';
import { addGrading } from '../../../src/store/gradings.js';
import { grade } from '../../../src/workflows/grade.js';
import { worksOn } from './classes.js';

/** `folder` has `lab`, `download.zip` and `roster.csv`, and gets `out`. */
export type Grader = (folder: string) => Promise<{
  readonly submissions: readonly Pick<SubmissionResult, 'id' | 'status' | 'score'>[];
  /** The text that shows which work a student was graded on. */
  shownTo(id: string): string;
}>;

export const byRunning: Grader = async (folder) => {
  const options = { roster: join(folder, 'roster.csv'), out: join(folder, 'out'), isolation: 'none' } as const;
  const { submissions } = await grade(join(folder, 'lab'), [join(folder, 'download.zip')], options);
  return { submissions, shownTo: (id) => readFileSync(join(options.out, `feedback/${id}.html`), 'utf8') };
};

/** Takes each score from the comment in the source. The source is put on the page as the staff's comment. */
export const byReading: Grader = async (folder) => {
  const roster = join(folder, 'roster.csv');
  const rules = { languages: LANGUAGES, entry: 'lab.py', provide: [], starter: [] };
  const intake = await openIntake([join(folder, 'download.zip')], rules, { roster });
  const submissions = await Promise.all(intake.submissions.map(resultOf)).finally(intake.close);
  addGrading(join(folder, 'out'), {
    ...{ at: '', suitePath: '', tests: [], records: [] },
    results: resultsOf({ name: 'lab' }, submissions.map(resultCompactor())),
    given: { sources: [], roster, layouts: intake.layouts },
  });
  return { submissions, shownTo: (id) => submissions.find((each) => each.id === id)?.comment ?? '' };
};

async function resultOf(submission: Submission): Promise<SubmissionResult> {
  const { id, student, team } = submission;
  const common = { id, student, team, isolation: null, parts: [], adjustments: [], maxScore: 7, tests: [] };
  if (!('read' in submission)) {
    const reason = 'reason' in submission ? submission.reason : undefined;
    return { ...common, status: submission.state, reason, rawScore: null, score: null };
  }
  const comment = (await submission.read()).files.map(({ content }) => toText(content)).join('');
  const [score = 0] = worksOn(comment);
  return { ...common, status: 'graded', rawScore: score, score, comment };
}
