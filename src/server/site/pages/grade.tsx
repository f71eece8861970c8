import type { ComponentChildren } from 'preact';
import { Field } from '../../../report/html/views/text.js';
import { commonMessages } from '../messages/common.js';
import { studentMessages } from '../messages/student.js';
import { assignmentPath } from '../paths.js';
import { ScoreText } from './parts.js';
import type { StandingProps } from './rules.js';
import { useCourse, useMessages, useVisit } from './visit.js';

/** A student's own grade, once it is released to them. It is a row of a `<dl class="facts">`. */
export function GradeRow({ assignment, standing }: StandingProps): ComponentChildren {
  const [common, m] = [useMessages(commonMessages), useMessages(studentMessages)];
  const { reports } = useCourse();
  if (useVisit().var.visitor?.role !== 'student' || !standing.seesGrade) return null;
  const { summary, isCurrent } = reports.latest(assignment.id);
  const result = summary?.results.find(({ id }) => id === standing.student);
  return (
    <Field label={common.grade}>
      {result && (
        <div>
          <strong>
            <ScoreText {...result} />
          </strong>{' '}
          · <a href={assignmentPath(assignment, '/feedback')}>{m.seeFeedback}</a>
        </div>
      )}
      {!isCurrent && <div class="quiet">{m.gradeIsUpdating}</div>}
    </Field>
  );
}
