/**
 * Preact escapes markup. These components also escape control characters and invalid bytes, which could hide or reorder
 * text.
 */
import type { ComponentChildren, RenderableProps } from 'preact';
import { evidenceMessages } from '../../../core/messages/evidence.js';
import type { Excerpt } from '../../../core/model/evidence.js';
import { visible, visibleLines } from '../../../core/text/visible.js';
import { useLocale } from './locale.js';

export function Section({ title, id, children }: RenderableProps<{ title: string; id?: string }>): ComponentChildren {
  return (
    <section id={id}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Shows a message with its line breaks. */
export function Prose({ text }: { text: string }): ComponentChildren {
  return <p class="prose">{visibleLines(text).join('\n')}</p>;
}

/** Preformatted lines. Without the inner element, HTML would drop an empty first line. */
export function Lines({ lines }: { lines: readonly string[] }): ComponentChildren {
  return (
    <pre>
      <code>{lines.join('\n')}</code>
    </pre>
  );
}

export function ExcerptView({ excerpt }: { excerpt: Excerpt }): ComponentChildren {
  const m = evidenceMessages[useLocale()];
  if (excerpt.lines === 0) return <p class="quiet">{m.nothing}</p>;
  const lines = excerpt.text.replace(/\r?\n$/, '').split(/\r?\n/);
  const more = excerpt.lines - lines.length;
  return (
    <>
      <Lines lines={lines.map(visible)} />
      {excerpt.cut && <p class="quiet small">… {more > 0 && m.moreLines(more)}</p>}
    </>
  );
}

/** A row of a `<dl class="fields">`. */
export function Field({ label, children }: RenderableProps<{ label: string }>): ComponentChildren {
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}
