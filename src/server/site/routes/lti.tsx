import { quoteErrorCode, SignInRefused } from '../../identity/errors.js';
import type { LtiLogin } from '../../identity/lti/login.js';
import type { Lms } from '../lms/lms.js';
import { siteMessages } from '../messages/site.js';
import { page } from '../pages/page.js';
import { LeaveFramePage } from '../pages/sign-in.js';
import { assignmentPath, staffPath } from '../paths.js';
import { PendingSignIns } from '../pending-sign-ins.js';
import { notFound } from '../refusal.js';
import { signIn } from '../session.js';
import type { Site, SiteApp } from '../site.js';

export function addLtiRoutes(app: SiteApp, site: Site): void {
  const pendingLaunches = new PendingSignIns<LtiLogin>();
  const lms = (): Lms => {
    if (!site.lms) throw notFound();
    return site.lms;
  };

  app.get('/lti/keys', (visit) => visit.json(lms().publicKeys));

  app.on(['GET', 'POST'], '/lti/login', async (visit) => {
    const { tool } = lms();
    const params = new URLSearchParams(
      visit.req.method === 'POST' ? await visit.req.text() : new URL(visit.req.url).search,
    );
    // Browsers block cookies in another site's frame. So the launch starts again in a tab of its own.
    if (visit.req.header('Sec-Fetch-Dest') === 'iframe') {
      visit.set('mayBeFramed', true);
      const title = siteMessages[visit.var.locale].signIn;
      return page(visit, { title, isBare: true }, <LeaveFramePage href={`/lti/login?${params}`} />);
    }
    const login = tool.startLogin(params);
    pendingLaunches.add(visit, login);
    return visit.redirect(login.url, 303);
  });

  app.post('/lti/launch', async (visit) => {
    const { tool } = lms();
    const params = new URLSearchParams(await visit.req.text());
    const { nonce } = pendingLaunches.take(visit, params.get('state'));
    const token = params.get('id_token');
    if (!token) throw new SignInRefused(`the LMS refused the launch${quoteErrorCode(params.get('error'))}`);
    const { person, assignment } = lms().admit(await tool.verifyLaunch(token, nonce));
    signIn(visit, person, 'lti');
    const pathOf = person.role === 'student' ? assignmentPath : staffPath;
    return visit.redirect(assignment ? pathOf(assignment) : '/', 303);
  });
}
