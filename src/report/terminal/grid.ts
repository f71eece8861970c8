import type { Side } from '../../core/messages/difference.js';
import { evidenceMessages } from '../../core/messages/evidence.js';
import type { GridDifference } from '../../core/model/evidence.js';
import { crop, escapeLine, pad, proseField, type Screen, widthOf } from './screen.js';

const ROWS = 6;
const GAP = 3;

/** Shows the cells around the first wrong one, in both grids, side by side. Wrong cells are in brackets. */
export function renderGrid(screen: Screen, grid: GridDifference): string[] {
  const { paint } = screen;
  const m = evidenceMessages[screen.locale];
  const { top, left, cells } = grid.window;
  const firstRow = Math.max(0, Math.min(grid.first.row - top - 2, cells.length - ROWS));
  const rows = cells.slice(firstRow, firstRow + ROWS);
  const available = rows[0]?.length ?? 0;
  const labelWidth = String(top + firstRow + rows.length).length;
  const paneRoom = Math.floor((screen.width - 4 - GAP) / 2) - labelWidth - 2;
  const show = (text: string): string => crop(escapeLine(text), paneRoom - 2);
  const texts = rows.flat().flatMap((cell) => [cell.expected, cell.actual ?? '']);
  const cellWidth = Math.max(String(left + available - 1).length, ...texts.map((text) => widthOf(show(text))));
  const columns = Math.min(available, Math.floor(paneRoom / (cellWidth + 2)));
  const firstColumn = Math.max(0, Math.min(grid.first.column - left - Math.floor(columns / 2), available - columns));
  const boxed = (text: string, wrong: boolean): string =>
    ' '.repeat(cellWidth - widthOf(text)) + (wrong ? `[${text}]` : ` ${text} `);

  const pane = (title: string, side: Side, style: (text: string) => string): string[] => [
    paint.dim(title),
    paint.dim(
      ' '.repeat(labelWidth + 2) +
        Array.from({ length: columns }, (_, at) => boxed(String(left + firstColumn + at), false)).join(''),
    ),
    ...rows.map((row, down) => {
      const line = row.slice(firstColumn, firstColumn + columns).map((cell) => {
        const text = show(cell[side] ?? cell.expected);
        return cell.actual === undefined ? boxed(text, false) : style(boxed(text, true));
      });
      return paint.dim(`${String(top + firstRow + down).padStart(labelWidth)} |`) + line.join('');
    }),
  ];
  const expected = pane(m.labels.expected, 'expected', paint.green);
  const actual = pane(m.labels.got, 'actual', paint.red);
  const paneWidth = Math.max(...expected.map(widthOf));
  const summary = m.cellsDiffer(grid.differing, grid.rows * grid.columns, grid.first.row, grid.first.column);
  return [
    ...proseField(screen, m.labels.cells, summary),
    ...expected.map((line, at) => `    ${pad(line, paneWidth + GAP)}${actual[at]}`.trimEnd()),
  ];
}
