/** What a program does with a literal: it may give it as its answer, or only keep it as an example. */
import { once } from '../../core/once.js';
import type { Literal, LiteralSource } from './literals.js';

const MAX_STATEMENT = 4000;

const RETURNS = /\breturn\b/.source;
const PRINTS = /\bprint\w*|\bputs|\.log|\bwrite\w*|<</.source;
const GIVES = new RegExp(`(?:${RETURNS}|${PRINTS}|=>|->)[^=]*$`);
const STORES = /\b(\w+)(?:\[[^[\]]{0,80}\])* ?(?:=(?![=>])|\.(?:put|set|insert|emplace)\()/g;

const lookups = new WeakMap<LiteralSource, Map<string, boolean>>();

/** It is printed or returned where it is written. */
export function isGiven({ code }: LiteralSource, { list }: Literal): boolean {
  return GIVES.test(statementBefore(code, list.start));
}

/** The program takes its answer from the table that has this entry. It only loops over a list of its own examples. */
export function isLookedUp(source: LiteralSource, { list }: Literal, isCall: boolean): boolean {
  const name = [...statementBefore(source.code, list.start).matchAll(STORES)].at(-1)?.[1];
  if (name === undefined) return false;
  const byName = once(lookups, source, () => new Map());
  return once(byName, `${name} ${isCall}`, () => {
    const has = (pattern: string): boolean => new RegExp(pattern).test(source.code);
    if (has(`(?:${RETURNS}${isCall ? '' : `|${PRINTS}`})[^;=\\n]{0,80}\\b${name}\\b(?![^;\\n]{0,80}[=!]=)`))
      return true;
    // A field of a formatted string is not in `code`.
    if (!isCall && source.text.includes(`{${name}[`)) return true;
    const isIterated = has(`\\bfor\\b[^\\n]{0,80}\\b${name}\\b|\\b${name}(?:\\.forEach|\\[[ij]\\])`);
    return !isIterated && has(`\\b${name}(?:\\.(?:get\\w*|at|find)\\(|\\[\\(?[A-Za-z])`);
  });
}

/** A statement goes on over a line break that follows a comma, an opening bracket or an operator. */
function statementBefore(code: string, at: number): string {
  const before = code.slice(Math.max(0, at - MAX_STATEMENT), at);
  let endsLine = false;
  for (let index = before.length - 1; index >= 0; index--) {
    const character = before.charAt(index);
    if (character === '\n') endsLine = true;
    if (character <= ' ') continue;
    if (character === ';' || (endsLine && !',([{=+\\'.includes(character))) return before.slice(index + 1);
    endsLine = false;
  }
  return before;
}
