/** What the staff do with a whole assignment. */
import { describeError, InputError } from '../../../core/messages/errors.js';
import { stateOf } from '../../../course/data/assignments.js';
import { assignmentIn, INSTRUCTORS, STAFF } from '../access.js';
import { staffMessages } from '../messages/staff.js';
import { page, waitingPage } from '../pages/page.js';
import { RegradePage } from '../pages/regrade.js';
import { StaffAssignmentPage } from '../pages/staff-assignment.js';
import { staffPath } from '../paths.js';
import { notFound } from '../refusal.js';
import { readForm, within } from '../replies.js';
import type { Site, SiteApp, Visit } from '../site.js';

const WAIT_MS = { table: 4000, preview: 8000 };

export function addStaffRoutes(app: SiteApp, { running, lms }: Site): void {
  const { db } = running.data;
  const { reports, grader } = running;

  const show = async (visit: Visit, error?: string): Promise<Response> => {
    const { assignment } = assignmentIn(visit, STAFF);
    // The page shows a failure, and says so if the grades are not current.
    await within(WAIT_MS.table, reports.update(assignment)).catch(() => {});
    const suite = await running.suiteOf(stateOf(db, assignment.id).suite);
    const title = suite.title ?? assignment.id;
    return page(visit, { title, error, isWide: true }, <StaffAssignmentPage assignment={assignment} suite={suite} />);
  };

  app.get('/staff/:assignment', (visit) => show(visit));

  app.post('/staff/:assignment/release', async (visit) => {
    const { person, assignment } = assignmentIn(visit, INSTRUCTORS);
    const field = await readForm(visit);
    const isReleased = field('released') === 'yes';
    await running.release(assignment, isReleased, { staff: person.id, reason: field('reason') });
    void lms?.sendGrades();
    return visit.redirect(staffPath(assignment, `?done=${isReleased ? 'released' : 'releaseUndone'}`), 303);
  });

  app.post('/staff/:assignment/retry', async (visit) => {
    const { assignment } = assignmentIn(visit, INSTRUCTORS);
    await running.retry(assignment);
    return visit.redirect(staffPath(assignment, '?done=retried'), 303);
  });

  app.post('/staff/:assignment/send-grades', async (visit) => {
    const { assignment } = assignmentIn(visit, INSTRUCTORS);
    if (!lms) throw notFound();
    await reports.update(assignment);
    await within(WAIT_MS.preview, lms.sendGrades());
    return visit.redirect(staffPath(assignment), 303);
  });

  app.get('/staff/:assignment/regrade', async (visit) => {
    const { assignment } = assignmentIn(visit, INSTRUCTORS);
    const m = staffMessages[visit.var.locale];
    const title = `${assignment.id}: ${m.regrade}`;
    const { nextSuite } = stateOf(db, assignment.id);
    if (!nextSuite) return page(visit, { title }, <RegradePage assignment={assignment} />);
    const left = grader.steps.filter(
      ({ attempt, suite }) => attempt.assignment === assignment.id && suite === nextSuite,
    );
    if (left.length > 0) return waitingPage(visit, title, m.regrading(left.length));
    try {
      const preview = await within(WAIT_MS.preview, reports.preview(assignment, nextSuite));
      if (!preview) return waitingPage(visit, title);
      return page(
        visit,
        { title, isWide: true },
        <RegradePage assignment={assignment} version={nextSuite} preview={preview} />,
      );
    } catch (error) {
      return page(visit, { title, error: `${m.cannotRegrade}\n${describeError(error)}` }, null);
    }
  });

  app.post('/staff/:assignment/regrade', async (visit) => {
    const { person, assignment } = assignmentIn(visit, INSTRUCTORS);
    const field = await readForm(visit);
    try {
      await running.applyRegrade(assignment, field('version'), { staff: person.id, reason: field('reason') });
    } catch (error) {
      if (error instanceof InputError) return show(visit, error.message);
      throw error;
    }
    return visit.redirect(staffPath(assignment, '?done=regraded'), 303);
  });
}
