import type { CommentedLine } from '../core/model/results.js';

/**
 * The number of the line that a comment is about, in a file that may have changed since. It is the same line if that still
 * has the same text, or else the only line with that text. `lines` come from `sourceLines`.
 */
export function findCommentedLine(lines: readonly string[], { line, code }: CommentedLine): number | undefined {
  const isSame = (text: string | undefined): boolean => text !== undefined && codeOf(text) === code;
  if (isSame(lines[line - 1])) return line;
  const [only, other] = lines.flatMap((text, at) => (isSame(text) ? [at + 1] : []));
  return other === undefined ? only : undefined;
}

/** What a comment records of its line. */
export function codeOf(line: string): string {
  return line.trim().slice(0, 200);
}

/** The lines of a source file, numbered as the pages number them. */
export function sourceLines(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}
