import { Hono, type MiddlewareHandler } from 'hono';
import { routePath } from 'hono/route';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { describeError, errorCode } from '../../core/messages/errors.js';
import { ServiceError, SignInRefused } from '../identity/errors.js';
import { addressOf, limitForms, limitRates, refuseForgeries, secureHeaders } from './guards.js';
import { localeOf } from './language.js';
import { errorMessages } from './messages/errors.js';
import { page } from './pages/page.js';
import { ErrorPage, SignInPage } from './pages/sign-in.js';
import { notFound, Refusal } from './refusal.js';
import { addAssignmentRoutes } from './routes/assignments.js';
import { addAttemptRoutes } from './routes/attempts.js';
import { addCourseRoutes } from './routes/course.js';
import { addDecisionRoutes } from './routes/decisions.js';
import { addLtiRoutes } from './routes/lti.js';
import { addReportRoutes } from './routes/reports.js';
import { addSignInRoutes } from './routes/sign-in.js';
import { addStaffRoutes } from './routes/staff.js';
import { visitorOf } from './session.js';
import type { Site, SiteApp, SiteEnv, Visit } from './site.js';

const ROUTES = [
  addSignInRoutes,
  addLtiRoutes,
  addCourseRoutes,
  addAssignmentRoutes,
  addAttemptRoutes,
  addStaffRoutes,
  addDecisionRoutes,
  addReportRoutes,
];

/** Browsers and monitors ask for these every few seconds. */
const POLLED = /^\/health$|\/status$|\/marking\/update$/;

export function siteApp(site: Site): SiteApp {
  const app: SiteApp = new Hono();
  app.use(async (visit, next) => {
    visit.set('site', site);
    visit.set('locale', localeOf(visit));
    await next();
  });
  app.use(logRequests, secureHeaders, async (visit, next) => {
    visit.set('visitor', visitorOf(visit));
    await next();
  });
  app.use(limitRates(), refuseForgeries, limitForms());
  for (const add of ROUTES) add(app, site);
  app.notFound((visit) => replyWithError(notFound(), visit));
  app.onError(replyWithError);
  return app;
}

/** The log has the route and not the address, because a personal link is a secret. */
const logRequests: MiddlewareHandler<SiteEnv> = async (visit, next) => {
  const started = performance.now();
  await next();
  const { status } = visit.res;
  if (status === 200 && POLLED.test(visit.req.path)) return;
  visit.var.site.running.log('info', 'request', {
    method: visit.req.method,
    route: routePath(visit, -1),
    status,
    ms: Math.round(performance.now() - started),
    person: visit.var.visitor?.id,
    address: addressOf(visit),
  });
};

function replyWithError(error: Error, visit: Visit): Response {
  const { status, text } = explain(error, visit);
  if (error instanceof Refusal && error.retryAfterSeconds) visit.header('Retry-After', String(error.retryAfterSeconds));
  // The scripts of the pages show a reply as text.
  if (!visit.req.header('Accept')?.includes('text/html')) return visit.text(text, status);
  const title = errorMessages[visit.var.locale].title;
  return page(visit, { title, status }, status === 401 ? <SignInPage note={text} /> : <ErrorPage text={text} />);
}

function explain(error: Error, visit: Visit): { status: ContentfulStatusCode; text: string } {
  const { locale, visitor, site } = visit.var;
  const m = errorMessages[locale];
  const detail = describeError(error);
  if (error instanceof Refusal) return { status: error.status, text: error.text[locale] };
  if (errorCode(error) === 'ECONNRESET') return { status: 400, text: m.notAnUpload };
  if (error instanceof SignInRefused) {
    site.running.log('warning', 'sign-in refused', { detail });
    return { status: 403, text: m.signInRefused(detail) };
  }
  site.running.log('error', 'a request failed', { route: routePath(visit, -1), detail, stack: error.stack });
  if (error instanceof ServiceError) return { status: 502, text: m.serviceFailed(detail) };
  // The detail may name the suite's files, or quote a hidden test.
  return { status: 500, text: visitor && visitor.role !== 'student' ? `${m.failed}\n${detail}` : m.failed };
}
