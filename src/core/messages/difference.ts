import type { Difference, TextPosition } from '../model/evidence.js';
import { strayByte } from '../text/decode.js';
import { codePoint, TERMINAL_CODE, visible } from '../text/visible.js';
import type { Locale } from './catalogue.js';
import { evidenceMessages } from './evidence.js';

export type Side = 'expected' | 'actual';

export const DIFF_SIGNS = { both: ' ', expected: '-', actual: '+' } as const;

/** Gives the position of the first difference. It names both characters there, because they may look the same. */
export function sayDifference({ expected, actual }: Difference, locale: Locale): string {
  const m = evidenceMessages[locale];
  return `${m.place(actual.line, actual.column)}: ${m.insteadOf(nameCharacter(expected, locale), nameCharacter(actual, locale))}`;
}

/** What to show instead of a line that is empty or absent. Undefined when the line has text. */
export function sayEmptyLine(spot: TextPosition, locale: Locale): string | undefined {
  const m = evidenceMessages[locale];
  if (spot.before + spot.after !== '') return undefined;
  return spot.atEnd ? (spot.line === 1 ? m.nothing : m.noMoreLines) : m.emptyLine;
}

/** Shows the spaces in a text as dots, when either output has a space at the first difference. */
export function markSpaces(text: string, { expected, actual }: Difference): string {
  return expected.after.startsWith(' ') || actual.after.startsWith(' ') ? text.replaceAll(' ', '·') : text;
}

function nameCharacter(spot: TextPosition, locale: Locale): string {
  const m = evidenceMessages[locale];
  const [character] = spot.after;
  if (character === undefined) return spot.atEnd ? m.characters.endOfOutput : m.characters.endOfLine;
  const byte = strayByte(character);
  if (byte !== undefined) return m.strayByte(visible(character));
  if (spot.after.search(TERMINAL_CODE) === 0) return m.characters.terminalCode;
  const { space, tab, carriageReturn, noBreakSpace, byteOrderMark, invisible } = m.characters;
  const plain = { ' ': space, '\t': tab, '\r': carriageReturn }[character];
  if (plain) return plain;
  if (/[!-~]/.test(character)) return `"${character}"`;
  const shown = visible(character) === character ? `"${/\p{M}/u.test(character) ? '◌' : ''}${character}"` : invisible;
  return `${{ '\u00a0': noBreakSpace, '\ufeff': byteOrderMark }[character] ?? shown} (U+${codePoint(character)})`;
}
