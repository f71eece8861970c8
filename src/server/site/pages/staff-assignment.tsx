import type { ComponentChildren } from 'preact';
import { rubricOf } from '../../../core/kinds/rubric/kind.js';
import type { SuiteDraft } from '../../../core/model/suite.js';
import { listed } from '../../../core/text/listed.js';
import { type Release, stateOf } from '../../../course/data/assignments.js';
import { historyOf } from '../../../course/data/history.js';
import type { Assignment } from '../../../course/model.js';
import { windowAt } from '../../../course/window.js';
import { Section } from '../../../report/html/views/text.js';
import { planReturn } from '../lms/grade-return.js';
import { siteMessages } from '../messages/site.js';
import { staffMessages } from '../messages/staff.js';
import { assignmentPath, staffPath } from '../paths.js';
import { History } from './history.js';
import { ActionButton, Notice, WindowTag } from './parts.js';
import { StudentTable } from './student-table.js';
import { useCourse, useMessages, useTimes, useVisit } from './visit.js';

type Props = { assignment: Assignment };

export function StaffAssignmentPage({ assignment, suite }: Props & { suite: SuiteDraft }): ComponentChildren {
  const [general, m] = [useMessages(siteMessages), useMessages(staffMessages)];
  const [{ data, now }, times] = [useCourse(), useTimes()];
  const { visitor, site } = useVisit().var;
  const link = (href: string, text: string): ComponentChildren => (
    <a class="button" href={href}>
      {text}
    </a>
  );
  return (
    <>
      <p>
        {general.deadline}: {assignment.deadline ? times.exact(assignment.deadline) : general.noDeadline}
        <WindowTag window={windowAt(now(), assignment, stateOf(data.db, assignment.id).release)} />
      </p>
      <p class="actions">
        {link(staffPath(assignment, '/class/index.html'), m.classPage)}
        {link(staffPath(assignment, '/class/index.html#similar'), m.similar)}
        {rubricOf(suite).length > 0 && link(staffPath(assignment, '/marking'), m.marking)}
        {link(staffPath(assignment, '/class/grades.csv'), m.downloadCsv)}
        {link(assignmentPath(assignment), m.studentView)}
      </p>
      <Problems assignment={assignment} />
      {visitor?.role === 'instructor' && (
        <div class="forms">
          <ReleaseForm assignment={assignment} />
          {site.lms && <LmsGrades assignment={assignment} />}
        </div>
      )}
      <Section title={m.students}>
        <StudentTable assignment={assignment} />
      </Section>
      <History entries={historyOf(data.db, assignment.id)} />
    </>
  );
}

function Problems({ assignment }: Props): ComponentChildren {
  const m = useMessages(staffMessages);
  const { data, grader, reports } = useCourse();
  const isInstructor = useVisit().var.visitor?.role === 'instructor';
  const { suiteVersion, nextVersion } = stateOf(data.db, assignment.id);
  const { summary, isCurrent, failure } = reports.latest(assignment.id);
  const { warnings = [], worthRetrying = [] } = summary ?? {};
  const queued = grader.steps.filter(
    (step) => step.attempt.assignment === assignment.id && step.suiteVersion === suiteVersion,
  ).length;
  return (
    <>
      {grader.failure && <Notice tone="error" text={m.gradingStopped(grader.failure)} />}
      {queued > 0 && <Notice text={m.queue(queued)} />}
      {failure ? <Notice tone="error" text={m.notUpdated(failure)} /> : !isCurrent && <Notice text={m.updating} />}
      {nextVersion && (
        <p class="notice warning">
          {m.regradeNotice} {isInstructor && <a href={staffPath(assignment, '/regrade')}>{m.preview}</a>}
        </p>
      )}
      {worthRetrying.length > 0 && <Notice tone="warning" text={m.retryHelp(new Set(worthRetrying).size)} />}
      {isInstructor && (worthRetrying.length > 0 || failure) && (
        <ActionButton action={staffPath(assignment, '/retry')}>{m.retry}</ActionButton>
      )}
      {warnings.length > 0 && (
        <details class="card" open={warnings.length <= 5}>
          <summary>{m.warnings(warnings.length)}</summary>
          {warnings.map((text) => (
            <Notice tone="warning" text={text} key={text} />
          ))}
        </details>
      )}
    </>
  );
}

function ReleaseForm({ assignment }: Props): ComponentChildren {
  const m = useMessages(staffMessages);
  const { data, reports } = useCourse();
  const { release } = stateOf(data.db, assignment.id);
  const { results = [] } = reports.latest(assignment.id).summary ?? {};
  const ungraded = results.filter(
    ({ status, score }) => score === null && status !== 'missing' && status !== 'excused',
  );
  const button = (wanted: Release): ComponentChildren => (
    <button type="submit" name="release" value={wanted} class={wanted === 'shown' ? 'primary' : undefined}>
      {m.release[wanted]}
    </button>
  );
  return (
    <form class="card" method="post" action={staffPath(assignment, '/release')}>
      <p>{m.releaseHelp[release]}</p>
      {ungraded.length > 0 && <Notice tone="warning" text={m.withoutGrade(ungraded.length)} />}
      <p class="actions">
        {release === 'shown' ? button('hidden') : button('shown')}
        {release === 'hidden' && button('none')}
      </p>
    </form>
  );
}

function LmsGrades({ assignment }: Props): ComponentChildren {
  const m = useMessages(staffMessages);
  const { running, lms } = useVisit().var.site;
  const { columns, sent, unsent, unmatched } = planReturn(running, assignment);
  const failure = lms?.failures.get(assignment.id);
  return (
    <div class="card">
      <h3>{m.lms}</h3>
      <p>{columns > 0 ? m.sent(sent, unsent.length) : m.noColumn}</p>
      {unmatched.length > 0 && <Notice tone="warning" text={m.unmatched(listed(unmatched, 20))} />}
      {failure && <Notice tone="error" text={m.notSent(failure)} />}
      {unsent.length > 0 && <ActionButton action={staffPath(assignment, '/send-grades')}>{m.sendNow}</ActionButton>}
    </div>
  );
}
