import { stripVTControlCharacters } from 'node:util';
import { Chalk, type ChalkInstance } from 'chalk';
import { eastAsianWidth } from 'get-east-asian-width';
import wrapAnsi from 'wrap-ansi';
import type { Locale } from '../../core/messages/catalogue.js';
import type { Verdict } from '../../core/model/verdict.js';
import { sum } from '../../core/score/points.js';
import { visible, visibleLines } from '../../core/text/visible.js';

/** The language, colours and width of a terminal. */
export interface Screen {
  readonly locale: Locale;
  readonly paint: ChalkInstance;
  readonly width: number;
}

/**
 * Marks where a line was cut. `escapeLine` escapes this character, so it cannot be confused with a program's output.
 */
export const CUT = '…';

const LABEL_WIDTH = 13;

/** Turns untrusted text into one line that is safe to print. */
export function escapeLine(text: string): string {
  return visible(text).replaceAll(CUT, '\\u{2026}');
}

/** The columns that an escaped text takes. The string-width package would add 40 ms to the start of every command. */
export function widthOf(text: string): number {
  const characters = stripVTControlCharacters(text).replace(/[\p{Mn}\p{Me}]/gu, '');
  return sum(Array.from(characters, (character) => eastAsianWidth(character.codePointAt(0) ?? 0)));
}

/** Cuts a line to a width. The line must already be escaped. */
export function crop(line: string, width: number, alreadyCut = false): string {
  if (widthOf(line) + Number(alreadyCut) <= width) return alreadyCut ? line + CUT : line;
  let kept = '';
  for (const character of line) {
    if (widthOf(kept + character) >= width) break;
    kept += character;
  }
  return kept + CUT;
}

/** Like `crop`, but keeps the end, which is where the ids of unit tests differ. */
export function cropStart(line: string, width: number): string {
  const reversed = (text: string): string => Array.from(text).reverse().join('');
  return reversed(crop(reversed(line), width));
}

export function pad(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}

/** Escapes a message, and wraps it to a width. */
export function prose(text: string, width: number): string[] {
  return visibleLines(text).flatMap((line) =>
    widthOf(line) <= width ? [line] : wrapAnsi(line, width, { hard: true }).split('\n'),
  );
}

/** The width that is left beside a label. */
export function fieldWidth(screen: Screen): number {
  return screen.width - LABEL_WIDTH;
}

/** Indents the lines, and puts a label before the first. Without lines, the label is left out too. */
export function field(screen: Screen, label: string, lines: readonly string[] = []): string[] {
  return lines.map(
    (line, index) => (index === 0 ? screen.paint.dim(pad(`  ${label}`, LABEL_WIDTH)) : ' '.repeat(LABEL_WIDTH)) + line,
  );
}

/** A field that holds a wrapped message. Returns no lines when there is no message. */
export function proseField(screen: Screen, label: string, text: string | undefined): string[] {
  return text ? field(screen, label, prose(text, fieldWidth(screen))) : [];
}

/** Escapes, wraps and indents the items under a title. Without items, the title is left out too. */
export function titledList({ width }: Screen, title: string, items: readonly string[]): string[] {
  const indent = (item: string): string[] =>
    prose(item, width - 4).map((line, at) => (at === 0 ? '  ' : '    ') + line);
  return items.length === 0 ? [] : [title, ...items.flatMap(indent)];
}

/** Aligns the columns of a table. */
export function table(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, widthOf(cell));
  const align = (cell: string, at: number): string =>
    rightAligned.includes(at) ? ' '.repeat((widths[at] ?? 0) - widthOf(cell)) + cell : pad(cell, widths[at] ?? 0);
  return rows.map((row) => row.map(align).join('   ').trimEnd());
}

/** A symbol that shows the verdict even without colour. */
export function mark({ paint }: Screen, verdict: Verdict): string {
  if (verdict === 'accepted') return paint.green('✓');
  if (verdict === 'judge-error') return paint.magenta('!');
  if (verdict === 'skipped') return paint.dim('-');
  return verdict === 'partial' ? paint.yellow('~') : paint.red('✗');
}

/** Joins blocks of lines, with an empty line between them. Empty blocks are skipped. */
export function paragraphs(...blocks: readonly (readonly string[])[]): string[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}

/** For text that is shown in a web page or a log: wide, and without colour. */
export function plainScreen(locale: Locale): Screen {
  return { locale, paint: new Chalk({ level: 0 }), width: 100 };
}

/** A heading, the lines of the first five entries, and how many entries are left out. Empty when there are none. */
export function firstEntries(paint: Screen['paint'], heading: string, entries: readonly string[][]): string[] {
  const shown = entries.slice(0, 5);
  const rest = entries.length > shown.length ? [paint.dim(`  and ${entries.length - shown.length} more`)] : [];
  return entries.length > 0 ? [paint.bold(heading), ...shown.flat(), ...rest] : [];
}
