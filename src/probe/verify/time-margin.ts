import { formatTime } from '../../core/messages/numbers.js';
import { isMeantToPass, type SolutionRuns } from './solutions.js';
import type { VerifyCheck } from './verification.js';

const MIN_MARGIN = 2;
const SUGGESTED_MARGIN = 3;

/**
 * Checks how close the correct solutions come to the time limit. It only warns, because times vary with the machine and
 * its load.
 */
export function checkTimeMargin(solutions: readonly SolutionRuns[]): VerifyCheck[] {
  const timings = solutions
    .filter(({ solution }) => isMeantToPass(solution))
    .flatMap(({ solution, runs }) =>
      runs.flatMap(({ test, outcome: { verdict, usage } }) => {
        const ms = usage.cpuMs ?? usage.wallMs;
        return ms === null || verdict !== 'accepted' ? [] : [{ solution, test, ms, share: ms / test.limits.cpuMs }];
      }),
    );
  const [slowest] = timings.sort((a, b) => b.share - a.share);
  if (!slowest) return [];
  const { solution, test, ms, share } = slowest;
  const suggested = Math.max(1, Math.ceil((SUGGESTED_MARGIN * ms) / 1000));
  const took = `${solution.program.name} took ${formatTime(ms, 'en')} of ${formatTime(test.limits.cpuMs, 'en')} on ${test.id}`;
  const isThin = share * MIN_MARGIN > 1;
  const detail = `${took}${isThin ? ', which is a thin margin' : ''}. Suggested limit: ${suggested}s`;
  return [{ kind: 'time', subject: 'time limit', status: isThin ? 'warning' : 'passed', detail }];
}
