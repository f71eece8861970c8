import type { ComponentChildren } from 'preact';
import { gameMessages } from '../../core/kinds/mastermind/messages.js';
import type { GameSummary } from '../../core/kinds/mastermind/model.js';
import { bestHistogram } from '../../core/kinds/mastermind/optimum.js';
import type { Locale } from '../../core/messages/catalogue.js';
import { formatNumber } from '../../core/messages/numbers.js';
import { Section } from '../html/views/text.js';

type Histogram = GameSummary['histogram'];

/** The last also holds every longer game. */
const BINS = 10;
const BIN_WIDTH = 36;
const BAR_WIDTH = 14;

/** A solver's figures and histogram. */
export function Guesses({ games, locale }: { games: GameSummary; locale: Locale }): ComponentChildren {
  const number = (value: number): string => formatNumber(value, locale);
  const { wins, played, mean, bestMean } = games;
  const best = bestHistogram(games);
  return (
    <Section title={gameMessages[locale].chart.heading}>
      <p>
        {gameMessages[locale].chart.won(wins, played)}{' '}
        {mean !== null && gameMessages[locale].meanGuesses(number(mean), bestMean ? number(bestMean) : undefined)}
      </p>
      <GuessChart own={games.histogram} best={best} height={120} locale={locale} />
      <GuessKey withBest={best !== undefined} locale={locale} />
    </Section>
  );
}

/** Shares of the games, not counts: the best strategy's are over all secrets, and a suite may try only some. */
export function GuessChart({
  own,
  best = {},
  height,
  locale,
}: {
  own: Histogram;
  best?: Histogram;
  height: number;
  locale: Locale;
}): ComponentChildren {
  const series = [
    { name: 'own', shares: sharesOf(own), offset: BIN_WIDTH / 2 - BAR_WIDTH - 1 },
    { name: 'best', shares: sharesOf(best), offset: BIN_WIDTH / 2 + 1 },
  ];
  const tallest = Math.max(...series.flatMap(({ shares }) => shares)) || 1;
  const spoken = Object.entries(own).map(
    ([guesses, games]) => `${gameMessages[locale].guesses(Number(guesses))}: ${games}`,
  );
  return (
    <svg class="guesses" viewBox={`0 0 ${BINS * BIN_WIDTH} ${height + 18}`} role="img" aria-label={spoken.join(', ')}>
      {series.map(({ name, shares, offset }) =>
        shares.map((share, at) => {
          const tall = Math.ceil((share / tallest) * (height - 2));
          return (
            tall > 0 && (
              <rect
                key={name + at}
                class={name}
                x={at * BIN_WIDTH + offset}
                y={height - tall}
                width={BAR_WIDTH}
                height={tall}
              />
            )
          );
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

export function GuessKey({ withBest, locale }: { withBest: boolean; locale: Locale }): ComponentChildren {
  const m = gameMessages[locale].chart;
  return (
    withBest && (
      <p class="quiet small">
        <span class="swatch own" /> {m.own} <span class="swatch best" /> {m.best}
      </p>
    )
  );
}

function sharesOf(histogram: Histogram): number[] {
  const entries = Object.entries(histogram);
  const sum = (some: typeof entries): number => some.reduce((total, [, games]) => total + games, 0);
  return Array.from(
    { length: BINS },
    (_, at) => sum(entries.filter(([guesses]) => Math.min(Number(guesses), BINS) === at + 1)) / (sum(entries) || 1),
  );
}
