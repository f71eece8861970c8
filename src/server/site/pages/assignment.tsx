import type { ComponentChildren } from 'preact';
import { formatNumber, formatSize } from '../../../core/messages/numbers.js';
import { exercisesOf } from '../../../core/model/exercises.js';
import type { SuiteDraft } from '../../../core/model/suite.js';
import { visible } from '../../../core/text/visible.js';
import { isProvided } from '../../../core/upload/names.js';
import { refusalMessages } from '../../../course/uploads/messages.js';
import { latenessOf } from '../../../course/window.js';
import { useLocale } from '../../../report/html/views/locale.js';
import { Statements, statementsOf } from '../../../report/html/views/statement.js';
import { Field, Section } from '../../../report/html/views/text.js';
import { pythonOf } from '../../../report/self-check/requirements.js';
import { errorMessages } from '../messages/errors.js';
import { siteMessages } from '../messages/site.js';
import { studentMessages } from '../messages/student.js';
import { assignmentPath } from '../paths.js';
import { AttemptList } from './attempt-list.js';
import { GradeRow } from './grade.js';
import { Notice } from './parts.js';
import { AttemptsRow, DeadlineRow, LateWorkRow, type StandingProps } from './rules.js';
import { useCourse, useMessages, useTimes, useVisit } from './visit.js';

type AssignmentProps = StandingProps & { suite: SuiteDraft };

export function AssignmentPage(props: AssignmentProps): ComponentChildren {
  const { assignment, suite, standing } = props;
  const [general, m] = [useMessages(siteMessages), useMessages(studentMessages)];
  const [locale, times] = [useLocale(), useTimes()];
  const statementFiles = statementsOf(suite).flatMap(({ files }) => files);
  return (
    <>
      <dl class="facts">
        <GradeRow {...props} />
        {standing.window.state === 'not-open' && assignment.opens && (
          <Field label={general.opens}>{times.exact(assignment.opens)}</Field>
        )}
        <DeadlineRow {...props} />
        <LateWorkRow {...props} />
        <AttemptsRow {...props} />
        <Field label={m.weight}>{formatNumber(assignment.weight, locale)}</Field>
      </dl>
      <Section title={m.handIn}>
        <UploadForm {...props} />
      </Section>
      {standing.attempts.length > 0 && (
        <Section title={m.history}>
          <AttemptList {...props} />
        </Section>
      )}
      <Handouts {...props} />
      {statementFiles.length > 0 && (
        <Section title={m.statement}>
          <div class="card statement">
            <Statements
              suite={suite}
              offer={(file, name) => (
                <a href={assignmentPath(assignment, `/statement/${statementFiles.indexOf(file)}`)}>
                  {m.download(name)}
                </a>
              )}
            />
          </div>
        </Section>
      )}
    </>
  );
}

function UploadForm({ assignment, suite, standing }: AssignmentProps): ComponentChildren {
  const [m, refusals, errors] = [
    useMessages(studentMessages),
    useMessages(refusalMessages),
    useMessages(errorMessages),
  ];
  const { visitor, locale } = useVisit().var;
  const { course, now } = useCourse();
  const { window, attemptsLeft, attempts, decisions } = standing;
  if (visitor?.role !== 'student') return <p class="quiet">{m.staffCannotHandIn}</p>;
  if (window.state === 'closed') return <p>{refusals.closed}</p>;
  if (attemptsLeft === 0) return <p>{refusals.noAttemptsLeft}</p>;
  const lateness = latenessOf(now(), assignment, decisions.extension);
  const replaced = assignment.counts === 'last' && !decisions.countingAttempt && attempts.at(-1);
  const entry = suite.exercises || isProvided(suite.entry, suite) ? undefined : suite.entry;
  return (
    <form class="card" method="post" action={assignmentPath(assignment, '/attempts')} enctype="multipart/form-data">
      {lateness?.state === 'late' && (
        <Notice
          tone="warning"
          text={[m.isLate(lateness.days), replaced && m.replaces(replaced.number)].filter(Boolean).join(' ')}
        />
      )}
      <label>
        {m.files(entry && visible(entry))}
        <input
          type="file"
          name="files"
          multiple
          required
          data-max-bytes={course.maxUploadBytes}
          data-too-large={errors.uploadTooLarge(formatSize(course.maxUploadBytes, locale))}
        />
      </label>
      {suite.exercises && <p class="quiet">{m.allExercises}</p>}
      <button type="submit" class="primary">
        {m.handIn}
      </button>
    </form>
  );
}

function Handouts({ assignment, suite, standing }: AssignmentProps): ComponentChildren {
  const m = useMessages(studentMessages);
  const { handouts } = useCourse();
  if (suite.tests.every(({ hidden }) => hidden) || !handouts.mayExist(standing.suiteVersion, 'bundle.zip')) return null;
  const hasPage = exercisesOf(suite).some(pythonOf) && handouts.mayExist(standing.suiteVersion, 'self-check.html');
  return (
    <Section title={m.downloads}>
      <p class="actions">
        {hasPage && (
          <a class="button" href={assignmentPath(assignment, '/self-check.html')}>
            {m.selfCheck}
          </a>
        )}
        <a class="button" href={assignmentPath(assignment, '/bundle.zip')}>
          {m.bundle}
        </a>
      </p>
    </Section>
  );
}
