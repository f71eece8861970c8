import type { Host } from '../../core/host.js';
import type { Suite, SuiteDraft } from '../../core/model/suite.js';
import { generateInput } from '../../core/run/prepare.js';
import { sameBytes } from '../../core/text/bytes.js';
import { listed } from '../../core/text/listed.js';
import { drawOf } from '../draws.js';
import type { VerifyCheck } from './verification.js';

/** A seed gives the same input again. Otherwise another machine, or an emptied cache, grades on other tests. */
export async function checkGenerator(host: Host, draft: SuiteDraft, suite: Suite): Promise<VerifyCheck[]> {
  const { generator } = draft;
  const bySize = new Map(
    draft.tests.flatMap((test, at) => {
      const draw = drawOf(test);
      return draw ? [[draw.size, { draw, test: suite.tests[at] }] as const] : [];
    }),
  );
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
