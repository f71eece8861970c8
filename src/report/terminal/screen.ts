import { stripVTControlCharacters } from 'node:util';
import { Chalk, type ChalkInstance } from 'chalk';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import type { Locale } from '../../core/messages/catalogue.js';
import type { Verdict } from '../../core/model/verdict.js';
import { visible, visibleLines } from '../../core/text/visible.js';

/** How to write for one terminal. */
export interface Screen {
  readonly locale: Locale;
  readonly paint: ChalkInstance;
  readonly width: number;
}

/** Stands where a line was cut. The same character in anyone's text is escaped, so it is never data. */
export const CUT = '…';

const LABEL_WIDTH = 13;

/** Anyone's text, as one line that is safe to print. */
export function escapeLine(text: string): string {
  return visible(text).replaceAll(CUT, '\\u{2026}');
}

/** The columns that a text takes. The library is slow to start, and is not needed for Latin letters and our own signs. */
export function widthOf(text: string): number {
  const plain = stripVTControlCharacters(text);
  return /^[ -~·À-ÿ✓✗…→]*$/.test(plain) ? plain.length : stringWidth(plain);
}

/** An escaped line, cut to a width. */
export function crop(line: string, width: number, alreadyCut = false): string {
  if (widthOf(line) + Number(alreadyCut) <= width) return alreadyCut ? line + CUT : line;
  let kept = '';
  for (const character of line) {
    if (widthOf(kept + character) >= width) break;
    kept += character;
  }
  return kept + CUT;
}

export function pad(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}

/** A message, escaped and wrapped. */
export function prose(text: string, width: number): string[] {
  return visibleLines(text).flatMap((line) =>
    widthOf(line) <= width ? [line] : wrapAnsi(line, width, { hard: true }).split('\n'),
  );
}

/** The room beside a label. */
export function fieldWidth(screen: Screen): number {
  return screen.width - LABEL_WIDTH;
}

/** Lines in a column, with a label before the first. */
export function field(screen: Screen, label: string, lines: readonly string[] = []): string[] {
  return lines.map(
    (line, index) => (index === 0 ? screen.paint.dim(pad(`  ${label}`, LABEL_WIDTH)) : ' '.repeat(LABEL_WIDTH)) + line,
  );
}

/** A field that holds a wrapped message. Returns no lines when there is no message. */
export function proseField(screen: Screen, label: string, text: string | undefined): string[] {
  return text ? field(screen, label, prose(text, fieldWidth(screen))) : [];
}

/** Anyone's text, an item to a line or more, under a title. With no items, nothing. */
export function titledList({ width }: Screen, title: string, items: readonly string[]): string[] {
  const indent = (item: string): string[] =>
    prose(item, width - 4).map((line, at) => (at === 0 ? '  ' : '    ') + line);
  return items.length === 0 ? [] : [title, ...items.flatMap(indent)];
}

/** Rows with their columns aligned. */
export function table(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, widthOf(cell));
  const align = (cell: string, at: number): string =>
    rightAligned.includes(at) ? ' '.repeat((widths[at] ?? 0) - widthOf(cell)) + cell : pad(cell, widths[at] ?? 0);
  return rows.map((row) => row.map(align).join('   ').trimEnd());
}

/** A sign that tells the verdict without colour. */
export function mark({ paint }: Screen, verdict: Verdict): string {
  if (verdict === 'accepted') return paint.green('✓');
  if (verdict === 'judge-error') return paint.magenta('!');
  if (verdict === 'skipped') return paint.dim('-');
  return verdict === 'partial' ? paint.yellow('~') : paint.red('✗');
}

/** Joins blocks of lines, with an empty line between those that have any. */
export function paragraphs(...blocks: readonly (readonly string[])[]): string[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}

/** For text that a web page or a log shows: no colour, and a wide box. */
export function plainScreen(locale: Locale): Screen {
  return { locale, paint: new Chalk({ level: 0 }), width: 100 };
}
