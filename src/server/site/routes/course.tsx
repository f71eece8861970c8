/** The routes that are about the whole course. */

import { InputError } from '../../../core/messages/errors.js';
import { stateOf } from '../../../course/data/assignments.js';
import { readSetting } from '../../../course/data/settings.js';
import { linkRows, linksOf, revokeAccess } from '../../../course/links.js';
import { titleOf } from '../../../course/model.js';
import { findPerson } from '../../../course/people.js';
import { finishedAssignments, gradebookOf } from '../../../course/reports/gradebook.js';
import { serializeCsv } from '../../../report/grades-csv.js';
import { INSTRUCTORS, signedIn } from '../access.js';
import { siteMessages } from '../messages/site.js';
import { staffMessages } from '../messages/staff.js';
import { GradebookPage } from '../pages/gradebook.js';
import { StaffHome, StudentHome } from '../pages/home.js';
import { page, waitingPage } from '../pages/page.js';
import { PeoplePage } from '../pages/people.js';
import { SignInPage } from '../pages/sign-in.js';
import { notFound, Refusal } from '../refusal.js';
import { asDownload, briefly, readForm, sendBytes } from '../replies.js';
import { signIn } from '../session.js';
import type { Site, SiteApp, Visit } from '../site.js';

export function addCourseRoutes(app: SiteApp, { running, origin, lms }: Site): void {
  const home = async (visit: Visit, error?: string): Promise<Response> => {
    const { visitor, locale } = visit.var;
    if (!visitor) return page(visit, { title: siteMessages[locale].signIn }, <SignInPage />);
    const listed = await Promise.all(
      running.course.assignments.map(async (assignment) => {
        // A suite that cannot be read shows its error on its own page.
        const suite = await running.suiteOf(stateOf(running.data.db, assignment.id).suiteVersion).catch(() => ({}));
        return { assignment, title: titleOf(assignment, suite) };
      }),
    );
    const content =
      visitor.role === 'student' ? <StudentHome listed={listed} student={visitor.id} /> : <StaffHome listed={listed} />;
    return page(visit, { title: siteMessages[locale].assignments, error }, content);
  };

  app.get('/', (visit) => home(visit));

  // The query shows that the database answers.
  app.get('/health', (visit) => {
    readSetting(running.data.db, 'address');
    const { failure, steps } = running.grader;
    const waiting = running.arrivals.count + steps.filter(({ kind }) => kind === 'upload').length;
    return visit.json({ status: failure ? 'not-grading' : 'ok', waiting }, failure ? 503 : 200);
  });

  app.post('/course/reload', async (visit) => {
    const { id } = signedIn(visit, INSTRUCTORS);
    try {
      await running.reload({ staff: id, reason: '' });
    } catch (error) {
      if (error instanceof InputError)
        return home(visit, `${staffMessages[visit.var.locale].notReloaded}\n${error.message}`);
      throw error;
    }
    return visit.redirect('/?done=reloaded', 303);
  });

  app.post('/course/accept-names', (visit) => {
    running.acceptNames({ staff: signedIn(visit, INSTRUCTORS).id, reason: '' });
    return visit.redirect('/?done=saved', 303);
  });

  app.get('/course/gradebook', async (visit) => {
    signedIn(visit, INSTRUCTORS);
    const title = staffMessages[visit.var.locale].gradebook;
    if (finishedAssignments(running).length === 0) return page(visit, { title }, <GradebookPage />);
    const gradebook = await briefly(gradebookOf(running, running.reports));
    return gradebook
      ? page(visit, { title, isWide: true }, <GradebookPage gradebook={gradebook} />)
      : waitingPage(visit, title);
  });

  app.get('/course/gradebook.csv', async (visit) => {
    signedIn(visit, INSTRUCTORS);
    if (finishedAssignments(running).length === 0) throw new Refusal(409, (m) => m.noGradebook);
    return sendBytes(
      visit,
      serializeCsv((await gradebookOf(running, running.reports)).rows),
      asDownload('gradebook.csv'),
    );
  });

  app.get('/course/people', (visit) => {
    signedIn(visit, INSTRUCTORS);
    return page(visit, { title: staffMessages[visit.var.locale].people }, <PeoplePage />);
  });

  app.get('/course/links.csv', (visit) => {
    const { id } = signedIn(visit, INSTRUCTORS);
    running.log('info', 'links exported', { staff: id });
    return sendBytes(visit, serializeCsv(linkRows(linksOf(running, origin))), asDownload('links.csv'));
  });

  app.post('/course/revoke', async (visit) => {
    const instructor = signedIn(visit, INSTRUCTORS);
    const field = await readForm(visit);
    const person = findPerson(running, field('id'));
    if (!person) throw notFound();
    revokeAccess(running, person.id, { staff: instructor.id, reason: field('reason') });
    running.log('info', 'link-revoked', { staff: instructor.id, person: person.id });
    // Otherwise they could not read their own new link.
    if (person.id === instructor.id) signIn(visit, instructor, 'link');
    return visit.redirect(`/course/people?${new URLSearchParams({ done: 'revoked', id: person.id })}`, 303);
  });

  app.post('/course/roster', async (visit) => {
    signedIn(visit, INSTRUCTORS);
    if (!lms) throw notFound();
    await lms.readRoster();
    return visit.redirect(lms.rosterProblems.length > 0 ? '/course/people' : '/course/people?done=rosterRead', 303);
  });
}
