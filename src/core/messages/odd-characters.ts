import type { Reason } from '../model/reason.js';
import type { OddKind } from '../text/odd-characters.js';
import { codePoint } from '../text/visible.js';
import { count } from './catalogue.js';

const NAMES: Readonly<Record<OddKind, readonly [name: string, remedy: string]>> = {
  space: ['a no-break or other special space', 'Type an ordinary space'],
  invisible: ['an invisible character', 'Delete it'],
  accent: ['an accent that is stored apart from its letter', 'Type the letter again'],
  minus: ['a typographic minus sign', 'Type "-"'],
  punctuation: ['a typographic quote, dash or ellipsis', 'Type the plain one'],
  ligature: ['letters joined into one character', 'Type the word again'],
};

/** Only the staff read this. It gives a place and a character, and quotes no test. */
export function sayOddCharacter(odd: Extract<Reason, { kind: 'odd-character' }>): string {
  const [name, remedy] = NAMES[odd.type];
  const isInput = odd.where === 'input';
  const place = odd.file ?? (isInput ? 'the input' : 'the expected output');
  const others = odd.count > 1 ? `, as in ${count(odd.count - 1, 'other test')}` : '';
  const risk = isInput ? 'A correct program may be unable to read it' : 'A program that prints plain text will fail';
  return `test ${odd.test}: line ${odd.line} of ${place} has ${name} (U+${codePoint(odd.character)})${others}. ${risk}. ${remedy}, unless it is meant`;
}
