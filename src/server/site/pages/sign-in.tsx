/** The pages for someone who is not signed in, or whose request was refused. */
import type { ComponentChildren } from 'preact';
import type { Person } from '../../../course/model.js';
import { siteMessages } from '../messages/site.js';
import { Notice, nameOfPerson } from './parts.js';
import { useMessages, useVisit } from './visit.js';

export function SignInPage({ note }: { note?: string }): ComponentChildren {
  const m = useMessages(siteMessages);
  const { oidc, lms } = useVisit().var.site;
  return (
    <>
      {note && <Notice tone="warning" text={note} />}
      {oidc && (
        <p class="actions">
          <a class="button primary" href="/oidc/login">
            {m.withOidc}
          </a>
        </p>
      )}
      {lms && <Notice text={m.withLms} />}
      {!oidc && !lms && <Notice text={m.withLink} />}
    </>
  );
}

export function LinkPage({ person }: { person: Person }): ComponentChildren {
  const m = useMessages(siteMessages);
  return (
    <form method="post">
      <Notice text={`${m.linkOf(nameOfPerson(person))} ${m.keepPrivate}`} />
      <button type="submit" class="primary">
        {m.continueAs(nameOfPerson(person))}
      </button>
    </form>
  );
}

export function LeaveFramePage({ href }: { href: string }): ComponentChildren {
  return (
    <p class="actions">
      <a class="button primary" href={href} target="_blank" rel="noopener">
        {useMessages(siteMessages).newTab}
      </a>
    </p>
  );
}

export function ErrorPage({ text }: { text: string }): ComponentChildren {
  return (
    <>
      <Notice tone="error" text={text} />
      <a href="/">{useMessages(siteMessages).home}</a>
    </>
  );
}
