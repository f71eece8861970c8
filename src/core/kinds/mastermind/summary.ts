import type { SubmissionFields } from '../../model/extensions.js';
import { sum } from '../../score/points.js';
import { toText } from '../../text/bytes.js';
import type { ScoredTest } from '../kind.js';
import type { GameTask } from './model.js';
import { bestMeanOf } from './optimum.js';
import { isFixedSecret } from './rules.js';

/** For each game that counts towards the mean, the guesses that won it, or undefined if it was not won. */
export function countedGames(tests: readonly ScoredTest[]): (number | undefined)[] {
  return tests
    .filter(
      ({ test, result }) =>
        test.task.kind === 'game' && isFixedSecret(toText(test.input)) && result.weight > 0 && !result.policy,
    )
    .map(({ result }) => (result.verdict === 'accepted' ? result.game?.guesses : undefined));
}

export function summarizeGames(tests: readonly ScoredTest<GameTask>[]): SubmissionFields {
  const games = countedGames(tests);
  if (!tests[0] || games.length === 0) return {};
  const won = games.filter((guesses) => guesses !== undefined);
  const histogram: Record<string, number> = {};
  for (const guesses of won) histogram[guesses] = (histogram[guesses] ?? 0) + 1;
  const bestMean = bestMeanOf(tests[0].test.task.game);
  return {
    games: {
      played: games.length,
      wins: won.length,
      total: sum(won),
      mean: won.length > 0 ? Number((sum(won) / won.length).toFixed(3)) : null,
      worst: won.length > 0 ? won.reduce((a, b) => Math.max(a, b)) : null,
      histogram,
      ...(bestMean && { bestMean }),
    },
  };
}
