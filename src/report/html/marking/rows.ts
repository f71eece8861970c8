import { once } from '../../../core/once.js';
import type { WorkMarks } from '../../../marks/combine.js';
import { findCommentedLine, sourceLines } from '../../../marks/commented-lines.js';
import type { SourceFile } from '../class-data.js';

export type ShownComment = WorkMarks['comments'][number];

/** A line of source, or a comment. `line` is 0 for a comment that is shown above the first line. */
export interface Row {
  readonly line: number;
  readonly comment?: ShownComment;
}

/**
 * The rows of one file, with each comment under its line. At the top of every file are the general comments, and those
 * whose line is no longer there.
 */
export function rowsOf(sources: readonly SourceFile[], path: string, comments: readonly ShownComment[]): Row[] {
  const known = new Map<string, string[]>();
  const linesOf = (file: string): string[] =>
    once(known, file, () => {
      const text = sources.find((each) => each.path === file)?.text;
      return text === undefined ? [] : sourceLines(text);
    });
  const byLine = new Map<number, Row[]>();
  for (const comment of comments) {
    const { place } = comment;
    const line = (place && findCommentedLine(linesOf(place.file), place)) ?? 0;
    if (line === 0 || place?.file === path) once(byLine, line, () => []).push({ line, comment });
  }
  const lines = linesOf(path).flatMap((_, at) => [{ line: at + 1 }, ...(byLine.get(at + 1) ?? [])]);
  return [...(byLine.get(0) ?? []), ...lines];
}
