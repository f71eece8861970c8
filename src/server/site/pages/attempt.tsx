import type { ComponentChildren } from 'preact';
import { describePartChecks } from '../../../core/describe.js';
import { formatSize } from '../../../core/messages/numbers.js';
import { sayReason, withoutId } from '../../../core/messages/reasons.js';
import { gradesByExercise } from '../../../core/model/exercises.js';
import type { SuiteDraft } from '../../../core/model/suite.js';
import { visible } from '../../../core/text/visible.js';
import type { Attempt, AttemptResult } from '../../../course/data/attempts.js';
import { loadView } from '../../../course/grading/open-view.js';
import { findPerson } from '../../../course/people.js';
import { latenessOf } from '../../../course/window.js';
import { KIND_VIEWS } from '../../../report/html/kind-views.js';
import { Failures } from '../../../report/html/views/failures.js';
import { useLocale } from '../../../report/html/views/locale.js';
import { PartChecks } from '../../../report/html/views/part-checks.js';
import { TestTable } from '../../../report/html/views/test-table.js';
import { Field, Section } from '../../../report/html/views/text.js';
import { studentMessages } from '../messages/student.js';
import { assignmentPath, attemptPath, studentPath } from '../paths.js';
import { progressOf, shownResult } from '../progress.js';
import { LateTag, sayOpenResult } from './attempt-list.js';
import { Notice, nameOfPerson, Tag } from './parts.js';
import { AttemptsRow, type StandingProps } from './rules.js';
import { useCourse, useMessages, useTimes, useVisit } from './visit.js';

type AttemptProps = StandingProps & { attempt: Attempt; suite: SuiteDraft };

export function AttemptPage({ isRepeat, ...props }: AttemptProps & { isRepeat: boolean }): ComponentChildren {
  const { attempt, assignment, standing } = props;
  const m = useMessages(studentMessages);
  const { visitor, locale } = useVisit().var;
  const { state, text, nextMs } = progressOf(useCourse(), attempt, locale);
  const { missing } = attempt.notes;
  const result = shownResult(attempt, standing.suiteVersion);
  return (
    <>
      <p>
        <a href={visitor?.role === 'student' ? assignmentPath(assignment) : studentPath(assignment, attempt.student)}>
          {m.back}
        </a>
      </p>
      {isRepeat && <Notice tone="warning" text={m.repeated} />}
      {missing.length > 0 && <Notice tone="warning" text={m.missingExercises(missing.join(', '))} />}
      <Receipt {...props} />
      {state !== 'done' && (
        <p
          class="notice"
          role="status"
          data-state={state}
          data-next-ms={nextMs}
          data-url={attemptPath(attempt.id, '/status')}
        >
          {text}
        </p>
      )}
      {result && <OpenResults {...props} stored={result} />}
    </>
  );
}

function Receipt({ attempt, assignment, standing }: AttemptProps): ComponentChildren {
  const m = useMessages(studentMessages);
  const [locale, times] = [useLocale(), useTimes()];
  const student = findPerson(useCourse(), attempt.student) ?? { id: attempt.student };
  const isOnTime = latenessOf(attempt.arrivedAt, assignment, standing.decisions.extension)?.state === 'on-time';
  const repairs = attempt.notes.repairs[locale];
  return (
    <Section title={m.receipt}>
      <div class="card">
        <p>{m.received}</p>
        <dl class="facts">
          <Field label={m.student}>{nameOfPerson(student)}</Field>
          <Field label={m.arrived}>
            {times.exact(attempt.arrivedAt)}
            {isOnTime && <Tag tone="good">{m.onTime}</Tag>}
            <LateTag {...{ assignment, standing, attempt }} />
          </Field>
          <Field label={m.fileList}>
            {attempt.files.map(({ path, bytes, sha256 }, at) => (
              <div key={path}>
                <a href={attemptPath(attempt.id, `/files/${at}`)}>{visible(path)}</a>{' '}
                <span class="quiet">({formatSize(bytes, locale)})</span>
                <div class="hash">SHA-256 {sha256}</div>
              </div>
            ))}
          </Field>
          {repairs.length > 0 && (
            <Field label={m.repairs}>
              {repairs.map((repair) => (
                <div key={repair}>{visible(repair)}</div>
              ))}
            </Field>
          )}
          <AttemptsRow assignment={assignment} standing={standing} />
        </dl>
        <p class="quiet small">{m.keepReceipt}</p>
      </div>
    </Section>
  );
}

function OpenResults({
  attempt,
  suite,
  standing,
  stored,
}: AttemptProps & { stored: AttemptResult }): ComponentChildren {
  const locale = useLocale();
  const m = studentMessages[locale];
  const view = loadView(useCourse().data.path, stored.view);
  const { result } = view;
  const { passed, counted, failedChecks } = stored.summary.open;
  const review = result.status === 'needs-review' && result.reason;
  const problem = review
    ? m.review(withoutId(sayReason(review, result.id, locale), result.id))
    : stored.summary.status === 'judge-error' && m.judgeError;
  const isLast = attempt.id === standing.attempts.at(-1)?.id && !standing.decisions.countingAttempt;
  const hidden = standing.seesGrade ? 0 : suite.tests.filter((test) => test.hidden).length;
  return (
    <>
      <Section title={m.results}>
        {problem && (
          <Notice
            tone="error"
            text={[problem, attempt.isFree && m.noAttemptUsed, isLast && m.noGradeUntil].filter(Boolean).join('\n')}
          />
        )}
        {counted > 0 && result.status !== 'judge-error' && (
          <Notice
            tone={passed === counted && failedChecks === 0 ? 'good' : 'warning'}
            text={sayOpenResult(stored.summary, locale)}
          />
        )}
        {hidden > 0 && <p class="quiet">{m.hiddenTests(hidden)}</p>}
        {stored.suiteVersion !== standing.suiteVersion && <p class="quiet">{m.earlierSuite}</p>}
      </Section>
      {[...gradesByExercise(view), ...view.unbuilt].map((own) => (
        <Failures grade={own} reveal={false} key={own.result.exercises?.[0]?.id} />
      ))}
      <PartChecks checks={describePartChecks(result, locale)} />
      {KIND_VIEWS.map((kind) => kind.submission(result, 'feedback'))}
      {result.tests.length > 0 && (
        <section>
          <TestTable result={result} hasPoints={false} />
        </section>
      )}
    </>
  );
}
