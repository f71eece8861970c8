import { formatNumber } from '../../messages/numbers.js';
import { roundPoints, sum } from '../../score/points.js';
import type { PartKind } from '../kind.js';
import { efficiencyFormat, gameOf } from './format.js';
import { gameMessages } from './messages.js';
import { type Efficiency, EfficiencyResultSchema } from './model.js';
import { countedGames } from './summary.js';

/** Points for winning in few guesses. */
export const efficiency: PartKind<Efficiency> = {
  name: 'efficiency',
  submissionFields: { efficiency: EfficiencyResultSchema.optional() },
  format: efficiencyFormat,
  maxPoints: ({ share }, points) => points * share,
  async assess({ share, full, zero }, { suite, tests }) {
    const game = gameOf(tests[0]?.test.task);
    const guesses = countedGames(tests).map((won) => won ?? game?.maxGuesses ?? 0);
    if (guesses.length === 0) return undefined;
    const mean = sum(guesses) / guesses.length;
    const maxPoints = suite.points * share;
    const points = maxPoints * Math.max(0, Math.min(1, (zero - mean) / (zero - full)));
    const shown = {
      meanGuesses: Number(mean.toFixed(3)),
      points: roundPoints(points),
      maxPoints: roundPoints(maxPoints),
    };
    return { id: 'efficiency', kind: 'efficiency', points, maxPoints, fields: { efficiency: shown } };
  },
  describe(_, { efficiency }, locale) {
    const m = gameMessages[locale];
    return { title: m.efficiencyTitle, label: m.efficiency(formatNumber(efficiency?.meanGuesses ?? 0, locale)) };
  },
};
