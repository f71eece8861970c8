import type { ComponentChildren } from 'preact';
import { visible } from '../../../core/text/visible.js';
import { historyOf } from '../../../course/data/history.js';
import { linksOf, type PersonalLink } from '../../../course/links.js';
import { siteMessages } from '../messages/site.js';
import { staffMessages } from '../messages/staff.js';
import { History } from './history.js';
import { ActionButton, Notice, nameOfPerson, Table } from './parts.js';
import { useMessages, useVisit } from './visit.js';

/** It shows only the link that was asked for, so that the page can be on a screen that others see. */
export function PeoplePage(): ComponentChildren {
  const [general, m] = [useMessages(siteMessages), useMessages(staffMessages)];
  const visit = useVisit();
  const { running, origin, lms } = visit.var.site;
  const links = linksOf(running, origin);
  const chosen = links.find(({ id }) => id === visit.req.query('id'));
  return (
    <>
      {chosen && <OwnLink person={chosen} />}
      <p>{m.linksHelp}</p>
      <p class="actions">
        <a class="button" href="/course/links.csv">
          {m.exportLinks}
        </a>
      </p>
      {lms && <ActionButton action="/course/roster">{m.readRoster}</ActionButton>}
      {lms && lms.rosterProblems.length > 0 && <Notice tone="warning" text={lms.rosterProblems.join('\n')} />}
      <Table
        headers={['id', m.name, m.role, m.showLink]}
        rows={links.map(({ id, name = '', role }) => [
          visible(id),
          visible(name),
          general.roles[role],
          <a href={`/course/people?${new URLSearchParams({ id })}`} aria-label={m.linkOf(visible(id))}>
            {m.showLink}
          </a>,
        ])}
      />
      <History entries={historyOf(running.data.db)} />
    </>
  );
}

function OwnLink({ person }: { person: PersonalLink }): ComponentChildren {
  const m = useMessages(staffMessages);
  return (
    <form class="card cards" method="post" action="/course/revoke">
      <input type="hidden" name="id" value={person.id} />
      <label>
        {m.linkOf(nameOfPerson(person))}
        <input readOnly value={person.link} />
      </label>
      <label>
        {m.reason}
        <input name="reason" />
      </label>
      <p class="actions">
        <button type="submit">{m.revoke}</button>
        <span class="quiet">{m.revokeHelp}</span>
      </p>
    </form>
  );
}
