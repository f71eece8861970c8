import type { ComponentChildren } from 'preact';
import { partMessages } from '../../../core/messages/parts.js';
import { visible } from '../../../core/text/visible.js';
import type { ClassProps } from '../selection.js';
import { Members } from '../views/members.js';
import { Section } from '../views/text.js';

/** Who broke each rule, and who has memory errors. The grid shows only the tests. */
export function Checks({ data, actions }: ClassProps): ComponentChildren {
  if (data.checks.length === 0) return null;
  return (
    <Section title={partMessages.en.title} id="checks">
      <ul class="card entries">
        {data.checks.map(({ id, title, failed, checked }) => (
          <li key={id}>
            <span class="tally">{failed.length}</span>
            <div>
              <strong>{visible(id)}</strong> {visible(title)}{' '}
              <span class="quiet">· {checked > 0 ? `${failed.length} of ${checked} fail` : 'nobody was checked'}</span>
              <Members group={{ title: `Fail ${id}`, ids: failed }} actions={actions} />
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
