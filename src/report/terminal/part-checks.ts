import type { PartCheck } from '../../core/describe.js';
import { partMessages, sayCost } from '../../core/messages/parts.js';
import { PART_VERDICTS } from '../../core/model/verdict.js';
import { crop, escapeLine, mark, pad, prose, type Screen, widthOf } from './screen.js';

/** One line for each part that checks the work, followed by its details. */
export function renderPartChecks(screen: Screen, checks: readonly PartCheck[]): string[] {
  const ids = checks.map(({ id }) => crop(escapeLine(id), 32));
  const width = Math.max(0, ...ids.map(widthOf));
  return checks.flatMap((check, at) => {
    const head = `${mark(screen, PART_VERDICTS[check.status])} ${pad(ids[at] ?? '', width + 3)}`;
    const text = [check.label, sayCost(check.points, screen.locale)].filter(Boolean).join(': ');
    const lines = prose(text, Math.max(20, screen.width - widthOf(head)));
    return [
      ...lines.map((line, row) => (row === 0 ? head : ' '.repeat(widthOf(head))) + line),
      ...renderPartDetails({ ...screen, width: screen.width - 4 }, check).map((line) => `    ${line}`),
    ];
  });
}

export function renderPartDetails(screen: Screen, { details = [] }: Pick<PartCheck, 'details'>): string[] {
  return details.flatMap(({ text, places = [] }) => [
    ...(text ? prose(text, screen.width) : []),
    ...places.map((place) => {
      const where = `${escapeLine(partMessages[screen.locale].place(place))}  `;
      return screen.paint.dim(where) + crop(escapeLine(place.code), Math.max(20, screen.width - widthOf(where)));
    }),
  ]);
}
