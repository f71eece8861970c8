/** The small pieces that several pages use. */
import type { ComponentChildren, RenderableProps } from 'preact';
import { feedbackMessages } from '../../../core/messages/feedback.js';
import { formatNumber } from '../../../core/messages/numbers.js';
import { statusNames } from '../../../core/messages/verdicts.js';
import type { SubmissionScore } from '../../../core/model/results.js';
import { visible, visibleLines } from '../../../core/text/visible.js';
import type { Person } from '../../../course/model.js';
import type { Window } from '../../../course/window.js';
import { useLocale } from '../../../report/html/views/locale.js';
import { siteMessages } from '../messages/site.js';
import { useMessages } from './visit.js';

type Tone = 'good' | 'warning' | 'error';

export function Notice({ text, tone }: { text: string; tone?: Tone }): ComponentChildren {
  // An error in a YAML file points at its place with a line of carets.
  const quotesSource = /^ +\^/m.test(text);
  return (
    <p
      class={['notice', tone, quotesSource && 'source'].filter(Boolean).join(' ')}
      role={tone === 'error' ? 'alert' : undefined}
    >
      {visibleLines(text).join('\n')}
    </p>
  );
}

export function Tag({ tone, children }: RenderableProps<{ tone?: Tone }>): ComponentChildren {
  return (
    <>
      {' '}
      <span class={tone ? `tag ${tone}` : 'tag'}>{children}</span>
    </>
  );
}

export function WindowTag({ window: { state } }: { window: Window }): ComponentChildren {
  const tone = state === 'open' ? 'good' : state === 'late' ? 'warning' : undefined;
  return <Tag tone={tone}>{useMessages(siteMessages).states[state]}</Tag>;
}

type TableProps = { headers: readonly string[]; rows: readonly (readonly ComponentChildren[])[] };

/** On a phone, each row becomes a block, in which each cell is shown with its header. */
export function Table({ headers, rows }: TableProps): ComponentChildren {
  const labels = headers.map(visible);
  return (
    <div class="table">
      <table class="list">
        <thead>
          <tr>
            {labels.map((label) => (
              <th key={label}>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr key={cells}>
              {labels.map((label, at) => (
                <td data-label={label} key={label}>
                  {cells[at]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A form that is only a button. */
export function ActionButton({ action, children }: RenderableProps<{ action: string }>): ComponentChildren {
  return (
    <form method="post" action={action} class="actions">
      <button type="submit">{children}</button>
    </form>
  );
}

/** The score, or why there is none. */
export function ScoreText({
  status,
  score,
  maxScore,
}: Pick<SubmissionScore, 'status' | 'score'> & { maxScore?: number }): ComponentChildren {
  const locale = useLocale();
  if (score === null) return statusNames[locale][status];
  const outOf = maxScore === undefined ? '' : ` ${feedbackMessages[locale].outOf(formatNumber(maxScore, locale))}`;
  return `${formatNumber(score, locale)}${outOf}`;
}

export function nameOfPerson({ id, name }: Pick<Person, 'id' | 'name'>): string {
  return visible(name ? `${name} (${id})` : id);
}
