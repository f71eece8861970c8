/** The receipt and the results of one attempt. Only its student and the staff can see them. */

import { fileNameOf } from '../../../core/text/path.js';
import { type Attempt, findAttempt } from '../../../course/data/attempts.js';
import { loadFile } from '../../../course/data/files.js';
import type { Assignment } from '../../../course/model.js';
import { titleOf } from '../../../course/model.js';
import { standingOf } from '../../../course/standing.js';
import { ANYONE, signedIn } from '../access.js';
import { studentMessages } from '../messages/student.js';
import { AttemptPage } from '../pages/attempt.js';
import { page } from '../pages/page.js';
import { progressOf } from '../progress.js';
import { notFound } from '../refusal.js';
import { asDownload, sendBytes } from '../replies.js';
import type { Site, SiteApp, Visit } from '../site.js';

export function addAttemptRoutes(app: SiteApp, { running }: Site): void {
  const attemptIn = (visit: Visit): { attempt: Attempt; assignment: Assignment } => {
    const { id, role } = signedIn(visit, ANYONE);
    const text = visit.req.param('attempt') ?? '';
    const attempt = /^\d{1,9}$/.test(text) ? findAttempt(running.data.db, Number(text)) : undefined;
    const assignment = running.course.assignments.find((each) => each.id === attempt?.assignment);
    if (!attempt || !assignment || (role === 'student' && attempt.student !== id)) throw notFound();
    return { attempt, assignment };
  };

  app.get('/attempts/:attempt', async (visit) => {
    const { attempt, assignment } = attemptIn(visit);
    const standing = standingOf(running, assignment, attempt.student);
    const suite = await running.suiteOf(standing.suiteVersion);
    const title = `${titleOf(assignment, suite)}: ${studentMessages[visit.var.locale].attempt(attempt.number)}`;
    const isRepeat = visit.req.query('repeat') !== undefined;
    return page(visit, { title }, <AttemptPage {...{ attempt, assignment, suite, standing, isRepeat }} />);
  });

  app.get('/attempts/:attempt/status', (visit) =>
    visit.json(progressOf(running, attemptIn(visit).attempt, visit.var.locale)),
  );

  app.get('/attempts/:attempt/files/:position', (visit) => {
    const file = attemptIn(visit).attempt.files[Number(visit.req.param('position'))];
    if (!file) throw notFound();
    return sendBytes(visit, loadFile(running.data.path, file.sha256), asDownload(fileNameOf(file.path)));
  });
}
