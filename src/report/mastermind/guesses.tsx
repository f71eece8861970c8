import type { ComponentChildren } from 'preact';
import { gameMessages } from '../../core/kinds/mastermind/messages.js';
import type { GameSummary } from '../../core/kinds/mastermind/model.js';
import { bestHistogram } from '../../core/kinds/mastermind/optimum.js';
import { formatNumber } from '../../core/messages/numbers.js';
import { sum } from '../../core/score/points.js';
import { useLocale } from '../html/views/locale.js';
import { Section } from '../html/views/text.js';

type Histogram = GameSummary['histogram'];
type ChartProps = { own: Histogram; best?: Histogram; height: number };

/** The last bin also counts all longer games. */
const BINS = 10;
const BIN_WIDTH = 36;
const BAR_WIDTH = 14;

/** The statistics and the histogram of one submission's games. */
export function Guesses({ games, title }: { games: GameSummary; title?: string }): ComponentChildren {
  const locale = useLocale();
  const number = (value: number): string => formatNumber(value, locale);
  const { wins, played, mean, bestMean } = games;
  const best = bestHistogram(games);
  return (
    <Section title={title ?? gameMessages[locale].chart.heading}>
      <p>
        {gameMessages[locale].chart.won(wins, played)}{' '}
        {mean !== null && gameMessages[locale].meanGuesses(number(mean), bestMean ? number(bestMean) : undefined)}
      </p>
      {wins > 0 && <GuessChart own={games.histogram} best={best} height={120} />}
      {wins > 0 && best && <GuessLegend />}
    </Section>
  );
}

/**
 * The bars show fractions of the games, not counts. The best strategy's histogram covers all secrets, but a suite may
 * test only some.
 */
export function GuessChart({ own, best = {}, height }: ChartProps): ComponentChildren {
  const series = [
    { name: 'own', shares: sharesOf(own), offset: BIN_WIDTH / 2 - BAR_WIDTH - 1 },
    { name: 'best', shares: sharesOf(best), offset: BIN_WIDTH / 2 + 1 },
  ];
  const tallest = Math.max(...series.flatMap(({ shares }) => shares)) || 1;
  const m = gameMessages[useLocale()];
  const counts = Object.entries(own).map(([guesses, games]) => `${m.guesses(Number(guesses))}: ${games}`);
  return (
    <svg class="guesses" viewBox={`0 0 ${BINS * BIN_WIDTH} ${height + 18}`} role="img" aria-label={counts.join(', ')}>
      {series.map(({ name, shares, offset }) =>
        shares.map((share, at) => {
          const size = Math.ceil((share / tallest) * (height - 2));
          const bar = { x: at * BIN_WIDTH + offset, y: height - size, width: BAR_WIDTH, height: size };
          return size > 0 && <rect key={name + at} class={name} {...bar} />;
        }),
      )}
      <line x2={BINS * BIN_WIDTH} y1={height} y2={height} />
      {Array.from({ length: BINS }, (_, at) => (
        <text key={at} x={(at + 0.5) * BIN_WIDTH} y={height + 14}>
          {at + 1 === BINS ? `${BINS}+` : at + 1}
        </text>
      ))}
    </svg>
  );
}

export function GuessLegend(): ComponentChildren {
  const m = gameMessages[useLocale()].chart;
  return (
    <p class="quiet small">
      <span class="swatch own" /> {m.own} <span class="swatch best" /> {m.best}
    </p>
  );
}

function sharesOf(histogram: Histogram): number[] {
  const bins = Array.from({ length: BINS }, (_, at) =>
    sum(Object.entries(histogram).map(([guesses, games]) => (Math.min(Number(guesses), BINS) === at + 1 ? games : 0))),
  );
  return bins.map((games) => games / (sum(bins) || 1));
}
