import type { Suite } from '../../core/model/suite.js';
import { unitsOf } from '../../core/model/units.js';
import { once } from '../../core/once.js';
import { listed } from '../../core/text/listed.js';
import { fingerprint } from '../../node/files/fingerprint.js';
import type { VerifyCheck } from './verification.js';

/** Names the tests that ask the same. In a shared folder a step may rightly come twice, so those compare as wholes. */
export function checkDuplicates({ tests, groups }: Suite): VerifyCheck {
  const alike = new Map<string, string[]>();
  for (const unit of unitsOf(tests, groups)) {
    const asked = unit.map(({ args, data, input }) => [args, data, input]);
    once(alike, fingerprint(asked), () => []).push(unit.map(({ id }) => id).join('+'));
  }
  const repeats = [...alike.values()].filter((ids) => ids.length > 1).map((ids) => `the same test: ${listed(ids)}`);
  const check = { kind: 'duplicates', subject: 'duplicates' } as const;
  return repeats.length > 0
    ? { ...check, status: 'warning', detail: listed(repeats, 10, '\n') }
    : { ...check, status: 'passed', detail: 'none' };
}
