import type { ComponentChildren } from 'preact';
import { feedbackMessages } from '../../../core/messages/feedback.js';
import { formatSize } from '../../../core/messages/numbers.js';
import type { SourcePlace } from '../../../core/model/finding.js';
import { visible, visibleLines } from '../../../core/text/visible.js';
import type { SourceFile } from '../class-data.js';
import { useLocale } from './locale.js';

interface Props {
  readonly files: readonly SourceFile[];
  readonly entries: readonly string[];
  /** Whether the first file is expanded at the start. */
  readonly openFirst?: boolean;
  /** A line to mark. */
  readonly place?: SourcePlace;
}

export function Files({ files, entries, openFirst, place }: Props): ComponentChildren {
  const locale = useLocale();
  const m = feedbackMessages[locale];
  return files.map(({ path, bytes, text }, at) => (
    <details class="card" open={place ? place.file === path : openFirst && at === 0} key={path}>
      <summary>
        <code>{visible(path)}</code>{' '}
        <span class="quiet">
          {formatSize(bytes, locale)}
          {files.length > entries.length && entries.includes(path) && ` · ${m.entry}`}
        </span>
      </summary>
      {text === undefined ? (
        <p class="quiet">{m.notShown}</p>
      ) : (
        <Source text={text} marked={place?.file === path ? place.line : undefined} />
      )}
    </details>
  ));
}

function Source({ text, marked = 0 }: { text: string; marked?: number }): ComponentChildren {
  const lines = visibleLines(text).map((line) => `${line}\n`);
  return (
    <pre class="source">
      <span aria-hidden="true">{lines.map((_, at) => `${at + 1 === marked ? '▶ ' : ''}${at + 1}\n`).join('')}</span>
      <code>
        {lines.slice(0, Math.max(0, marked - 1)).join('')}
        {marked > 0 && <mark>{lines[marked - 1]}</mark>}
        {lines.slice(marked).join('')}
      </code>
    </pre>
  );
}
