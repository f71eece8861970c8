/**
 * A new grading replaces the grades in its output folder. These checks make sure that it is about the same assignment,
 * and that the user has not forgotten the policy or the roster.
 */

import { previewOf } from '../core/grade-submission.js';
import { InputError } from '../core/messages/errors.js';
import type { TestPreview } from '../core/model/results.js';
import type { Suite } from '../core/model/suite.js';
import type { Grading } from '../store/grading.js';
import { gradingNumbers, lastGiven, lastUndamagedGrading, type NumberedGrading } from '../store/gradings.js';
import { shownPath } from '../suite/tree.js';
import type { Batch } from './batch.js';

const LOST_WITHOUT = { policy: 'its penalties and overrides', roster: 'its names and missing students' } as const;

/** The last undamaged grading in the output folder. It throws if the new grading must not replace that one. */
export function previousGrading({ out, selectedSuite, options }: Batch): NumberedGrading | undefined {
  const previous = lastUndamagedGrading(out);
  const last = gradingNumbers(out).at(-1);
  if (last !== previous?.number) {
    const given = lastGiven(out);
    if (options.policy === undefined && (!given || given.policy !== undefined)) {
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
  if (results.suite.name !== selectedSuite.name) throw anotherSuite(out, previous.grading);
  const forgotten = (['policy', 'roster'] as const).flatMap((flag) => {
    const path = given?.[flag];
    if (path === undefined || options[flag] !== undefined) return [];
    return `${out} was graded with --${flag} ${shownPath(path)}. Give it again, or say --no-${flag} to go without ${LOST_WITHOUT[flag]}`;
  });
  if (forgotten.length > 0) throw new InputError(forgotten.join('\n'));
  if (given?.timeMs !== undefined && options.timeMs === undefined) {
    options.onWarning?.(
      `${out} was graded with --time ${given.timeMs}ms. Without it, the suite's own limits apply again`,
    );
  }
  return previous;
}

/**
 * Two suites may have the same name: any plain folder of tests may be called `tests`. So a suite at a new path counts
 * as the same suite only if at least one of its tests is unchanged.
 */
export function requireSameTests(out: string, previous: Grading, suite: Suite): void {
  if (previous.suitePath === suite.path) return;
  const describe = (id: string, { input, args }: TestPreview): string => JSON.stringify([id, input, args]);
  const known = new Set(previous.tests.map(({ id, preview }) => describe(id, preview)));
  if (!suite.tests.some((test) => known.has(describe(test.id, previewOf(test))))) throw anotherSuite(out, previous);
}

function anotherSuite(out: string, { results, suitePath }: Grading): InputError {
  const other = `"${results.suite.name}" (${shownPath(suitePath)})`;
  return new InputError(`${out} holds the grades of another suite, ${other}. Choose another folder with --out`);
}
