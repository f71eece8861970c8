import type { ComponentChildren } from 'preact';
import { rubricMessages } from '../../../core/kinds/rubric/messages.js';
import { visible } from '../../../core/text/visible.js';
import type { ShownComment } from '../../marker-comments.js';
import { useLocale } from './locale.js';
import { Lines, Prose } from './text.js';

/** A marker's comment. It quotes its line when it cannot be shown at that line. */
export function Comment({ text, cost, place, line }: ShownComment): ComponentChildren {
  const m = rubricMessages[useLocale()];
  return (
    <aside class="marker-comment">
      {place && line === undefined && (
        <>
          <p class="quiet small">{visible(m.movedLine(place.file))}</p>
          <Lines lines={[visible(place.code)]} />
        </>
      )}
      <Prose text={text} />
      {cost && <strong class="small">{visible(cost)}</strong>}
    </aside>
  );
}
