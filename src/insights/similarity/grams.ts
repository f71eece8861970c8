import { LANGUAGE_COUNT } from './languages.js';
import type { CodeFile } from './model.js';
import type { Token } from './tokens.js';

export const GRAM_TOKENS = 8;

/** With fewer different grams of its own, a program is too short to tell. */
export const MIN_GRAMS = 30;

/**
 * The gram that starts at each token, or 0 where too few tokens are left. A name counts
 * only by where it last came in the same gram. So `a = a + b` equals `x = x + y`, and differs from `x = y + z`.
 */
export function gramsOf(tokens: readonly Token[], language: number): Uint32Array {
  const lastSeen = new Map<string, number>();
  const codes = tokens.map(({ text, isName }) => (isName ? 0 : hashOf(text)));
  const distances = tokens.map(({ text, isName }, at) => {
    if (!isName) return 0;
    const distance = at - (lastSeen.get(text) ?? at);
    lastSeen.set(text, at);
    return distance;
  });
  const grams = new Uint32Array(tokens.length);
  for (let start = 0; start + GRAM_TOKENS <= tokens.length; start++) {
    let hash = 1;
    for (let offset = 0; offset < GRAM_TOKENS; offset++) {
      const distance = distances[start + offset] ?? 0;
      hash = mix(hash, (codes[start + offset] ?? 0) + (distance <= offset ? distance : 0));
    }
    grams[start] = (hash >>> 2 || 1) * LANGUAGE_COUNT + language;
  }
  return grams;
}

/** Decides without the parser. A program has a token for at most each word and sign, and for the end of each body. */
export function isSurelyTooShort(files: readonly CodeFile[]): boolean {
  const words = files.flatMap(({ text }) => text.match(/\w+|[^\s(){};,:.\]]/g) ?? []);
  return words.length + words.filter((word) => /^(if|for|while)$/.test(word)).length < MIN_GRAMS + GRAM_TOKENS - 1;
}

export function languageOfGram(gram: number): number {
  return gram % LANGUAGE_COUNT;
}

function hashOf(text: string): number {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

export function mix(hash: number, value: number): number {
  const product = Math.imul((hash ^ value) + 1, 0x9e3779b1);
  return product ^ (product >>> 15);
}
