/** The checks that every request passes before its route. */
import type { MiddlewareHandler } from 'hono';
import { limitBody } from '../limit-body.js';
import { RateLimit } from './rate-limit.js';
import { Refusal } from './refusal.js';
import type { SiteEnv, Visit } from './site.js';

type Guard = MiddlewareHandler<SiteEnv>;

/** A whole class may share one address, so the limit for an address is high. */
const REQUESTS_PER_MINUTE = { student: 300, staff: 1200, address: 3000 };
const MAX_FORM_BYTES = 128 * 1024;

/** The LMS posts to these from its own site. They check a signed token instead. */
const POSTED_BY_LMS = ['/lti/login', '/lti/launch'];

/** An upload has its own limit. */
const UPLOAD = /^\/assignments\/[^/]+\/attempts$/;

/** Each page has the rest of its content security policy inside it. Only a header can forbid frames. */
export const secureHeaders: Guard = async (visit, next) => {
  await next();
  const { headers } = visit.res;
  if (!visit.var.mayBeFramed) headers.set('Content-Security-Policy', "frame-ancestors 'none'");
  headers.set('X-Content-Type-Options', 'nosniff');
  // With `no-referrer`, a browser would not name the origin of the site's own forms.
  headers.set('Referrer-Policy', 'same-origin');
  headers.set('Cross-Origin-Resource-Policy', 'same-origin');
  if (visit.var.site.origin.startsWith('https:')) headers.set('Strict-Transport-Security', 'max-age=31536000');
  if (!headers.has('Cache-Control')) headers.set('Cache-Control', 'no-store');
};

/** Browsers say where a request comes from, and a page cannot change that. A request with neither header is not theirs. */
export const refuseForgeries: Guard = (visit, next) => {
  const { method, path } = visit.req;
  if (method === 'GET' || method === 'HEAD' || POSTED_BY_LMS.includes(path)) return next();
  const [from, origin] = [visit.req.header('Sec-Fetch-Site'), visit.req.header('Origin')];
  const isOwn = from ? from === 'same-origin' : origin === undefined || origin === visit.var.site.origin;
  if (!isOwn) throw new Refusal(403, (m) => m.forged);
  return next();
};

export function limitRates(): Guard {
  const { student, staff, address } = REQUESTS_PER_MINUTE;
  const [ofStudents, ofStaff, ofAddresses] = [new RateLimit(student), new RateLimit(staff), new RateLimit(address)];
  return (visit, next) => {
    const { visitor } = visit.var;
    if (visitor) (visitor.role === 'student' ? ofStudents : ofStaff).use(visitor.id);
    else ofAddresses.use(addressOf(visit));
    return next();
  };
}

export function limitForms(): Guard {
  const limit = limitBody({
    maxSize: MAX_FORM_BYTES,
    onError: () => {
      throw new Refusal(413, (m) => m.formTooLarge(MAX_FORM_BYTES / 1024));
    },
  });
  return (visit, next) => (visit.req.method === 'POST' && !UPLOAD.test(visit.req.path) ? limit(visit, next) : next());
}

/** A proxy on this machine adds the visitor's address to the end of the header. Anyone can write what comes before it. */
export function addressOf(visit: Visit): string {
  const peer = visit.env.incoming.socket.remoteAddress ?? '';
  const isProxy = visit.var.site.running.course.url !== undefined && /^(::1|(::ffff:)?127\.[\d.]+)$/.test(peer);
  return ((isProxy && visit.req.header('X-Forwarded-For')?.split(',').at(-1)?.trim()) || peer).slice(0, 64);
}
