import { count } from '../../core/messages/catalogue.js';
import { listed } from '../../core/text/listed.js';
import type { Grading } from '../../store/grading.js';
import type { HardCoding } from '../insights.js';

/** Puts the stored findings into words. A student whose score the policy sets, or who is excused, needs no review. */
export function describeHardCoded({ hardCoded, results }: Grading): HardCoding[] {
  const byId = new Map(results.submissions.map((result) => [result.id, result]));
  return (hardCoded?.programs ?? []).flatMap(({ id, exercise, how, tests, places }) => {
    const result = byId.get(id);
    if (!result || result.status === 'excused' || result.adjustments[0]?.kind === 'set') return [];
    const hidden = result.tests.filter((test) => test.hidden && test.exercise === exercise);
    const passed = hidden.filter(({ verdict }) => verdict === 'accepted');
    const s = tests.length > 1 ? 's' : '';
    const input = how === 'for-input' ? `the input${s} and ` : '';
    const why = [
      `its source has ${input}the answer${s} of the open test${s} ${listed(tests, 3)}`,
      ...(hidden.length > 0 ? [`it passes ${passed.length} of ${count(hidden.length, 'hidden test')}`] : []),
    ];
    return { id, why: why.join('; '), places };
  });
}
