import type { ComponentChildren } from 'preact';
import { compareText } from '../../../core/text/natural-order.js';
import type { Action } from '../../../course/data/history.js';
import type { Assignment } from '../../../course/model.js';
import { peopleOf, studentsOf } from '../../../course/people.js';
import { classStandings } from '../../../course/standing.js';
import { siteMessages } from '../messages/site.js';
import { staffMessages } from '../messages/staff.js';
import { studentMessages } from '../messages/student.js';
import { studentPath } from '../paths.js';
import { LateTag } from './attempt-list.js';
import { ReportedGrade } from './grade.js';
import { useActionText } from './history.js';
import { nameOfPerson, Table, Tag } from './parts.js';
import { useCourse, useMessages, useTimes } from './visit.js';

/** The whole class on one assignment, for the staff. */
export function StudentTable({ assignment }: { assignment: Assignment }): ComponentChildren {
  const [general, m, own] = [useMessages(siteMessages), useMessages(staffMessages), useMessages(studentMessages)];
  const [running, times, say] = [useCourse(), useTimes(), useActionText()];
  const people = peopleOf(running);
  const standings = classStandings(
    running,
    assignment,
    studentsOf(running).map(({ id }) => id),
  );
  const { summary } = running.reports.latest(assignment.id);
  return (
    <Table
      headers={[own.student, general.grade, general.attempts, own.latest, m.decisions]}
      rows={standings
        .sort((a, b) => compareText(a.student, b.student))
        .map((standing) => {
          const { student: id, attempts, decisions } = standing;
          const [person, last] = [people.get(id), attempts.at(-1)];
          const inForce = decisions.entries.map(({ action }) => action).filter(isInForce);
          return [
            <>
              <a href={studentPath(assignment, id)}>{nameOfPerson(person ?? { id })}</a>
              {person?.role !== 'student' && <Tag tone="warning">{m.notEnrolled}</Tag>}
            </>,
            <ReportedGrade summary={summary} student={id} />,
            attempts.length,
            <>
              {last && times.exact(last.arrivedAt)}
              {last && <LateTag assignment={assignment} standing={standing} attempt={last} />}
            </>,
            inForce.map(say).join('; '),
          ];
        })}
    />
  );
}

/** An action with no value only removes an earlier one. */
function isInForce({ kind, ...values }: Action): boolean {
  return Object.values(values).some((value) => value !== undefined && (kind === 'override' || value !== 0));
}
