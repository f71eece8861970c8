import type { ComponentChildren, RenderableProps } from 'preact';
import { formatNumber } from '../../../core/messages/numbers.js';
import { type Action, historyOf } from '../../../course/data/history.js';
import { Field, Section } from '../../../report/html/views/text.js';
import { siteMessages } from '../messages/site.js';
import { staffMessages } from '../messages/staff.js';
import { studentMessages } from '../messages/student.js';
import { staffPath, studentPath } from '../paths.js';
import { AttemptList } from './attempt-list.js';
import { ReportedGrade } from './grade.js';
import { History } from './history.js';
import { AttemptsRow, DeadlineRow, type StandingProps } from './rules.js';
import { useCourse, useMessages, useVisit } from './visit.js';

/** `typed` has the fields of a form that was refused. */
type Props = StandingProps & { maxScore: number; typed?: (name: string) => string };

export function StaffStudentPage(props: Props): ComponentChildren {
  const { assignment, standing } = props;
  const [general, m, own] = [useMessages(siteMessages), useMessages(staffMessages), useMessages(studentMessages)];
  const { data, reports } = useCourse();
  const isInstructor = useVisit().var.visitor?.role === 'instructor';
  const { summary, isCurrent } = reports.latest(assignment.id);
  const inClassPage = `/class/index.html#${new URLSearchParams({ student: standing.student })}`;
  return (
    <>
      <p>
        <a href={staffPath(assignment)}>{own.back}</a>
      </p>
      <dl class="facts">
        <Field label={general.grade}>
          <ReportedGrade summary={summary} student={standing.student} /> ·{' '}
          <a href={staffPath(assignment, inClassPage)}>{m.classPage}</a>
          {!isCurrent && <div class="quiet">{own.gradeIsUpdating}</div>}
        </Field>
        <DeadlineRow {...props} />
        <AttemptsRow {...props} />
      </dl>
      {standing.attempts.length > 0 && (
        <Section title={general.attempts}>
          <AttemptList {...props} />
        </Section>
      )}
      {isInstructor && (
        <Section title={m.decisions}>
          <DecisionForms {...props} />
        </Section>
      )}
      <History entries={historyOf(data.db, assignment.id, standing.student)} />
    </>
  );
}

function DecisionForms({ assignment, standing, maxScore, typed }: Props): ComponentChildren {
  const [m, own] = [useMessages(staffMessages), useMessages(studentMessages)];
  const { locale } = useVisit().var;
  const { extension, extraAttempts, countingAttempt, entry, override } = standing.decisions;
  const { excused, score, adjust, comment } = override;
  const shown = (kind: Action['kind'], name: string, stored: string | number = ''): string =>
    typed?.('kind') === kind ? typed(name) : String(stored);
  const Form = ({
    kind,
    title,
    children,
  }: RenderableProps<{ kind: Action['kind']; title: string }>): ComponentChildren => (
    <form class="card" method="post" action={studentPath(assignment, standing.student)} aria-label={title}>
      <h3>{title}</h3>
      <input type="hidden" name="kind" value={kind} />
      {children}
      <label>
        {m.reason}
        <input name="reason" required value={shown(kind, 'reason')} />
      </label>
      <button type="submit">{m.save}</button>
    </form>
  );
  const change = excused ? 'excused' : score !== undefined ? 'score' : adjust !== undefined ? 'adjust' : 'none';
  return (
    <div class="forms">
      {assignment.deadline && (
        <Form kind="extension" title={m.extension}>
          <label>
            {m.extensionField}
            <input name="value" value={shown('extension', 'value', extension?.toFormat('yyyy-MM-dd HH:mm:ss'))} />
          </label>
        </Form>
      )}
      {assignment.attempts && (
        <Form kind="extra-attempts" title={m.extraAttempts}>
          <label>
            {m.extraAttemptsField}
            <input name="value" inputMode="numeric" value={shown('extra-attempts', 'value', extraAttempts)} />
          </label>
        </Form>
      )}
      <Form kind="override" title={m.override}>
        <input type="hidden" name="outOf" value={maxScore} />
        <label>
          {m.change}
          <select name="change" value={shown('override', 'change', change)}>
            {Object.entries(m.overrides).map(([value, text]) => (
              <option value={value} key={value}>
                {text}
              </option>
            ))}
          </select>
        </label>
        <label>
          {m.pointsField(formatNumber(maxScore, locale))}
          <input name="value" value={shown('override', 'value', score ?? adjust)} />
        </label>
        <label>
          {m.comment}
          <textarea name="comment" value={shown('override', 'comment', comment)} />
        </label>
      </Form>
      {standing.attempts.length > 0 && (
        <Form kind="counting-attempt" title={m.countingAttempt}>
          <label>
            {m.countingAttempt}
            <select name="value" value={shown('counting-attempt', 'value', countingAttempt)}>
              <option value="">{m.byRule}</option>
              {standing.attempts.map(({ number }) => (
                <option value={String(number)} key={number}>
                  {own.attempt(number)}
                </option>
              ))}
            </select>
          </label>
          <label>
            {m.entry}
            <input name="entry" value={shown('counting-attempt', 'entry', entry)} />
          </label>
        </Form>
      )}
    </div>
  );
}
