import type { ComponentChildren } from 'preact';
import { bestHistogram } from '../../core/kinds/mastermind/optimum.js';
import type { ClassProps } from '../html/selection.js';
import { StudentLink } from '../html/views/members.js';
import { Section } from '../html/views/text.js';
import { useFirst } from '../html/views/use-first.js';
import { GuessChart, GuessLegend } from './guesses.js';

/** Sorts by wins first. The mean covers only the games won, so a program that wins only easy games has a low mean. */
export function Ranking({ data, actions }: ClassProps): ComponentChildren {
  const solvers = data.rows
    .flatMap(({ id, status, games }) => (games ? [{ ...games, id, status }] : []))
    .sort((a, b) => b.wins - a.wins || a.total - b.total);
  const [shown, more] = useFirst(solvers, 10);
  const bestMean = solvers[0]?.bestMean;
  const best = bestHistogram({ bestMean });
  return (
    <Section title="Ranking" id="ranking">
      <div class="card">
        <p class="quiet">
          {solvers[0]?.wins ? 'By games won, and then by mean guesses.' : 'No program won a game.'}
          {bestMean && ` The best possible mean over all secrets is ${bestMean}.`}
        </p>
        <table class="list ranking">
          <thead>
            <tr>
              <th class="number">#</th>
              <th>Student</th>
              <th class="number">Mean</th>
              <th class="number">Worst</th>
              <th class="number">Won</th>
              <th>Games by guesses</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(({ id, status, mean, worst, wins, played, total, histogram }) => (
              <tr key={id}>
                <td class="number quiet">
                  {wins > 0 ? 1 + shown.findIndex((peer) => peer.wins === wins && peer.total === total) : '–'}
                </td>
                <td>
                  <StudentLink id={id} actions={actions} />{' '}
                  {status === 'judge-error' && <span class="tag">judge error</span>}
                </td>
                <td class="number">
                  <strong>{mean?.toFixed(3) ?? '–'}</strong>
                </td>
                <td class="number">{worst ?? '–'}</td>
                <td class="number">{`${wins}/${played}`}</td>
                <td>{wins > 0 && <GuessChart own={histogram} best={best} height={32} />}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {best && <GuessLegend />}
      </div>
      {more}
    </Section>
  );
}
