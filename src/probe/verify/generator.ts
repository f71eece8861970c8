import type { Host } from '../../core/host.js';
import type { Suite, SuiteDraft } from '../../core/model/suite.js';
import type { Generated, Test } from '../../core/model/test.js';
import { generateInput } from '../../core/run/prepare.js';
import { sameBytes } from '../../core/text/bytes.js';
import { listed } from '../../core/text/listed.js';
import { drawOf } from '../draws.js';
import type { VerifyCheck } from './verification.js';

/**
 * Checks that a seed always gives the same input. Otherwise the tests would change on another machine, or after the
 * cache is cleared.
 */
export async function checkGenerator(host: Host, draft: SuiteDraft, suite: Suite): Promise<VerifyCheck[]> {
  const { generator } = draft;
  const bySize = new Map<number, { draw: Generated; test?: Test }>();
  for (const [at, draw] of draft.tests.map(drawOf).entries())
    if (draw) bySize.set(draw.size, { draw, test: suite.tests[at] });
  if (!generator || bySize.size === 0) return [];
  const differing: string[] = [];
  for (const { draw, test } of bySize.values()) {
    const again = await host.slots.share(() => generateInput(host, generator, draw));
    if (test && !sameBytes(again, test.input)) differing.push(test.id);
  }
  if (differing.length === 0) return [];
  const detail = `${generator.name} ignores its seed: two runs differ on ${listed(differing)}`;
  return [{ kind: 'determinism', subject: 'generator', status: 'failed', detail }];
}
