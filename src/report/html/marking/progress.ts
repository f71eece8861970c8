/** How far the marking of a class has come, and which work is next. */
import { type CombinedMarks, combineMarks, type WorkMarks } from '../../../marks/combine.js';
import type { ClassToMark, SavedMarks, WorkToMark } from './data.js';

export type WorkState = 'unmarked' | 'outdated' | 'disputed' | 'marked';

export interface MarkedWork extends WorkMarks {
  readonly work: WorkToMark;
  readonly state: WorkState;
  /** A sheet with this marker's name lists it. */
  readonly mine: boolean;
  /** What the page calls it while names are hidden. The numbers do not follow the order of the class. */
  readonly number: number;
}

export interface Progress {
  /** Those that have something to mark, with the marker's own first. */
  readonly works: readonly MarkedWork[];
  readonly reusable: CombinedMarks['reusable'];
  /** What `aval grade` would say about these marks. The texts may name students. */
  readonly problems: readonly string[];
}

export function progressOf(marked: ClassToMark, { own, others, problems }: SavedMarks): Progress {
  // Sorted, so that all markers see the same comment first.
  const sources = [...others, own].sort((a, b) => (a.path < b.path ? -1 : 1));
  const combined = combineMarks(sources, { ...marked, names: new Map() });
  const assigned = new Set(
    others
      .filter(({ marker }) => marker.toLowerCase() === own.marker.toLowerCase())
      .flatMap(({ students }) => students.flatMap(({ id, line }) => (line === undefined ? [] : id))),
  );
  const keys = marked.works.flatMap(({ key, criteria }) => (criteria.length > 0 ? key : [])).sort();
  const numbers = new Map(keys.map((key, at) => [key, at + 1]));
  const works = marked.works.flatMap((work, at) => {
    const [marks, number] = [combined.works[at], numbers.get(work.key)];
    if (!marks || !number) return [];
    return { ...marks, work, number, state: stateOf(work, marks), mine: work.ids.some((id) => assigned.has(id)) };
  });
  return {
    works: works.sort((a, b) => Number(b.mine) - Number(a.mine)),
    reusable: combined.reusable,
    problems: [...new Set([...problems, ...combined.errors, ...combined.warnings])],
  };
}

/** The order for hidden names. The order of the class would tell who is who. */
export function inHiddenOrder(works: readonly MarkedWork[]): MarkedWork[] {
  return works.toSorted((a, b) => Number(b.mine) - Number(a.mine) || a.number - b.number);
}

/** The nearest other work that is not done, searching around the end. The marker's own come before all others. */
export function nextToMark(
  works: readonly MarkedWork[],
  key: string | undefined,
  step: 1 | -1,
): MarkedWork | undefined {
  const ordered = step === 1 ? works : works.toReversed();
  const at = ordered.findIndex(({ work }) => work.key === key);
  const open = [...ordered.slice(at + 1), ...ordered.slice(0, Math.max(0, at))].filter(
    ({ state }) => state !== 'marked',
  );
  return open.find(({ mine }) => mine) ?? open[0];
}

export function countMarked(works: readonly MarkedWork[]): number {
  return works.filter(({ state }) => state === 'marked').length;
}

export function isDisputed(marks: readonly { readonly mark: number }[]): boolean {
  return marks.some(({ mark }) => mark !== marks[0]?.mark);
}

function stateOf({ criteria }: WorkToMark, { marks, outdated }: WorkMarks): WorkState {
  if ([...marks.values()].some(isDisputed)) return 'disputed';
  if (outdated) return 'outdated';
  return criteria.every((id) => marks.has(id)) ? 'marked' : 'unmarked';
}
