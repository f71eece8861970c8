import { feedbackMessages } from '../../../core/messages/feedback.js';
import { verdictNames } from '../../../core/messages/verdicts.js';
import { visible } from '../../../core/text/visible.js';
import type { ClassData, Row } from '../class-data.js';
import { verdictAt } from '../selection.js';

export const LOST = 'lost with its group';

/** How the grid and the panel draw one student's verdict on one test. Undefined when nothing was run. */
export function cellAt(row: Row, tests: ClassData['tests'], at: number): { style: string; words: string } | undefined {
  const [verdict, test] = [verdictAt(row, at), tests[at]];
  if (!verdict || !test) return undefined;
  const isLost = row.lost.includes(at);
  const notes = [test.policy && feedbackMessages.en.testPolicies[test.policy], isLost && LOST].filter(Boolean);
  return {
    style: ['sign', verdict, isLost ? 'lost' : test.policy && 'waived'].filter(Boolean).join(' '),
    words: `${visible(test.id)}: ${verdictNames.en[verdict]}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`,
  };
}
