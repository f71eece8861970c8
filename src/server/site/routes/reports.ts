/** The class page and the marking page of an assignment. They are the pages of its output folder. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { rubricOf } from '../../../core/kinds/rubric/kind.js';
import { stateOf } from '../../../course/data/assignments.js';
import type { Assignment } from '../../../course/model.js';
import { marksFolderOf } from '../../../course/reports/class-batch.js';
import { isMarkerName } from '../../../marks/marker-name.js';
import { fingerprint } from '../../../node/files/fingerprint.js';
import { FolderMarkingStore } from '../../marking/folder-store.js';
import { markingRoutes } from '../../marking/routes.js';
import { assignmentIn, STAFF } from '../access.js';
import { waitingPage } from '../pages/page.js';
import { RecentlyUsed } from '../recently-used.js';
import { notFound, Refusal } from '../refusal.js';
import { asDownload, briefly, HTML, sendFile } from '../replies.js';
import type { Site, SiteApp, Visit } from '../site.js';

/** Each holds a grading in memory. */
const MAX_MARKING_STORES = 12;
const MAX_WAITS = 200;

const SCRIPT = { 'Content-Type': 'text/javascript; charset=utf-8' };
const FOLDERS = new Map([
  ['evidence', SCRIPT],
  ['similar', SCRIPT],
  ['feedback', HTML],
]);
const FILE_NAME = /^\w[\w.@+~-]*\.(js|html)$/;

export function addReportRoutes(app: SiteApp, { running }: Site): void {
  const { reports, data } = running;

  const waits = new RecentlyUsed<{ since?: number }>(MAX_WAITS);

  /** Undefined when the report has all that happened before the visitor first asked. Otherwise a page that waits. */
  const unlessCurrent = async (visit: Visit, assignment: Assignment): Promise<Response | undefined> => {
    const key = visit.req.query('wait') ?? randomUUID();
    const wait = waits.get(key, () => ({}));
    // While uploads keep coming, a large report is out of date again before it is finished.
    const isReady = wait.since !== undefined && reports.latest(assignment.id).checkedAt >= wait.since;
    wait.since ??= Date.now();
    if (!isReady && !(await briefly(reports.update(assignment))))
      return waitingPage(visit, assignment.id, undefined, `?${new URLSearchParams({ wait: key })}`);
    // The browser stays at this address. When the page is loaded again, a new wait begins.
    wait.since = undefined;
    return undefined;
  };

  app.get('/staff/:assignment/class/index.html', async (visit) => {
    const { assignment } = assignmentIn(visit, STAFF);
    return (
      (await unlessCurrent(visit, assignment)) ??
      sendFile(visit, join(reports.folderOf(assignment.id), 'index.html'), HTML)
    );
  });

  app.get('/staff/:assignment/class/grades.csv', async (visit) => {
    const { assignment } = assignmentIn(visit, STAFF);
    await reports.update(assignment);
    return sendFile(
      visit,
      join(reports.folderOf(assignment.id), 'grades.csv'),
      asDownload(`${assignment.id}-grades.csv`),
    );
  });

  app.get('/staff/:assignment/class/:folder/:name', (visit) => {
    const { assignment } = assignmentIn(visit, STAFF);
    const { folder, name } = visit.req.param();
    const headers = FOLDERS.get(folder);
    if (!headers || !FILE_NAME.test(name)) throw notFound();
    return sendFile(visit, join(reports.folderOf(assignment.id), folder, name), headers);
  });

  app.use('/staff/:assignment/marking/*', async (visit, next) => {
    const { assignment } = assignmentIn(visit, STAFF);
    if (rubricOf(await running.suiteOf(stateOf(data.db, assignment.id).suiteVersion)).length === 0)
      throw new Refusal(404, (m) => m.noRubric);
    const waiting = visit.req.path.endsWith('/marking') ? await unlessCurrent(visit, assignment) : undefined;
    if (waiting) return waiting;
    await next();
    if (visit.req.method === 'POST') reports.noteChange(assignment.id);
    return undefined;
  });

  const stores = new RecentlyUsed<FolderMarkingStore>(MAX_MARKING_STORES);
  const storeFor = (visit: Visit): FolderMarkingStore => {
    const { person, assignment } = assignmentIn(visit, STAFF);
    // An id from an LMS may be any text.
    const marker = isMarkerName(person.id) ? person.id : `marker-${fingerprint(person.id).slice(0, 12)}`;
    const folder = marksFolderOf({ data: data.path, assignment: assignment.id });
    const settings = { report: reports.folderOf(assignment.id), folder, marker, marks: [], hideNames: false };
    return stores.get(`${assignment.id} ${marker}`, () => new FolderMarkingStore(settings));
  };
  app.route('/staff/:assignment/marking', markingRoutes(storeFor));
}
