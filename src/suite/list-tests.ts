import type { Host } from '../core/host.js';
import { InputError } from '../core/messages/errors.js';
import { MAX_TESTS } from '../core/model/limits.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { kindOf } from '../core/registry.js';
import { visible } from '../core/text/visible.js';
import { withHost } from '../node/host.js';
import type { RunOptions } from './run-options.js';

/** Replaces each entry that is a file of many tests by those tests. A suite with no such entry starts no program. */
export async function withListedTests(given: SuiteDraft, options: RunOptions): Promise<SuiteDraft> {
  // Each exercise has been listed by itself.
  if (given.exercises || !given.tests.some((test) => kindOf(test).listTests)) return given;
  let suite = given;
  for (const test of given.tests) suite = { ...suite, ...kindOf(test).uploadRules?.(suite, test.task) };
  if (!suite.reference) return listTests(undefined, suite);
  // Only the suite's own programs run here, so no sandbox is required.
  const isolation = options.isolation === 'none' ? 'none' : 'auto';
  return withHost({ ...options, isolation, onWarning: undefined }, suite.folders, (host) => listTests(host, suite));
}

async function listTests(host: Host | undefined, suite: SuiteDraft): Promise<SuiteDraft> {
  const warnings = [...suite.warnings];
  const listing = { host, suite, warn: (warning: string): void => void warnings.push(warning) };
  const tests = new Map<string, SuiteDraft['tests'][number]>();
  for (const entry of suite.tests) {
    for (const test of (await kindOf(entry).listTests?.(listing, entry)) ?? [entry]) {
      if (tests.has(test.id))
        throw new InputError(visible(`${suite.name}: two tests have the id "${test.id}". Give one entry a "name"`));
      tests.set(test.id, test);
    }
    if (tests.size > MAX_TESTS) throw new InputError(visible(`${suite.name}: it has more than ${MAX_TESTS} tests`));
  }
  return { ...suite, tests: [...tests.values()], warnings };
}
