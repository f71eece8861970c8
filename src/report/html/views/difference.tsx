import type { ComponentChildren } from 'preact';
import { DIFF_SIGNS, markSpaces, type Side, sayDifference, sayEmptyLine } from '../../../core/messages/difference.js';
import { evidenceMessages } from '../../../core/messages/evidence.js';
import type { Difference } from '../../../core/model/evidence.js';
import { visible } from '../../../core/text/visible.js';
import { useLocale } from './locale.js';
import { Field } from './text.js';

/** How many characters are shown before the difference, so that it is visible without scrolling. */
const MAX_BEFORE = 32;

/** Shows the first line that differs, from both outputs, and a diff of the lines around it. */
export function DifferenceFields({ difference }: { difference: Difference }): ComponentChildren {
  const locale = useLocale();
  const m = evidenceMessages[locale];
  const { diff } = difference;
  return (
    <>
      <Field label={m.labels.expected}>
        <SpotView difference={difference} side="expected" />
      </Field>
      <Field label={m.labels.got}>
        <SpotView difference={difference} side="actual" />
        <p class="quiet small">{sayDifference(difference, locale)}</p>
      </Field>
      {diff.some(({ line }) => line > 1) && (
        <Field label={m.labels.diff}>
          <pre class="diff">
            {diff.map(({ side, line, text, cut }) => (
              <span class={side} key={`${side}${line}`}>
                {`${DIFF_SIGNS[side]} ${String(line).padStart(3)} │ ${visible(text)}${cut ? '…' : ''}\n`}
              </span>
            ))}
          </pre>
          <p class="quiet small">{m.diffKey}</p>
        </Field>
      )}
    </>
  );
}

function SpotView({ difference, side }: { difference: Difference; side: Side }): ComponentChildren {
  const spot = difference[side];
  const empty = sayEmptyLine(spot, useLocale());
  if (empty) return <p class="quiet">{empty}</p>;
  const show = (characters: readonly string[]): string => markSpaces(visible(characters.join('')), difference);
  const [before, after] = [[...spot.before], [...spot.after]];
  return (
    <pre>
      {(spot.cutBefore || before.length > MAX_BEFORE) && '…'}
      {show(before.slice(-MAX_BEFORE))}
      <mark class={side}>{show(after.slice(0, 1)) || '⏎'}</mark>
      {show(after.slice(1))}
      {spot.cutAfter && '…'}
    </pre>
  );
}
