import { strayByte } from './decode.js';

/** Control characters, format characters, invalid bytes, and all whitespace except the plain space. */
const UNSEEN = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Sets a colour, moves the cursor or clears the screen. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: such a code starts with the escape character
export const TERMINAL_CODE = /\x1b(?:\[[0-?]{0,40}[@-~]|c)/g;

const ESCAPES: Readonly<Record<string, string>> = { '\t': '\\t', '\n': '\\n', '\r': '\\r', '\0': '\\0' };

/** Escapes one line of untrusted text, so that every character can be seen and none can control a terminal. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (character) => {
    const byte = strayByte(character);
    return (
      ESCAPES[character] ??
      (byte === undefined ? `\\u{${codePoint(character)}}` : `\\x${byte.toString(16).toUpperCase()}`)
    );
  });
}

/** Like `visible`, for a log or a message, whose line breaks and tabs are only layout. */
export function visibleLines(text: string): string[] {
  return text
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .map((line) => visible(line.replaceAll('\t', '    ')));
}

/** Four or more hex digits, as in U+00A0. */
export function codePoint(character: string): string {
  return (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
}
