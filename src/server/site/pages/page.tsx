import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { ComponentChildren } from 'preact';
import { LOCALES } from '../../../core/messages/catalogue.js';
import { visible } from '../../../core/text/visible.js';
import { renderDocument } from '../../../report/html/document.js';
import { siteMessages } from '../messages/site.js';
import { staffMessages } from '../messages/staff.js';
import type { Visit } from '../site.js';
import { Notice, nameOfPerson } from './parts.js';
import { CurrentVisit, useMessages, useVisit } from './visit.js';

const REFRESH_SECONDS = 2;

interface PageSettings {
  readonly title: string;
  /** Why the form that was sent has been refused. */
  readonly error?: string;
  /** By default 200, or 422 with an error. */
  readonly status?: ContentfulStatusCode;
  readonly isWide?: boolean;
  /** Leaves out the bar with the links. */
  readonly isBare?: boolean;
}

/** The reply that has one page of the site. */
export function page(visit: Visit, settings: PageSettings, content: ComponentChildren): Response {
  const { title, error, status = error ? 422 : 200, isWide, isBare } = settings;
  const { locale, site, visitor } = visit.var;
  const done = Object.entries(staffMessages[locale].done).find(([name]) => name === visit.req.query('done'))?.[1];
  const files = { style: 'site-style.css', script: 'site-script.js' };
  const html = renderDocument(
    { locale, title: `${title} · ${site.running.course.title}`, ...files, usesServer: true, hasForms: true },
    <CurrentVisit.Provider value={visit}>
      {!isBare && <Bar />}
      <main class={isWide ? 'wide' : undefined}>
        <h1>{visible(title)}</h1>
        {error && <Notice tone="error" text={error} />}
        {done && visitor?.role === 'instructor' && <Notice tone="good" text={done} />}
        {content}
      </main>
    </CurrentVisit.Provider>,
  );
  return visit.html(html, status);
}

/** A page that loads its own address again, with `query` if that is given. */
export function waitingPage(
  visit: Visit,
  title: string,
  text = siteMessages[visit.var.locale].wait,
  query?: string,
): Response {
  visit.header('Refresh', `${REFRESH_SECONDS}${query ? `; url=${query}` : ''}`);
  return page(visit, { title, status: 202 }, <Notice text={text} />);
}

function Bar(): ComponentChildren {
  const visit = useVisit();
  const { site, visitor, locale } = visit.var;
  const [m, staff] = [useMessages(siteMessages), useMessages(staffMessages)];
  const inLanguage = (other: string): string => {
    const query = new URL(visit.req.url).searchParams;
    query.set('locale', other);
    query.delete('done');
    // The address that a form was posted to may have no page.
    return visit.req.method === 'GET' ? `?${query}` : `/?locale=${other}`;
  };
  return (
    <nav class="bar">
      <a class="course" href="/">
        {visible(site.running.course.title)}
      </a>
      {visitor?.role === 'instructor' && <a href="/course/gradebook">{staff.gradebook}</a>}
      {visitor?.role === 'instructor' && <a href="/course/people">{staff.people}</a>}
      <span class="gap" />
      {LOCALES.filter((other) => other !== locale).map((other) => (
        <a href={inLanguage(other)} lang={other} key={other}>
          {siteMessages[other].language}
        </a>
      ))}
      {visitor && <span class="quiet">{nameOfPerson(visitor)}</span>}
      {visitor && (
        <form method="post" action="/sign-out">
          <button type="submit">{m.signOut}</button>
        </form>
      )}
    </nav>
  );
}
