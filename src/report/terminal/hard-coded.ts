import { partMessages } from '../../core/messages/parts.js';
import type { HardCoding } from '../../insights/insights.js';
import { crop, escapeLine, firstEntries, prose, type Screen } from './screen.js';

const MAX_LINES = 2;

/** Names the programs that seem to hard-code answers, with some of their lines. Returns no lines when there are none. */
export function renderHardCoded({ paint, width }: Screen, programs: readonly HardCoding[] = []): string[] {
  const entries = programs.map(({ id, why, places }) => [
    ...prose(escapeLine(`${id}: ${why}`), width - 4).map((text, at) => paint.yellow((at ? '    ' : '  ') + text)),
    ...places
      .slice(0, MAX_LINES)
      .map((place) => paint.dim(crop(escapeLine(`    ${partMessages.en.place(place)}  ${place.code}`), width))),
  ]);
  return firstEntries(paint, 'May hard-code answers', entries);
}
