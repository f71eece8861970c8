import type { Node } from 'web-tree-sitter';
import { COMMENTS_AND_STRINGS, type Parse } from './parse.js';

export interface Token {
  readonly text: string;
  /** Its offset in the source. */
  readonly at: number;
}

const SKIPPED = new Set([...COMMENTS_AND_STRINGS, 'preproc_include', 'preproc_call']);

/** The tokens of a source, without its comments, strings and `#include` or `#pragma` lines. */
export function tokensOf(parse: Parse, source: string, offset = 0): Token[] {
  const tokens: Token[] = [];
  // The grammars leave the body of a `#define` unparsed, and take the sign of a C number as part of it.
  const add = ({ type, text, startIndex }: Node): void => {
    const at = offset + startIndex;
    if (type === 'preproc_arg') tokens.push(...tokensOf(parse, text.replaceAll('#', ' '), at));
    else if (/^[-+][\d.]/.test(text)) tokens.push({ text: text.charAt(0), at }, { text: text.slice(1), at: at + 1 });
    else tokens.push({ text, at });
  };
  parse(source, (root) => {
    const pending = [root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (SKIPPED.has(node.type)) continue;
      if (node.childCount === 0) add(node);
      for (const child of node.children.toReversed()) pending.push(child);
    }
  });
  return tokens;
}
