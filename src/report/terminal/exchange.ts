import { evidenceMessages } from '../../core/messages/evidence.js';
import type { Exchange, ExchangeLine } from '../../core/model/evidence.js';
import { visible } from '../../core/text/visible.js';
import { ENTER } from '../evidence.js';
import { crop, fieldWidth, type Screen, widthOf } from './screen.js';

/** Shows the first and the last `edgeLines` of what a terminal would show. */
export function renderExchange(screen: Screen, { lines, omitted }: Exchange, edgeLines: number): string[] {
  const m = evidenceMessages[screen.locale];
  const rows = lines.map((line) => renderLine(screen, line));
  const edge = Math.min(edgeLines, omitted?.after ?? edgeLines);
  const hidden = rows.length - 2 * edge;
  const count = hidden + (omitted?.count ?? 0);
  if (count > 1 || omitted) rows.splice(edge, hidden, screen.paint.dim(m.moreLines(count)));
  return rows.length > 0 ? rows : [screen.paint.dim(m.nothing)];
}

function renderLine(screen: Screen, { printed, typed, endOfInput }: ExchangeLine): string {
  const { paint, locale } = screen;
  const width = fieldWidth(screen);
  const keys = endOfInput ? evidenceMessages[locale].endOfInput : typed === undefined ? '' : visible(typed) + ENTER;
  const start = crop(visible(printed), width - Math.min(widthOf(keys), Math.floor(width / 2)));
  const rest = crop(keys, width - widthOf(start));
  return start + (endOfInput ? paint.dim(rest) : paint.bold.cyan(rest));
}
