import { piecesMatch } from '../../core/judge/compare.js';
import { isInteger } from '../../core/judge/tolerance.js';
import { count } from '../../core/messages/catalogue.js';
import type { Suite } from '../../core/model/suite.js';
import type { Test } from '../../core/model/test.js';
import { comparisonOf } from '../../core/registry.js';
import { decode } from '../../core/text/decode.js';
import type { VerifyCheck } from './verification.js';

/** Warns when the tolerance is so wide that an expected integer, such as a count, may be wrong by one. */
export function checkIntegers({ tests }: Suite): VerifyCheck[] {
  const examples = tests.flatMap((test) => wrongIntegerIn(test) ?? []);
  if (examples.length === 0) return [];
  const detail = [
    `the tolerance lets a wrong integer pass in ${count(examples.length, 'test')}: ${examples[0]}`,
    'In a suite file, add "exactIntegers: true" beside the tolerance. If this is meant, add "exactIntegers: false"',
  ].join('\n');
  return [{ kind: 'integers', subject: 'integers', status: 'warning', detail }];
}

function wrongIntegerIn(test: Test): string | undefined {
  const comparison = comparisonOf(test);
  if (!comparison || !('tolerance' in comparison) || comparison.exactIntegers !== undefined) return undefined;
  for (const content of [test.expected, ...test.outputFiles.map((file) => file.content)]) {
    for (const [token] of decode(content).matchAll(/[^ \t-\r]+/g)) {
      if (!isInteger(token) || !Number.isFinite(Number(token))) continue;
      const next = String(BigInt(token) + 1n);
      if (piecesMatch(token, next, comparison)) return `${test.id} accepts ${next} for ${token}`;
    }
  }
  return undefined;
}
