import type { ComponentChildren } from 'preact';
import type { ReportSummary } from '../../../course/reports/task.js';
import { Field } from '../../../report/html/views/text.js';
import { siteMessages } from '../messages/site.js';
import { studentMessages } from '../messages/student.js';
import { assignmentPath } from '../paths.js';
import { ScoreText } from './parts.js';
import type { StandingProps } from './rules.js';
import { useCourse, useMessages, useVisit } from './visit.js';

/** A student's own grade, once it is released to them. It is a row of a `<dl class="facts">`. */
export function GradeRow({ assignment, standing }: StandingProps): ComponentChildren {
  const [general, m] = [useMessages(siteMessages), useMessages(studentMessages)];
  const { reports } = useCourse();
  if (useVisit().var.visitor?.role !== 'student' || !standing.seesGrade) return null;
  const { summary, isCurrent } = reports.latest(assignment.id);
  return (
    <Field label={general.grade}>
      {summary?.results.some(({ id }) => id === standing.student) && (
        <div>
          <strong>
            <ReportedGrade summary={summary} student={standing.student} />
          </strong>{' '}
          · <a href={assignmentPath(assignment, '/feedback')}>{m.seeFeedback}</a>
        </div>
      )}
      {!isCurrent && <div class="quiet">{m.gradeIsUpdating}</div>}
    </Field>
  );
}

export function ReportedGrade({ summary, student }: { summary?: ReportSummary; student: string }): ComponentChildren {
  const m = useMessages(studentMessages);
  const result = summary?.results.find(({ id }) => id === student);
  return result?.status === 'needs-review' && result.score === null && summary?.beingGraded.includes(student)
    ? m.beingGraded
    : result && <ScoreText {...result} />;
}
