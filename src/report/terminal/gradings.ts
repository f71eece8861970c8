import { basename } from 'node:path';
import { escapeLine, type Screen, table } from './screen.js';

export type GradingSummary =
  | { readonly number: number; readonly damaged: true }
  | {
      readonly number: number;
      readonly damaged: false;
      readonly at: string;
      readonly students: number;
      readonly grades: number;
      readonly mean: number | null;
      /** The first of `policies`. */
      readonly policy?: string;
      readonly policies?: readonly string[];
      readonly restoredFrom?: number;
    };

/** One line for each grading. The last is the current one. */
export function renderGradings({ paint }: Screen, gradings: readonly GradingSummary[]): string[] {
  const rows = gradings.map((each, at) => {
    if (each.damaged) return [String(each.number), 'damaged'];
    const notes = [
      ...(each.policies ?? []).map((path) => escapeLine(basename(path))),
      ...(each.restoredFrom ? [`restored from ${each.restoredFrom}`] : []),
      ...(at === gradings.length - 1 ? ['current'] : []),
    ];
    const figures = [each.students, each.grades, each.mean?.toFixed(2) ?? '-'].map(String);
    return [String(each.number), sayTime(each.at), ...figures, notes.join(', ')];
  });
  const [head = '', ...lines] = table([['grading', 'finished', 'students', 'grades', 'mean'], ...rows], [0, 2, 3, 4]);
  return [paint.dim(head), ...lines];
}

/** Makes an ISO 8601 time easier to read. */
export function sayTime(time: string): string {
  return time
    .replace('T', ' ')
    .replace(/(\.\d+)?Z$/, ' UTC')
    .replace(/([+-]\d\d:\d\d)$/, ' $1');
}
