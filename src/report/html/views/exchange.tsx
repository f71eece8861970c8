import type { ComponentChildren } from 'preact';
import { evidenceMessages } from '../../../core/messages/evidence.js';
import type { Exchange } from '../../../core/model/evidence.js';
import { visible } from '../../../core/text/visible.js';
import { ENTER } from '../../evidence.js';
import { useLocale } from './locale.js';

/** What the program printed and what was typed, as a terminal shows them. */
export function ExchangeView({ exchange: { lines, omitted } }: { exchange: Exchange }): ComponentChildren {
  const m = evidenceMessages[useLocale()];
  if (lines.length === 0) return <p class="quiet">{m.nothing}</p>;
  return (
    <pre>
      {lines.map((line, at) => (
        <code key={line}>
          {at === omitted?.after && <span class="quiet">{`${m.moreLines(omitted.count)}\n`}</span>}
          {visible(line.printed)}
          {line.typed !== undefined && <kbd>{visible(line.typed) + ENTER}</kbd>}
          {line.endOfInput && <span class="quiet">{m.endOfInput}</span>}
          {'\n'}
        </code>
      ))}
    </pre>
  );
}
