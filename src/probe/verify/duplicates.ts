import type { Suite } from '../../core/model/suite.js';
import { unitsOf } from '../../core/model/test.js';
import { once } from '../../core/once.js';
import { kindOf } from '../../core/registry.js';
import { usesDriver } from '../../core/run/drivers.js';
import { listed } from '../../core/text/listed.js';
import { fingerprint } from '../../node/files/fingerprint.js';
import type { VerifyCheck } from './verification.js';

/**
 * Finds tests with the same input, arguments and data files, and for a driver the same task. Tests that share a folder
 * are compared as one unit, because repeating a step there can be intentional.
 */
export function checkDuplicates({ tests, groups }: Suite): VerifyCheck {
  const idsByContent = new Map<string, string[]>();
  for (const unit of unitsOf(tests, groups)) {
    const content = unit.map((test) => [
      test.args,
      test.data,
      test.input,
      usesDriver(test) && kindOf(test).identify(test),
    ]);
    once(idsByContent, fingerprint(content), () => []).push(unit.map(({ id }) => id).join('+'));
  }
  const repeats = [...idsByContent.values()]
    .filter((ids) => ids.length > 1)
    .map((ids) => `the same test: ${listed(ids)}`);
  const check = { kind: 'duplicates', subject: 'duplicates' } as const;
  return repeats.length > 0
    ? { ...check, status: 'warning', detail: listed(repeats, 10, '\n') }
    : { ...check, status: 'passed', detail: 'none' };
}
