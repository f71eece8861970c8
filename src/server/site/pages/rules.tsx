/** An assignment's deadline and limits, as they apply to one student. Each is a row of a `<dl class="facts">`. */
import type { ComponentChildren } from 'preact';
import { formatNumber } from '../../../core/messages/numbers.js';
import type { Amount } from '../../../core/model/results.js';
import type { Assignment } from '../../../course/model.js';
import type { Standing } from '../../../course/standing.js';
import { useLocale } from '../../../report/html/views/locale.js';
import { Field } from '../../../report/html/views/text.js';
import { siteMessages } from '../messages/site.js';
import { studentMessages } from '../messages/student.js';
import { Tag } from './parts.js';
import { useMessages, useTimes } from './visit.js';

export type StandingProps = { assignment: Assignment; standing: Standing };

export function DeadlineRow({ assignment: { deadline, grace }, standing }: StandingProps): ComponentChildren {
  const [general, m] = [useMessages(siteMessages), useMessages(studentMessages)];
  const times = useTimes();
  const { due, state } = standing.window;
  return (
    <Field label={general.deadline}>
      {due ? times.exact(due) : general.noDeadline}
      {due && state === 'open' && <span class="quiet"> ({times.relative(due)})</span>}
      {due && due !== deadline && <Tag tone="good">{m.extended}</Tag>}
      {due && grace && <div class="quiet">{m.grace(times.exact(due.plus(grace)))}</div>}
    </Field>
  );
}

export function LateWorkRow({ assignment: { deadline, penalty, closes }, standing }: StandingProps): ComponentChildren {
  const m = useMessages(studentMessages);
  const [locale, times] = [useLocale(), useTimes()];
  if (!deadline) return null;
  const say = ({ value, unit }: Amount): string =>
    (unit === 'percent' ? m.share : m.points)(formatNumber(value, locale));
  const isAccepted = standing.release === 'none' && (closes ? closes > (standing.window.due ?? deadline) : penalty);
  return (
    <Field label={m.lateWork}>
      {!isAccepted ? m.noLateWork : closes ? m.lateUntil(times.exact(closes)) : m.lateUntilRelease}
      {isAccepted && penalty && (
        <div class="quiet">{m.penalty(say(penalty.perDay), penalty.cap && say(penalty.cap))}</div>
      )}
    </Field>
  );
}

export function AttemptsRow({ assignment: { attempts = 0, counts }, standing }: StandingProps): ComponentChildren {
  const [general, m] = [useMessages(siteMessages), useMessages(studentMessages)];
  const { attemptsLeft, decisions } = standing;
  const chosen = decisions.countingAttempt;
  return (
    <Field label={general.attempts}>
      {attemptsLeft === undefined ? m.noLimit : m.left(attemptsLeft, attempts + decisions.extraAttempts)}.{' '}
      {chosen ? m.chosenByStaff(chosen) : m.whichCounts[counts]}
    </Field>
  );
}
