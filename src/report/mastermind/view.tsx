import type { KindView } from '../html/kind-view.js';
import { Board } from './board.js';
import { Guesses } from './guesses.js';
import { Ranking } from './ranking.js';

export const mastermindView: KindView = {
  transcript: (transcript, outcome, locale) =>
    outcome.game && <Board transcript={transcript} outcome={outcome} locale={locale} />,
  submission: ({ games }, locale) => games && games.wins > 0 && <Guesses games={games} locale={locale} />,
  classSection(data, actions) {
    const content = <Ranking data={data} actions={actions} />;
    return data.rows.some((row) => row.games) ? { id: 'ranking', title: 'Ranking', content } : undefined;
  },
};
