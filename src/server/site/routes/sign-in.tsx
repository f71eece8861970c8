import { ownerOfLink } from '../../../course/data/sign-ins.js';
import type { Person } from '../../../course/model.js';
import { peopleKnownAs, peopleOf } from '../../../course/people.js';
import type { PendingSignIn } from '../../identity/oidc.js';
import { ANYONE, signedIn } from '../access.js';
import { siteMessages } from '../messages/site.js';
import { page } from '../pages/page.js';
import { LinkPage } from '../pages/sign-in.js';
import { PendingSignIns } from '../pending-sign-ins.js';
import { notFound, Refusal } from '../refusal.js';
import { signIn, signOut } from '../session.js';
import type { Site, SiteApp, Visit } from '../site.js';

export function addSignInRoutes(app: SiteApp, { running, oidc }: Site): void {
  const ownerOf = (visit: Visit): Person => {
    const people = peopleOf(running);
    const person = people.get(ownerOfLink(running.data.db, visit.req.param('token') ?? '', people.keys()) ?? '');
    if (!person) throw new Refusal(403, (m) => m.badLink);
    return person;
  };

  // Opening a link only shows whose it is. Otherwise any page could sign a student in to somebody else's account.
  app.get('/link/:token', (visit) =>
    page(visit, { title: siteMessages[visit.var.locale].signIn }, <LinkPage person={ownerOf(visit)} />),
  );

  app.post('/link/:token', (visit) => {
    signIn(visit, ownerOf(visit), 'link');
    return visit.redirect('/', 303);
  });

  app.post('/sign-out', (visit) => {
    signedIn(visit, ANYONE);
    signOut(visit);
    return visit.redirect('/', 303);
  });

  const pendingSignIns = new PendingSignIns<PendingSignIn>();

  app.get('/oidc/login', async (visit) => {
    if (!oidc) throw notFound();
    const { url, pending } = await oidc.start();
    pendingSignIns.add(visit, pending);
    return visit.redirect(url, 303);
  });

  app.get('/oidc/callback', async (visit) => {
    if (!oidc) throw notFound();
    const query = new URL(visit.req.url).searchParams;
    const account = await oidc.finish(query, pendingSignIns.take(visit, query.get('state')));
    const [person, other] = peopleKnownAs(peopleOf(running).values(), account);
    if (!person || other) {
      running.log('warning', 'sign-in refused', {
        detail: `${other ? 'several people are' : 'nobody is'} known as ${account}`,
      });
      throw new Refusal(403, (m) => (other ? m.severalPeople(account) : m.notInCourse(account)));
    }
    signIn(visit, person, 'oidc');
    return visit.redirect('/', 303);
  });
}
