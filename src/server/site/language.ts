import { LOCALES, type Locale } from '../../core/messages/catalogue.js';
import { readCookie, writeCookie } from './cookies.js';
import type { Visit } from './site.js';

const YEAR_MS = 365 * 24 * 3600_000;

/** The visitor's own choice, which `?locale=` makes. Then the browser's languages, and then the course's. */
export function localeOf(visit: Visit): Locale {
  const known = (name: string | undefined): Locale | undefined => LOCALES.find((locale) => locale === name);
  const chosen = known(visit.req.query('locale'));
  if (chosen) writeCookie(visit, 'locale', chosen, YEAR_MS);
  const inBrowser = /(?:^|,)\s*(en|pt)\b/i.exec(visit.req.header('Accept-Language') ?? '')?.[1]?.toLowerCase();
  const wanted = inBrowser && LOCALES.find((locale) => locale.startsWith(inBrowser));
  return chosen ?? known(readCookie(visit, 'locale')) ?? (wanted || visit.var.site.running.course.locale);
}
