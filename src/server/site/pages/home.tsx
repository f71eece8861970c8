import type { ComponentChildren } from 'preact';
import { visible } from '../../../core/text/visible.js';
import { stateOf } from '../../../course/data/assignments.js';
import { studentsWithAttempts } from '../../../course/data/attempts.js';
import { changedNames } from '../../../course/known-ids.js';
import type { Assignment } from '../../../course/model.js';
import { studentsOf } from '../../../course/people.js';
import { standingOf } from '../../../course/standing.js';
import { windowAt } from '../../../course/window.js';
import { Field } from '../../../report/html/views/text.js';
import { siteMessages } from '../messages/site.js';
import { staffMessages } from '../messages/staff.js';
import { studentMessages } from '../messages/student.js';
import { assignmentPath, staffPath } from '../paths.js';
import { OpenResult } from './attempt-list.js';
import { GradeRow } from './grade.js';
import { ActionButton, Notice, Table, Tag, WindowTag } from './parts.js';
import { AttemptsRow, DeadlineRow } from './rules.js';
import { useCourse, useMessages, useTimes, useVisit } from './visit.js';

type Listed = { readonly assignment: Assignment; readonly title: string };

export function StudentHome({ listed, student }: { listed: readonly Listed[]; student: string }): ComponentChildren {
  const m = useMessages(siteMessages);
  return (
    <div class="cards">
      {listed.length === 0 && <p>{m.noAssignments}</p>}
      {listed.map((each) => (
        <AssignmentCard {...each} student={student} key={each.assignment.id} />
      ))}
    </div>
  );
}

function AssignmentCard({ assignment, title, student }: Listed & { student: string }): ComponentChildren {
  const [general, m] = [useMessages(siteMessages), useMessages(studentMessages)];
  const times = useTimes();
  const standing = standingOf(useCourse(), assignment, student);
  const { window, attempts, suiteVersion } = standing;
  const opens = window.state === 'not-open' && assignment.opens;
  const last = attempts.at(-1);
  return (
    <article class="card">
      <h2>
        {/* A title may give away an exam. */}
        {opens ? visible(assignment.id) : <a href={assignmentPath(assignment)}>{visible(title)}</a>}
        <WindowTag window={window} />
      </h2>
      <dl class="facts">
        {opens && <Field label={general.opens}>{times.exact(opens)}</Field>}
        <DeadlineRow assignment={assignment} standing={standing} />
        {window.state !== 'closed' && <AttemptsRow assignment={assignment} standing={standing} />}
        {!opens && (
          <Field label={m.latest}>
            {last ? <OpenResult attempt={last} suiteVersion={suiteVersion} /> : m.nothingYet}
          </Field>
        )}
        <GradeRow assignment={assignment} standing={standing} />
      </dl>
    </article>
  );
}

export function StaffHome({ listed }: { listed: readonly Listed[] }): ComponentChildren {
  const [general, m] = [useMessages(siteMessages), useMessages(staffMessages)];
  const [running, times] = [useCourse(), useTimes()];
  const { data, grader, warnings } = running;
  const isInstructor = useVisit().var.visitor?.role === 'instructor';
  const classSize = studentsOf(running).length;
  return (
    <>
      {grader.failure && <Notice tone="error" text={m.gradingStopped(grader.failure)} />}
      {isInstructor && warnings.map((text) => <Notice tone="warning" text={text} key={text} />)}
      {isInstructor && changedNames(running.course, data.db).size > 0 && (
        <ActionButton action="/course/accept-names">{m.acceptNames}</ActionButton>
      )}
      <Table
        headers={[m.assignment, general.deadline, m.handedIn]}
        rows={listed.map(({ assignment, title }) => {
          const { release, nextVersion } = stateOf(data.db, assignment.id);
          return [
            <>
              <a href={staffPath(assignment)}>{visible(title)}</a>
              {title !== assignment.id && <span class="quiet"> ({assignment.id})</span>}
              <WindowTag window={windowAt(running.now(), assignment, release)} />
              {release === 'shown' && <Tag tone="good">{m.released}</Tag>}
              {nextVersion && <Tag tone="warning">{m.suiteChanged}</Tag>}
            </>,
            assignment.deadline ? times.exact(assignment.deadline) : general.noDeadline,
            m.outOf(studentsWithAttempts(data.db, assignment.id).length, classSize),
          ];
        })}
      />
      {isInstructor && (
        <section>
          <ActionButton action="/course/reload">{m.reload}</ActionButton>
          <p class="quiet">{m.reloadHelp}</p>
        </section>
      )}
    </>
  );
}
