/** What the staff do with a whole assignment. */

import { describeError, InputError } from '../../../core/messages/errors.js';
import { RELEASES, stateOf } from '../../../course/data/assignments.js';
import { titleOf } from '../../../course/model.js';
import { assignmentIn, INSTRUCTORS, STAFF } from '../access.js';
import { staffMessages } from '../messages/staff.js';
import { page, waitingPage } from '../pages/page.js';
import { RegradePage } from '../pages/regrade.js';
import { StaffAssignmentPage } from '../pages/staff-assignment.js';
import { staffPath } from '../paths.js';
import { notFound, Refusal } from '../refusal.js';
import { briefly, readForm } from '../replies.js';
import type { Site, SiteApp, Visit } from '../site.js';

export function addStaffRoutes(app: SiteApp, { running, lms }: Site): void {
  const { db } = running.data;
  const { reports, grader } = running;

  const show = async (visit: Visit, error?: string): Promise<Response> => {
    const { assignment } = assignmentIn(visit, STAFF);
    // The page shows a failure, and says so if the grades are not current.
    await briefly(reports.update(assignment)).catch(() => {});
    const suite = await running.suiteOf(stateOf(db, assignment.id).suiteVersion);
    const title = titleOf(assignment, suite);
    return page(visit, { title, error, isWide: true }, <StaffAssignmentPage assignment={assignment} suite={suite} />);
  };

  app.get('/staff/:assignment', (visit) => show(visit));

  app.post('/staff/:assignment/release', async (visit) => {
    const { person, assignment } = assignmentIn(visit, INSTRUCTORS);
    const field = await readForm(visit);
    const release = RELEASES.find((each) => each === field('release'));
    if (!release) throw new Refusal(400, (m) => m.badForm);
    if (release === 'none' && stateOf(db, assignment.id).release === 'shown')
      throw new Refusal(409, (m) => m.staleForm);
    await running.release(assignment, release, { staff: person.id, reason: field('reason') });
    void lms?.sendGrades();
    return visit.redirect(staffPath(assignment, '?done=saved'), 303);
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
    await briefly(lms.sendGrades());
    return visit.redirect(staffPath(assignment), 303);
  });

  app.get('/staff/:assignment/regrade', async (visit) => {
    const { assignment } = assignmentIn(visit, INSTRUCTORS);
    const m = staffMessages[visit.var.locale];
    const title = `${assignment.id}: ${m.regrade}`;
    const { nextVersion } = stateOf(db, assignment.id);
    if (!nextVersion) return page(visit, { title }, <RegradePage assignment={assignment} />);
    // Near a deadline the uploads never stop, so the preview does not wait for those that came after the change.
    const left = grader.backlogOf(assignment.id);
    if (left > 0) return waitingPage(visit, title, m.regrading(left));
    try {
      const preview = await briefly(reports.preview(assignment, nextVersion));
      if (!preview) return waitingPage(visit, title);
      return page(
        visit,
        { title, isWide: true },
        <RegradePage assignment={assignment} version={nextVersion} preview={preview} />,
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
