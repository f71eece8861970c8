/** Which students the grid lists, and in what order. */
import { VERDICTS, type Verdict } from '../../core/model/verdict.js';
import { visible } from '../../core/text/visible.js';
import type { ClassData, Row } from './class-data.js';
import { SIGNS } from './signs.js';

export interface Filter {
  readonly search?: string;
  readonly section?: string;
  /** Applies to the test whose index is `test`. Without `test`, it applies to any test. */
  readonly verdict?: Verdict | 'failed';
  readonly test?: number;
  /** A group of students that was chosen in another section of the page. */
  readonly group?: Group;
}

export interface Group {
  readonly title: string;
  readonly ids: readonly string[];
}

export interface Order {
  readonly by: 'student' | 'section' | 'grade' | 'passed';
  readonly descending: boolean;
}

/** The actions that every section of the page can use. */
export interface Actions {
  /** Opens a student's evidence at the given test. The default is the first test that failed. */
  inspect(id: string, test?: string): void;
  /** Sets the filter, and scrolls to the grid. */
  list(filter: Filter): void;
  rowOf(id: string): Row | undefined;
}

/** The props of each section of the class page. */
export interface ClassProps {
  readonly data: ClassData;
  readonly actions: Actions;
}

const VERDICT_OF = new Map(VERDICTS.map((verdict) => [SIGNS[verdict], verdict]));
const collator = new Intl.Collator(undefined, { numeric: true });

export function filterRows(rows: readonly Row[], { search = '', section, verdict, test, group }: Filter): Row[] {
  const words = normalize(search).split(/\s+/).filter(Boolean);
  const members = group && new Set(group.ids);
  const hasVerdict = ({ signs }: Row): boolean => {
    const considered = test === undefined ? signs : signs.charAt(test);
    return verdict === 'failed'
      ? considered.replaceAll(SIGNS.accepted, '') !== ''
      : !verdict || considered.includes(SIGNS[verdict]);
  };
  return rows.filter(
    (row) =>
      (members?.has(row.id) ?? true) &&
      (section === undefined || row.section === section) &&
      hasVerdict(row) &&
      words.every((word) => normalize(`${row.id} ${row.name ?? ''}`).includes(word)),
  );
}

export function sortRows(rows: readonly Row[], { by, descending }: Order): Row[] {
  const byName = (a: Row, b: Row): number => collator.compare(a.name ?? a.id, b.name ?? b.id);
  const compare = {
    student: byName,
    section: (a: Row, b: Row): number => collator.compare(a.section ?? '', b.section ?? ''),
    grade: (a: Row, b: Row): number => (a.score ?? -1) - (b.score ?? -1),
    passed: (a: Row, b: Row): number => a.passed - b.passed,
  }[by];
  return rows.toSorted((a, b) => (descending ? compare(b, a) : compare(a, b)) || byName(a, b));
}

export function sectionsOf(rows: readonly Row[]): string[] {
  return [...new Set(rows.flatMap(({ section }) => section ?? []))].sort(collator.compare);
}

/** Undefined when nothing was run. */
export function verdictAt({ signs }: Row, test: number): Verdict | undefined {
  return VERDICT_OF.get(signs.charAt(test));
}

export function nameOf({ name, id }: Row): string {
  return visible(name ?? id);
}

/** Removes accents and case, so that a search for "joao" finds "João". */
function normalize(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}
