/** One student's attempts, and the staff's decisions about that student. */

import { maxScoreOf } from '../../../core/model/exercises.js';
import type { Role } from '../../../course/model.js';
import { titleOf } from '../../../course/model.js';
import { findPerson } from '../../../course/people.js';
import { standingOf } from '../../../course/standing.js';
import { assignmentIn, INSTRUCTORS, STAFF } from '../access.js';
import { page } from '../pages/page.js';
import { StaffStudentPage } from '../pages/staff-student.js';
import { studentPath } from '../paths.js';
import { readDecision } from '../read-decision.js';
import { notFound, Refusal } from '../refusal.js';
import { briefly, readForm } from '../replies.js';
import type { Site, SiteApp, Visit } from '../site.js';

export function addDecisionRoutes(app: SiteApp, { running }: Site): void {
  const studentIn = async (visit: Visit, roles: readonly Role[]) => {
    const { person, assignment } = assignmentIn(visit, roles);
    const id = visit.req.query('id') ?? '';
    const student = findPerson(running, id);
    const standing = standingOf(running, assignment, id);
    if (student?.role !== 'student' && standing.attempts.length === 0) throw notFound();
    const suite = await running.suiteOf(standing.suiteVersion);
    return { person, assignment, standing, suite, title: `${titleOf(assignment, suite)}: ${student?.name ?? id}` };
  };

  app.get('/staff/:assignment/student', async (visit) => {
    const { assignment, standing, suite, title } = await studentIn(visit, STAFF);
    // The page says so if the grade is not current.
    await briefly(running.reports.update(assignment)).catch(() => {});
    return page(
      visit,
      { title },
      <StaffStudentPage assignment={assignment} standing={standing} maxScore={maxScoreOf(suite)} />,
    );
  });

  app.post('/staff/:assignment/student', async (visit) => {
    const { person, assignment, standing, suite, title } = await studentIn(visit, INSTRUCTORS);
    const field = await readForm(visit);
    try {
      const limits = { deadline: assignment.deadline, attempts: standing.attempts.length, maxScore: maxScoreOf(suite) };
      running.decide(assignment, standing.student, readDecision(field, limits), {
        staff: person.id,
        reason: field('reason'),
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const content = (
        <StaffStudentPage assignment={assignment} standing={standing} maxScore={maxScoreOf(suite)} typed={field} />
      );
      return page(visit, { title, error: error.text[visit.var.locale] }, content);
    }
    return visit.redirect(`${studentPath(assignment, standing.student)}&done=saved`, 303);
  });
}
