import type { ComponentChildren } from 'preact';
import type { Locale } from '../../../core/messages/catalogue.js';
import { checkMessages } from '../../../core/messages/check.js';
import { statusNames } from '../../../core/messages/verdicts.js';
import { countingAttempt } from '../../../course/counting.js';
import { type Attempt, type ResultSummary, resultOf } from '../../../course/data/attempts.js';
import { latenessOf } from '../../../course/window.js';
import { useLocale } from '../../../report/html/views/locale.js';
import { siteMessages } from '../messages/site.js';
import { staffMessages } from '../messages/staff.js';
import { studentMessages } from '../messages/student.js';
import { attemptPath } from '../paths.js';
import { shownResult } from '../progress.js';
import { ScoreText, Table, Tag } from './parts.js';
import type { StandingProps } from './rules.js';
import { useMessages, useTimes, useVisit } from './visit.js';

type AttemptProps = StandingProps & { attempt: Attempt };

/** One student's attempts, newest first. Their points, and which is the best, depend on the hidden tests. */
export function AttemptList({ assignment, standing }: StandingProps): ComponentChildren {
  const [general, m, staff] = [useMessages(siteMessages), useMessages(studentMessages), useMessages(staffMessages)];
  const times = useTimes();
  const { attempts, decisions, suiteVersion } = standing;
  const seesPoints = useVisit().var.visitor?.role !== 'student' || standing.seesGrade;
  const seesWhichCounts =
    seesPoints || assignment.counts === 'last' || decisions.countingAttempt || attempts.length === 1;
  const counting = seesWhichCounts ? countingAttempt(attempts, assignment, decisions, suiteVersion) : undefined;
  return (
    <>
      <Table
        headers={[general.attempts, m.arrived, m.result, ...(seesPoints ? [staff.testPoints] : [])]}
        rows={attempts.toReversed().map((attempt) => {
          const summary = resultOf(attempt, suiteVersion)?.summary;
          return [
            <>
              <a href={attemptPath(attempt.id)}>{m.attempt(attempt.number)}</a>
              {attempt === counting && <Tag tone="good">{m.counts}</Tag>}
              {attempt.isFree && <Tag>{m.free}</Tag>}
            </>,
            <>
              {times.exact(attempt.arrivedAt)}
              <LateTag {...{ assignment, standing, attempt }} />
            </>,
            <OpenResult attempt={attempt} suiteVersion={suiteVersion} />,
            summary && <ScoreText status={summary.status} score={summary.points} maxScore={summary.maxPoints} />,
          ];
        })}
      />
      {!seesWhichCounts && <p class="quiet">{m.bestIsHidden}</p>}
    </>
  );
}

export function LateTag({ assignment, standing, attempt }: AttemptProps): ComponentChildren {
  const m = useMessages(studentMessages);
  const lateness = latenessOf(attempt.arrivedAt, assignment, standing.decisions.extension);
  return lateness?.state === 'late' && <Tag tone="warning">{m.late(lateness.days)}</Tag>;
}

export function OpenResult({ attempt, suiteVersion }: { attempt: Attempt; suiteVersion: string }): ComponentChildren {
  return sayOpenResult(shownResult(attempt, suiteVersion)?.summary, useLocale());
}

/** What a student may know of an attempt before the grades are released, in a few words. */
export function sayOpenResult(summary: ResultSummary | undefined, locale: Locale): string {
  const m = studentMessages[locale];
  if (!summary) return m.beingGraded;
  const { status, passed, counted, failedChecks } = summary.open;
  if (summary.status === 'judge-error') return statusNames[locale]['judge-error'];
  if (status === 'needs-review') return m.needsChanges;
  if (counted === 0) return m.handedIn;
  const tests = checkMessages[locale].passed(passed, counted, 'open');
  return failedChecks > 0 ? `${tests} ${m.failedChecks(failedChecks)}` : tests;
}
