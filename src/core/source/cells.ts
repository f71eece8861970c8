/**
 * A notebook runs as one Python file, with a comment above each cell. The file's text alone tells which cell a line is
 * in, so that is also known on a worker, and for a stored file.
 */
import type { SourcePlace } from '../model/finding.js';

export const NOTEBOOK_NAME = /\.ipynb(\.txt|\.json)?$/i;
export const NOTEBOOK_HEADER = '# The code cells of a Jupyter notebook\n';

const CELL_MARK = /^# ---- cell (\d+) ----$/;

/** Cells are counted from 1, with the text cells, as Jupyter's status bar does. */
export function cellMark(number: number): string {
  return `# ---- cell ${number} ----`;
}

/** Undefined for a file that was not made from a notebook. */
export function cellAt(text: string, line: number): SourcePlace['cell'] {
  if (!text.startsWith(NOTEBOOK_HEADER)) return undefined;
  const above = text.split('\n', line - 1);
  const at = above.findLastIndex((each) => CELL_MARK.test(each));
  const number = CELL_MARK.exec(above[at] ?? '')?.[1];
  return number === undefined ? undefined : { number: Number(number), line: line - 1 - at };
}
