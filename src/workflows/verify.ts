import { InputError } from '../core/messages/errors.js';
import { exercisesOf } from '../core/model/exercises.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { sum } from '../core/score/points.js';
import { withHost } from '../node/host.js';
import { solutionsOf } from '../probe/verify/solutions.js';
import type { SuiteVerification, Verification } from '../probe/verify/verification.js';
import { type VerifyOptions, verifySuite } from '../probe/verify/verify-suite.js';
import { findSuites } from '../suite/find.js';
import { loadSuite } from '../suite/load.js';
import { progressCounter } from '../suite/run-options.js';
import { selectTests } from '../suite/select.js';

/**
 * Checks that the tests, the reference and the solutions of each suite agree with each other. By default, it checks
 * `./suite.yaml`, or the suites under `./suites/`.
 */
export async function verify(suites: readonly string[] = [], options: VerifyOptions = {}): Promise<Verification> {
  const paths = suites.length > 0 ? suites : findSuites('.');
  if (paths.length === 0)
    throw new InputError('no suite.yaml here, and no suites under ./suites/. Name one: aval verify SUITE');
  const drafts: SuiteDraft[] = [];
  for (const path of paths) {
    const exercises = exercisesOf(selectTests(await loadSuite(path, options), options));
    drafts.push(...exercises.filter(({ tests }) => tests.length > 0));
  }
  for (const warning of drafts.flatMap((draft) => draft.warnings)) options.onWarning?.(warning);
  const total = sum(drafts.map((draft) => draft.tests.length * solutionsOf(draft).length));
  const onProgress = progressCounter(options, total);
  const hide = drafts.flatMap((draft) => draft.folders);
  return withHost(options, hide, async (host) => {
    const verified: SuiteVerification[] = [];
    for (const draft of drafts)
      verified.push({ name: draft.name, path: draft.path, ...(await verifySuite(host, draft, options, onProgress)) });
    const ok = verified.every(({ checks }) =>
      checks.every(({ status }) => status === 'passed' || status === 'warning'),
    );
    return { format: 1, ok, suites: verified };
  });
}
