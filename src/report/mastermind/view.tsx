import type { KindView } from '../html/kind-view.js';
import { Board } from './board.js';
import { Guesses } from './guesses.js';
import { Ranking } from './ranking.js';

export const mastermindView: KindView = {
  transcript: (transcript, outcome) => outcome.game && <Board transcript={transcript} outcome={outcome} />,
  submission: ({ games }, page) => games && <Guesses games={games} title={page === 'class' ? 'Guesses' : undefined} />,
  classSection({ data, actions }) {
    const content = <Ranking data={data} actions={actions} />;
    return data.rows.some((row) => row.games) ? { id: 'ranking', title: 'Ranking', content } : undefined;
  },
};
