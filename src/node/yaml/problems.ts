import type { Complaint } from '../../core/format/stated.js';
import { count } from '../../core/messages/catalogue.js';
import { InputError } from '../../core/messages/errors.js';
import { visible } from '../../core/text/visible.js';

export interface YamlText {
  /** What to call the file in messages. */
  readonly name: string;
  readonly text: string;
}

/** Offsets in the text. The end is exclusive. */
export type Span = readonly [start: number, end: number];

export interface Problem extends Complaint {
  readonly source: YamlText;
  readonly span: Span;
}

const MAX_SHOWN = 50;
const EXCERPT_WIDTH = 100;

/** One error for all the problems, file by file and in the order of their lines. */
export function problemsError(problems: readonly Problem[]): InputError {
  const sources = [...new Set(problems.map((problem) => problem.source))];
  const sorted = problems.toSorted(
    (a, b) => sources.indexOf(a.source) - sources.indexOf(b.source) || a.span[0] - b.span[0],
  );
  const shown = new Set(sorted.slice(0, MAX_SHOWN).map(showProblem));
  if (sorted.length > MAX_SHOWN) shown.add(`and ${count(sorted.length - MAX_SHOWN, 'more problem')}`);
  return new InputError([...shown].join('\n\n'));
}

/** The line that holds an offset, without its line end. */
export function lineAround(text: string, offset: number): Span {
  const end = text.indexOf('\n', offset);
  return [offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1, end < 0 ? text.length : end];
}

export function lineNumber(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

function showProblem({ source: { name, text }, span: [start, end], message, advice }: Problem): string {
  const [lineStart, lineEnd] = lineAround(text, start);
  const line = lineNumber(text, start);
  const from = Math.max(lineStart, start - EXCERPT_WIDTH / 2);
  const to = Math.min(lineEnd, from + EXCERPT_WIDTH);
  const before = `  ${line} | ${from > lineStart ? '…' : ''}${visible(text.slice(from, start))}`;
  const carets = '^'.repeat(Math.max(1, width(visible(text.slice(start, Math.min(end, to))))));
  return [
    visible(`${name}:${line}:${start - lineStart + 1}  ${message}`),
    `${before}${visible(text.slice(start, to))}${to < lineEnd ? '…' : ''}`,
    `${' '.repeat(width(before))}${carets} ${visible(advice ?? '')}`.trimEnd(),
  ].join('\n');
}

function width(text: string): number {
  return [...text.replace(/\p{M}/gu, '')].length;
}
