import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import type { CookieOptions } from 'hono/utils/cookie';
import type { Visit } from './site.js';

/** With `crossSite`, the browser also sends the cookie with a form that another site posts here. */
export function writeCookie(visit: Visit, name: string, value: string, lifeMs: number, crossSite = false): void {
  const options = optionsOf(visit);
  // Browsers accept `None` only over https.
  const sameSite = crossSite && options.secure ? 'None' : 'Lax';
  setCookie(visit, fullName(visit, name), value, { ...options, sameSite, maxAge: lifeMs / 1000 });
}

export function readCookie(visit: Visit, name: string): string | undefined {
  return getCookie(visit, fullName(visit, name));
}

export function removeCookie(visit: Visit, name: string): void {
  deleteCookie(visit, fullName(visit, name), optionsOf(visit));
}

function optionsOf(visit: Visit): CookieOptions {
  return { path: '/', httpOnly: true, secure: visit.var.site.origin.startsWith('https:') };
}

/**
 * With `__Host-`, a browser lets no other host of the same domain set the cookie. Cookies do not depend on the port, so
 * the name has it. Then two courses can run on one host.
 */
function fullName(visit: Visit, name: string): string {
  const { protocol, port } = new URL(visit.var.site.origin);
  return `${protocol === 'https:' ? '__Host-' : ''}aval${port}-${name}`;
}
