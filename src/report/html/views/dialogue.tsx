import type { ComponentChildren } from 'preact';
import { evidenceMessages } from '../../../core/messages/evidence.js';
import type { Transcript, TranscriptLine } from '../../../core/model/evidence.js';
import { visible } from '../../../core/text/visible.js';
import { useLocale } from './locale.js';
import { Lines } from './text.js';

/** The lines that a program and an interactor sent to each other. */
export function Dialogue({ transcript }: { transcript: Transcript }): ComponentChildren {
  const m = evidenceMessages[useLocale()];
  const lines = transcript.lines.map((line) => `${`${m.sides[line.from]}:`.padEnd(10)}${lineText(line)}`);
  if (transcript.omitted) lines.splice(transcript.omitted.after, 0, m.moreLines(transcript.omitted.count));
  return lines.length > 0 ? <Lines lines={lines} /> : <p class="quiet">{m.nothing}</p>;
}

export function lineText({ text, cut }: TranscriptLine): string {
  return visible(text) + (cut ? '…' : '');
}
