import { InputError } from '../core/messages/errors.js';
import { MAX_TESTS } from '../core/model/limits.js';
import type { SuiteDraft } from '../core/model/suite.js';
import type { TestDraft } from '../core/model/test.js';
import { kindOf } from '../core/registry.js';
import { visible } from '../core/text/visible.js';
import { withHost } from '../node/host.js';
import type { RunOptions } from './run-options.js';

/** Replaces each entry that is a file of many tests by those tests. A suite with no such entry starts no program. */
export async function withListedTests(suite: SuiteDraft, options: RunOptions): Promise<SuiteDraft> {
  // Only the suite's own programs run here, so no sandbox is required.
  const isolation = options.isolation === 'none' ? 'none' : 'auto';
  const hostOptions = { ...options, isolation, onWarning: undefined } as const;
  const tests = new Map<string, TestDraft>();
  for (const entry of suite.tests) {
    const listing = kindOf(entry).listTests?.((work) => withHost(hostOptions, suite.folders, work), suite, entry);
    for (const test of listing ? await listing : [entry]) {
      if (tests.has(test.id)) throw new InputError(visible(`${suite.name}: two tests have the id "${test.id}"`));
      tests.set(test.id, test);
    }
    if (tests.size > MAX_TESTS) throw new InputError(visible(`${suite.name}: it has more than ${MAX_TESTS} tests`));
  }
  return { ...suite, tests: [...tests.values()] };
}
