/** Characters that cannot be seen, or that look like plain ones. They come with text pasted from a page or a PDF. */

export const ODD_KINDS = ['space', 'invisible', 'accent', 'minus', 'punctuation', 'ligature'] as const;

export type OddKind = (typeof ODD_KINDS)[number];

export interface OddCharacter {
  readonly type: OddKind;
  readonly character: string;
  /** Of its first use. Lines count from 1. */
  readonly line: number;
}

const PATTERNS: Readonly<Record<OddKind, RegExp>> = {
  space: /(?! )\p{Z}/gu,
  // Emoji and several scripts need joiners and variation selectors, so these count only after a Latin letter or ASCII.
  invisible:
    /(?![\u200c-\u200d]|\p{VS})\p{Default_Ignorable_Code_Point}|(?<=^|[\p{ASCII}\p{Script=Latin}])(?:[\u200c-\u200d]|\p{VS})(?!\u20e3)/gu,
  accent: /(?<=\p{Script=Latin})[\u0300-\u0328]/gu,
  minus: /\u2212|(?<!\d)[\u2010-\u2013](?=\d)/gu,
  punctuation: /[\u2010-\u2015\u2018-\u201f\u2026]/gu,
  ligature: /[\ufb00-\ufb04]/gu,
};

/** Each odd character of a text, once. */
export function oddCharactersIn(text: string): OddCharacter[] {
  const found = new Map<string, OddCharacter>();
  for (const type of ODD_KINDS) {
    for (const { 0: character, index } of text.matchAll(PATTERNS[type])) {
      if (found.has(character)) continue;
      // Some accented letters can only be written in two parts.
      if (type === 'accent' && text.slice(index - 1, index + 1).normalize('NFC').length > 1) continue;
      found.set(character, { type, character, line: text.slice(0, index).split('\n').length });
    }
  }
  return [...found.values()];
}
