import type { ComponentChildren } from 'preact';
import type { Locale } from '../../../core/messages/catalogue.js';
import { evidenceMessages } from '../../../core/messages/evidence.js';
import type { Difference, Spot } from '../../../core/model/evidence.js';
import { visible } from '../../../core/text/visible.js';
import { sayDifference } from '../../characters.js';
import { Field } from './text.js';

const DIFF_SIGNS = { both: ' ', expected: '-', actual: '+' } as const;
/** The characters kept before the place, so that it is in view without scrolling. */
const LEAD = 32;

/** The line where the outputs part, in both, and a diff of the lines round it. */
export function DifferenceFields({
  difference,
  locale,
}: {
  difference: Difference;
  locale: Locale;
}): ComponentChildren {
  const m = evidenceMessages[locale];
  const { expected, actual, diff } = difference;
  const showSpaces = [expected, actual].some((spot) => spot.after.startsWith(' '));
  return (
    <>
      <Field label={m.labels.expected}>
        <SpotView spot={expected} side="expected" showSpaces={showSpaces} locale={locale} />
      </Field>
      <Field label={m.labels.got}>
        <SpotView spot={actual} side="actual" showSpaces={showSpaces} locale={locale} />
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

function SpotView({
  spot,
  side,
  showSpaces,
  locale,
}: {
  spot: Spot;
  side: 'expected' | 'actual';
  showSpaces: boolean;
  locale: Locale;
}): ComponentChildren {
  const m = evidenceMessages[locale];
  if (spot.before + spot.after === '')
    return <p class="quiet">{spot.atEnd ? (spot.line === 1 ? m.nothing : m.noMoreLines) : m.emptyLine}</p>;
  const show = (characters: readonly string[]): string =>
    showSpaces ? visible(characters.join('')).replaceAll(' ', '·') : visible(characters.join(''));
  const [before, after] = [[...spot.before], [...spot.after]];
  return (
    <pre>
      {(spot.cutBefore || before.length > LEAD) && '…'}
      {show(before.slice(-LEAD))}
      <mark class={side}>{show(after.slice(0, 1)) || '⏎'}</mark>
      {show(after.slice(1))}
      {spot.cutAfter && '…'}
    </pre>
  );
}
