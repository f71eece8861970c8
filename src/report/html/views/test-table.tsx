import type { ComponentChildren } from 'preact';
import { describeTest } from '../../../core/describe.js';
import { feedbackMessages } from '../../../core/messages/feedback.js';
import { formatNumber, formatTime } from '../../../core/messages/numbers.js';
import type { SubmissionResult } from '../../../core/model/results.js';
import { roundPoints } from '../../../core/score/points.js';
import { worthOfTests } from '../../../core/score/score.js';
import { visible } from '../../../core/text/visible.js';
import { noteOnTest } from '../../test-notes.js';
import { useLocale } from './locale.js';
import { VerdictLabel } from './verdict.js';

type TestTableProps = { result: SubmissionResult; hasPoints?: boolean };

/** Lists every test, by default with the points earned and the points possible. */
export function TestTable({ result, hasPoints = true }: TestTableProps): ComponentChildren {
  const locale = useLocale();
  const m = feedbackMessages[locale];
  const { tests } = result;
  const worthOf = worthOfTests(result);
  // In a suite of a thousand tests, one test may be worth less than 0.01, so small values keep two significant digits.
  const round = (points: number): number => (points < 0.1 ? Number(points.toPrecision(2)) : roundPoints(points));
  const show = (points: number): string => formatNumber(round(points), locale);
  const rounded = tests.some((test) => Math.abs(round(worthOf(test)) - worthOf(test)) > 1e-9);
  const figures = tests.map((test) => describeTest(test, locale).figure);
  const figureTitle = figures.find(Boolean)?.title;
  return (
    <>
      <table class="list tests">
        <thead>
          <tr>
            <th>{m.columns.test}</th>
            <th>{m.columns.verdict}</th>
            <th class="number">{figureTitle ?? m.columns.time}</th>
            {hasPoints && <th class="number">{m.columns.points}</th>}
          </tr>
        </thead>
        <tbody>
          {tests.map((test, at) => {
            const { id, verdict, credit, cpuMs, wallMs, policy } = test;
            const ms = verdict === 'time-limit' ? wallMs : (cpuMs ?? wallMs);
            return (
              <tr key={id}>
                <td>{visible(id)}</td>
                <td>
                  <VerdictLabel verdict={verdict} note={noteOnTest(test, locale)} />
                </td>
                <td class="number quiet">{figureTitle ? figures[at]?.value : ms !== null && formatTime(ms, locale)}</td>
                {hasPoints && (
                  <td class="number">{`${verdict === 'judge-error' && !policy ? '?' : show(worthOf(test) * credit)} / ${show(worthOf(test))}`}</td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
      {hasPoints && rounded && <p class="quiet small">{m.rounded}</p>}
    </>
  );
}
