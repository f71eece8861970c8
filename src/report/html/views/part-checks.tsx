import type { ComponentChildren } from 'preact';
import type { PartCheck } from '../../../core/describe.js';
import { partMessages, sayCost } from '../../../core/messages/parts.js';
import { PART_VERDICTS } from '../../../core/model/verdict.js';
import { visible } from '../../../core/text/visible.js';
import { SIGNS } from '../signs.js';
import { useLocale } from './locale.js';
import { Lines, Prose, Section } from './text.js';

/** The parts of a grade that check the work, each with its details. */
export function PartChecks({ checks }: { checks: readonly PartCheck[] }): ComponentChildren {
  const locale = useLocale();
  const m = partMessages[locale];
  if (checks.length === 0) return null;
  return (
    <Section title={m.title}>
      {checks.map(({ id, label, status, points, details = [] }) => (
        <div class="card" key={id}>
          <span class="verdict">
            <span class={`sign ${PART_VERDICTS[status]}`} aria-hidden="true">
              {SIGNS[PART_VERDICTS[status]]}
            </span>
            <strong>{visible(id)}</strong>
          </span>{' '}
          {visible([label, sayCost(points, locale)].filter(Boolean).join(': '))}
          {details.map((detail) => (
            <div class="finding" key={detail}>
              {detail.text && <Prose text={detail.text} />}
              {detail.places?.[0] && (
                <Lines lines={detail.places.map((place) => visible(`${m.place(place)}  ${place.code}`))} />
              )}
            </div>
          ))}
        </div>
      ))}
    </Section>
  );
}
