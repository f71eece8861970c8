import type { Line, Use } from '../../source/structure/model.js';
import type { RuleResult } from './model.js';

export interface Answer extends Pick<RuleResult, 'state' | 'cause'> {
  readonly lines?: readonly Line[];
}

/** These run code, or find a function, that is given as a string. */
export const REFLECTION =
  /^(eval|exec|compile|Function|getattr|globals|attrgetter|methodcaller|get(Declared)?Method|forName|dlsym)$/;

/** For a rule that forbids something: the lines that break it, and those that may. Only the student's lines count. */
export function answerFor(certain: readonly Line[], possible: readonly Line[]): Answer {
  const [lines = [], doubts = []] = [certain, possible].map((all) => all.filter(({ file }) => !file.provided));
  if (lines.length > 0) return { state: 'broken', lines };
  return doubts.length > 0 ? { state: 'unchecked', cause: 'unsure', lines: doubts } : { state: 'kept' };
}

/** Whether this is a call such as `eval("sorted(a)")`, whose string has one of the words. */
export function evaluates({ name, owner, call }: Use, words: readonly string[]): boolean {
  // `re.compile` and `Pattern.compile` take a pattern, and `pattern.exec` takes any text.
  if (!REFLECTION.test(name) || (owner && /^(compile|exec)$/.test(name))) return false;
  return call?.texts.some((text) => text?.match(/[\p{L}\p{N}_$]+/gu)?.some((word) => words.includes(word))) ?? false;
}
