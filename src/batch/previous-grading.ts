/** A later run into a folder replaces its grades, so it must be about the same assignment, with nothing forgotten. */

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { previewOf } from '../core/grade-submission.js';
import { InputError } from '../core/messages/errors.js';
import type { TestPreview } from '../core/model/report.js';
import type { Suite, SuiteDraft } from '../core/model/suite.js';
import { type Grading, gradingNumbers, lastSoundGrading, type NumberedGrading } from '../store/gradings.js';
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
    if (flags.policy === undefined && showsPolicy(out)) {
      throw new InputError(
        `grading ${last} in ${out} is damaged, but its results show a policy. Give it again with --policy, or say --no-policy`,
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
  const spell = (id: string, { input, args }: TestPreview): string => JSON.stringify([id, input, args]);
  const known = new Set(previous.tests.map(({ id, preview }) => spell(id, preview)));
  if (!suite.tests.some((test) => known.has(spell(test.id, previewOf(test))))) throw anotherSuite(out, previous);
}

/** Whether the published results bear any mark of a policy. */
function showsPolicy(out: string): boolean {
  const path = join(out, 'results.json');
  return (
    existsSync(path) &&
    /"adjustments":\[\{|"(lateness|policy|comment)":|"status":"excused"/.test(readFileSync(path, 'utf8'))
  );
}

function anotherSuite(out: string, { results, suitePath }: Grading): InputError {
  const other = `"${results.suite.name}" (${shownPath(suitePath)})`;
  return new InputError(`${out} holds the grades of another suite, ${other}. Choose another folder with --out`);
}
