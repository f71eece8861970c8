/**
 * The comparison `regex`. It uses RE2, whose time grows only in proportion to the text and to the pattern. The engine is
 * large, so import this file only with `import()`.
 */
import { RE2JS, RE2JSException } from 're2js';
import { JudgeError } from '../messages/errors.js';
import { linesOf } from './compare.js';
import { shorten } from './difference.js';
import type { SearchFailure } from './find-lines.js';

/** The size of a pattern times the length of an output. The slowest patterns take seconds for this much. */
const MAX_STEPS = 200_000_000;
/** Finding the line that fails takes one match for each line, so it is done only for small texts. */
const EXPLAINED_STEPS = 1_000_000;
const EXPLAINED_LINES = 100;

/** Why the text is not a valid pattern. Undefined when it is valid. */
export function patternError(expected: string): string | undefined {
  const pattern = compile(linesOf(expected).join('\n'), false);
  return typeof pattern === 'string' ? pattern : undefined;
}

/** Undefined when the pattern matches the whole output. */
export function comparePattern(expected: string, actual: string, ignoreCase: boolean): SearchFailure | undefined {
  const lines = linesOf(expected);
  const pattern = compile(lines.join('\n'), ignoreCase);
  if (typeof pattern === 'string') throw new JudgeError(`the expected output is not a valid pattern: ${pattern}`);
  const steps = pattern.programSize() * actual.length;
  if (steps > MAX_STEPS)
    throw new JudgeError('the output is too long to match with this pattern. Shorten it, or lower "limits.output"');
  // A pattern may match the spaces at the ends of lines and the last line break, or leave them out.
  const [trimmed, whole] = [linesOf(actual).join('\n'), actual.replaceAll('\r\n', '\n')];
  const forms = new Set([trimmed, `${trimmed}\n`, whole, whole.replace(/\n$/, '')]);
  if ([...forms].some((form) => pattern.testExact(form))) return undefined;
  const isSmall = steps <= EXPLAINED_STEPS && lines.length <= EXPLAINED_LINES;
  return { kind: 'pattern-not-matched', ...(isSmall && locate(lines, trimmed, ignoreCase)) };
}

/** Finds the first line of the pattern that fails, and the line of the output at which it was tried. */
function locate(lines: readonly string[], output: string, ignoreCase: boolean) {
  let [matchedLines, matchedEnd] = [0, -1];
  let failed: string | undefined;
  for (let count = 1; count <= lines.length && failed === undefined; count++) {
    const start = compile(`(?:${lines.slice(0, count).join('\n')})$`, ignoreCase);
    // A group may go on in the next line.
    if (typeof start === 'string') continue;
    const matcher = start.matcher(output);
    if (matcher.lookingAt()) [matchedLines, matchedEnd] = [count, matcher.end()];
    else failed = lines.slice(matchedLines, count).join('\n');
  }
  const [text] = matchedEnd < output.length ? output.slice(matchedEnd + 1).split('\n', 1) : [];
  const number = output.slice(0, matchedEnd + 1).split('\n').length;
  return {
    ...(failed !== undefined && { part: shorten(failed) }),
    ...(text !== undefined && { line: { number, text: shorten(text) } }),
  };
}

/** Returns the engine's message when the pattern is not valid. */
function compile(source: string, ignoreCase: boolean): RE2JS | string {
  try {
    return RE2JS.compile(source, RE2JS.MULTILINE | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
  } catch (error) {
    if (error instanceof RE2JSException) return shorten(error.message.replace('error parsing regexp: ', ''));
    throw error;
  }
}
