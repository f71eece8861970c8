import type { GradeChange } from '../changes.js';
import { signed } from './class-table.js';
import { crop, escapeLine, paragraphs, prose, type Screen, table, widthOf } from './screen.js';

const HEADINGS: Readonly<Record<GradeChange['direction'], string>> = {
  up: 'went up',
  down: 'went down',
  gained: 'gained a grade',
  lost: 'lost their grade',
  same: 'changed only in status',
};

/** Lists the grades that changed since an earlier grading, and why. */
export function renderChanges(screen: Screen, changes: readonly GradeChange[], since: number): string[] {
  if (changes.length === 0) return [`No grade differs from grading ${since}.`];
  const groups = Object.entries(HEADINGS)
    .map(([direction, heading]) => ({ heading, members: changes.filter((change) => change.direction === direction) }))
    .filter(({ members }) => members.length > 0);
  return paragraphs(
    ...groups.map(({ heading, members }) => [
      screen.paint.bold(`${members.length} ${heading}`),
      ...renderRows(screen, members),
    ]),
    [`Since grading ${since}: ${groups.map(({ heading, members }) => `${members.length} ${heading}`).join(', ')}.`],
  );
}

function renderRows(screen: Screen, changes: readonly GradeChange[]): string[] {
  const cells = changes.map(({ id, before, after }) => {
    const [from = null, to = null] = [before?.score, after?.score];
    const step = from === null || to === null ? '' : signed(to - from);
    return [`  ${crop(escapeLine(id), 30)}`, from?.toFixed(2) ?? '-', '→', to?.toFixed(2) ?? '-', step];
  });
  const rows = table(cells, [1, 3, 4]);
  return changes.flatMap(({ causes }, at) => {
    const row = rows[at] ?? '';
    const lines = causes.flatMap(({ text }) => prose(text, Math.max(30, screen.width - widthOf(row) - 3)));
    return lines.map((line, index) => `${index === 0 ? row : ' '.repeat(widthOf(row))}   ${screen.paint.dim(line)}`);
  });
}
