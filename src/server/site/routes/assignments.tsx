/** What a student does with an assignment. The staff can see the same page, but cannot hand in. */

import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { fileNameOf } from '../../../core/text/path.js';
import { stateOf } from '../../../course/data/assignments.js';
import { titleOf } from '../../../course/model.js';
import type { Handout } from '../../../course/reports/handouts.js';
import { standingOf } from '../../../course/standing.js';
import { RefusedUpload } from '../../../course/uploads/hand-in.js';
import { BUILD_ID } from '../../../node/files/package.js';
import { feedbackPage } from '../../../report/html/feedback-page.js';
import { statementsOf } from '../../../report/html/views/statement.js';
import { readSubmission } from '../../../store/gradings.js';
import { ANYONE, assignmentIn, STUDENTS } from '../access.js';
import { studentMessages } from '../messages/student.js';
import { AssignmentPage } from '../pages/assignment.js';
import { page } from '../pages/page.js';
import { attemptPath } from '../paths.js';
import { UploadReceiver } from '../receive-upload.js';
import { RecentGradings } from '../recent-gradings.js';
import { notFound, Refusal } from '../refusal.js';
import { asDownload, HTML, sendBytes, sendFile } from '../replies.js';
import type { Site, SiteApp, Visit } from '../site.js';

const STATUS_OF_REFUSAL = { time: 403, attempts: 403, files: 422 } as const;

export function addAssignmentRoutes(app: SiteApp, { running }: Site): void {
  const { db } = running.data;
  const uploads = new UploadReceiver();
  const gradings = new RecentGradings();

  const show = async (visit: Visit, error?: string, status?: ContentfulStatusCode): Promise<Response> => {
    const { person, assignment } = assignmentIn(visit, ANYONE);
    const suite = await running.suiteOf(stateOf(db, assignment.id).suiteVersion);
    const standing = standingOf(running, assignment, person.id);
    const content = <AssignmentPage assignment={assignment} suite={suite} standing={standing} />;
    return page(visit, { title: titleOf(assignment, suite), error, status }, content);
  };

  app.get('/assignments/:assignment', (visit) => show(visit));

  app.post('/assignments/:assignment/attempts', async (visit) => {
    const { person, assignment } = assignmentIn(visit, STUDENTS);
    try {
      const { attempt, isRepeat } = await uploads.receive(visit, person.id, (upload) =>
        running.handIn(assignment, upload),
      );
      return visit.redirect(attemptPath(attempt, isRepeat ? '?repeat' : ''), 303);
    } catch (error) {
      if (!(error instanceof RefusedUpload || error instanceof Refusal)) throw error;
      const { locale } = visit.var;
      running.log('info', 'upload refused', { assignment: assignment.id, student: person.id, detail: error.message });
      if (error instanceof Refusal && error.retryAfterSeconds)
        visit.header('Retry-After', String(error.retryAfterSeconds));
      const status = error instanceof Refusal ? error.status : STATUS_OF_REFUSAL[error.about];
      return show(visit, `${error.text[locale]}\n${studentMessages[locale].nothingHandedIn}`, status);
    }
  });

  const sendHandout = (handout: Handout) => async (visit: Visit) => {
    const { assignment } = assignmentIn(visit, ANYONE);
    const { suiteVersion } = stateOf(db, assignment.id);
    const path = await running.handouts.find(suiteVersion, handout);
    if (!path) throw new Refusal(404, (m) => m.noHandout);
    return sendFile(
      visit,
      path,
      handout === 'bundle.zip' ? asDownload(`${assignment.id}.zip`) : HTML,
      `${suiteVersion}-${BUILD_ID}`,
    );
  };
  app.get('/assignments/:assignment/bundle.zip', sendHandout('bundle.zip'));
  app.get('/assignments/:assignment/self-check.html', sendHandout('self-check.html'));

  app.get('/assignments/:assignment/statement/:position', async (visit) => {
    const { assignment } = assignmentIn(visit, ANYONE);
    const suite = await running.suiteOf(stateOf(db, assignment.id).suiteVersion);
    const file = statementsOf(suite).flatMap(({ files }) => files)[Number(visit.req.param('position'))];
    if (!file) throw notFound();
    return sendBytes(visit, file.content, asDownload(fileNameOf(file.path)));
  });

  app.get('/assignments/:assignment/feedback', (visit) => {
    const { person, assignment } = assignmentIn(visit, STUDENTS);
    if (!standingOf(running, assignment, person.id).seesGrade) throw new Refusal(403, (m) => m.notReleased);
    if (!running.reports.latest(assignment.id).summary) throw new Refusal(503, (m) => m.busy, 5);
    const folder = running.reports.folderOf(assignment.id);
    const grading = gradings.currentIn(folder);
    const result = grading.results.submissions.find(({ id }) => id === person.id);
    if (!result) throw notFound();
    const feedback = { locale: visit.var.locale };
    return visit.html(feedbackPage({ ...grading, feedback }, readSubmission(folder, grading, result)));
  });
}
