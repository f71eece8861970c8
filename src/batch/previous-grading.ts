/** A later run into a folder replaces its grades, so it must be about the same assignment, with nothing forgotten. */

import { previewOf } from '../core/grade-submission.js';
import { InputError } from '../core/messages/errors.js';
import type { TestPreview } from '../core/model/results.js';
import type { Suite, SuiteDraft } from '../core/model/suite.js';
import type { Grading } from '../store/grading.js';
import { gradingNumbers, lastGiven, lastSoundGrading, type NumberedGrading } from '../store/gradings.js';
import { shownPath } from '../suite/tree.js';

interface Flags {
  readonly roster?: string | false;
  readonly policy?: string | false;
  readonly timeMs?: number;
  readonly onWarning?: (warning: string) => void;
}

const AT_STAKE = { policy: 'its penalties and overrides', roster: 'its names and missing students' } as const;

/** The grading that this run would follow. It throws when the run must not follow it. */
export function previousGrading(
  { out, draft }: { out: string; draft: SuiteDraft },
  flags: Flags,
): NumberedGrading | undefined {
  const previous = lastSoundGrading(out);
  const last = gradingNumbers(out).at(-1);
  if (last !== previous?.number) {
    const given = lastGiven(out);
    if (flags.policy === undefined && (!given || given.policy !== undefined)) {
      throw new InputError(
        `grading ${last} in ${out} is damaged, and ${given ? 'it had' : 'may have had'} a policy. Give it again with --policy, or say --no-policy`,
      );
    }
    flags.onWarning?.(`grading ${last} in ${out} is damaged, so the grades are made anew from the stored test results`);
  }
  if (!previous) return undefined;
  const { results, given } = previous.grading;
  if (results.suite.name !== draft.name) throw anotherSuite(out, previous.grading);
  const forgotten = (['policy', 'roster'] as const).flatMap((flag) => {
    const path = given?.[flag];
    if (path === undefined || flags[flag] !== undefined) return [];
    return `${out} was graded with --${flag} ${shownPath(path)}. Give it again, or say --no-${flag} to go without ${AT_STAKE[flag]}`;
  });
  if (forgotten.length > 0) throw new InputError(forgotten.join('\n'));
  if (given?.timeMs !== undefined && flags.timeMs === undefined) {
    flags.onWarning?.(
      `${out} was graded with --time ${given.timeMs}ms. Without it, the suite's own limits apply again`,
    );
  }
  return previous;
}

/** Every bare folder of tests may be called `tests`. A suite that has only moved still has some test as it was. */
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
