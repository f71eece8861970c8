import picomatch from 'picomatch';
import { translate } from '../core/messages/catalogue.js';
import { commandMessages } from '../core/messages/commands.js';
import { InputError } from '../core/messages/errors.js';
import { withTime } from '../core/model/limits.js';
import type { Suite, SuiteDraft } from '../core/model/suite.js';
import { type TestDraft, unitsOf } from '../core/model/test.js';
import { publicIds } from '../core/student-view.js';
import { suggest } from '../core/text/suggest.js';

export interface Selection {
  /** Globs on the tests' ids. */
  readonly tests?: readonly string[];
  /** Replaces every test's time limit. */
  readonly timeMs?: number;
}

/** Keeps the tests that match. In a shared folder it also keeps the tests before them, which they depend on. */
export function selectTests(whole: SuiteDraft, { tests: globs = [], timeMs }: Selection): SuiteDraft {
  // There is no need to derive a time limit that will be replaced.
  const draft =
    timeMs === undefined
      ? whole
      : { ...whole, timing: undefined, exercises: whole.exercises?.map((each) => ({ ...each, timing: undefined })) };
  if (globs.length === 0) return draft;
  const chosen = new Set(matchTests(draft.tests, globs));
  const needed = new Set(
    unitsOf(draft.tests, draft.groups).flatMap((unit) =>
      unit.slice(0, unit.findLastIndex((test) => chosen.has(test)) + 1),
    ),
  );
  return { ...draft, tests: draft.tests.filter((test) => needed.has(test)) };
}

/** The tests whose id, or public id, matches some glob, or whose exercise is one. A glob that matches none is an error. */
export function matchTests<T extends Pick<TestDraft, 'id' | 'hidden' | 'exercise'>>(
  tests: readonly T[],
  globs: readonly string[],
): T[] {
  const names = publicIds(tests);
  return globs.flatMap((glob) => {
    // The id of a unit test's case may look like a glob, as `test_apply[*]` does.
    const exact = tests.filter(({ id }) => id === glob);
    if (exact.length > 0) return exact;
    const matches = picomatch(glob || ' ', { bash: true, dot: true });
    const found = tests.filter(({ id, exercise }) => exercise === glob || matches(id) || matches(names.get(id) ?? id));
    if (found.length === 0) throw noSuchTest(glob, [...names.values()]);
    return found;
  });
}

/** Applies `timeMs` after the suite is prepared, so that the reference runs with the suite's own limits. */
export function overrideTime(suite: Suite, { timeMs }: Selection): Suite {
  if (timeMs === undefined) return suite;
  return { ...suite, tests: suite.tests.map((test) => withTime(test, timeMs)) };
}

function noSuchTest(glob: string, names: readonly string[]): InputError {
  const near = suggest(glob, names);
  const examples = names.slice(0, 5).join(', ') + (names.length > 5 ? ', …' : '');
  return new InputError(translate(commandMessages, (m) => m.noSuchTest(glob, examples, near)));
}
