/**
 * A new grading replaces the grades in its output folder. These checks make sure that it is about the same assignment,
 * and that the user has not forgotten an option of the last grading.
 */

import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { previewOf } from '../core/grade-submission.js';
import { InputError } from '../core/messages/errors.js';
import type { TestPreview } from '../core/model/results.js';
import type { Suite } from '../core/model/suite.js';
import { type Grading, marksOf, policiesOf } from '../store/grading.js';
import { gradingNumbers, lastGiven, lastUndamagedGrading, type NumberedGrading } from '../store/gradings.js';
import { shownPath } from '../suite/tree.js';
import type { Batch } from './batch.js';
import { otherSuiteError } from './other-suite.js';

const LOST_WITHOUT = {
  policy: 'its penalties and overrides',
  roster: 'its names and missing students',
  marks: 'the marks and comments',
} as const;

/** The last undamaged grading in the output folder. It throws if the new grading must not replace that one. */
export function previousGrading(batch: Batch): NumberedGrading | undefined {
  const { out, selectedSuite, options } = batch;
  // An empty list must not count as `false`.
  const omitsPolicy = options.policy !== false && policiesOf(options).length === 0;
  const previous = lastUndamagedGrading(out);
  const last = gradingNumbers(out).at(-1);
  if (last !== previous?.number) {
    const given = lastGiven(out);
    if (omitsPolicy && (!given || given.policy !== undefined)) {
      throw new InputError(
        `grading ${last} in ${out} is damaged, and ${given ? 'it had' : 'may have had'} a policy. Give it again with --policy, or say --no-policy`,
      );
    }
    options.onWarning?.(
      `grading ${last} in ${out} is damaged, so the grades are made anew from the stored test results`,
    );
  }
  if (!previous) return undefined;
  const { results, given } = previous.grading;
  if (results.suite.name !== selectedSuite.name) throw otherSuiteError(out, previous.grading, selectedSuite);
  const omitted = {
    policy: omitsPolicy ? policiesOf(given) : [],
    roster: given?.roster && options.roster === undefined ? [given.roster] : [],
    marks: options.marks !== false && marksOf(options).length === 0 ? marksOf(given) : [],
  };
  const forgotten = (['policy', 'roster', 'marks'] as const).flatMap((flag) => {
    if (omitted[flag].length === 0) return [];
    const flags = omitted[flag].map((path) => `--${flag} ${shownPath(path)}`).join(' ');
    return `${out} was graded with ${flags}. Give it again, or say --no-${flag} to go without ${LOST_WITHOUT[flag]}`;
  });
  if (forgotten.length > 0) {
    // If this is another suite with the same name, giving the other's policy would be the wrong advice.
    const other = otherSuitePath(batch, previous.grading) && otherSuiteError(out, previous.grading, selectedSuite);
    throw new InputError([...(other ? [other.message, 'If it is the same suite:'] : []), ...forgotten].join('\n'));
  }
  for (const difference of differencesFrom(previous.grading, batch)) {
    options.onWarning?.(`${out} was graded with ${difference}`);
  }
  return previous;
}

/** What the last grading was given and this one is not, and the effect of that. */
function differencesFrom(previous: Grading, batch: Batch): string[] {
  const { given: before, feedback } = previous;
  const { given: now, options } = batch;
  const policies = policiesOf(now);
  // A file that no longer exists has probably been moved or renamed.
  const leftOut = policiesOf(before).filter((path) => now.policy && !policies.includes(path) && existsSync(path));
  const isGiven = (path: string): boolean => marksOf(now).some((each) => each === path || each === dirname(path));
  const marksLeftOut = marksOf(before).filter((path) => now.marks && !isGiven(path) && existsSync(path));
  return [
    ...marksLeftOut.map((path) => `--marks ${shownPath(path)}. Without it, its marks no longer count`),
    ...leftOut.map((path) => `--policy ${shownPath(path)}. Without it, its decisions no longer apply`),
    before?.timeMs && !now.timeMs && `--time ${before.timeMs}ms. Without it, the suite's own limits apply again`,
    before?.tests && !now.tests && `--test ${before.tests.join(' ')}. Without it, all the tests count`,
    before?.pattern && !now.pattern && `--pattern "${before.pattern}". Without it, the students' ids may change`,
    feedback?.reveal && !options.reveal && "--reveal. Without it, the students' pages hide the hidden tests again",
  ].filter((difference) => typeof difference === 'string');
}

/** The path of the last grading's suite, if a different suite may still be there. */
export function otherSuitePath({ selectedSuite }: Batch, { suitePath }: Grading): string | undefined {
  return suitePath !== selectedSuite.path && existsSync(suitePath) ? shownPath(suitePath) : undefined;
}

/**
 * Two suites may have the same name: any plain folder of tests may be called `tests`. So a suite at a new path counts
 * as the same suite only if at least one of its tests is unchanged.
 */
export function requireSameTests(out: string, previous: Grading, suite: Suite): void {
  if (previous.suitePath === suite.path) return;
  const describe = (id: string, { input, args }: TestPreview): string => JSON.stringify([id, input, args]);
  const known = new Set(previous.tests.map(({ id, preview }) => describe(id, preview)));
  if (suite.tests.some((test) => known.has(describe(test.id, previewOf(test))))) return;
  throw otherSuiteError(out, previous, suite);
}
