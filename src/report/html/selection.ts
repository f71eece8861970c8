/** Which students the grid lists, and in what order. */
import { VERDICTS, type Verdict } from '../../core/model/verdict.js';
import { visible } from '../../core/text/visible.js';
import type { ClassData, Row } from './class-data.js';
import { SIGNS } from './signs.js';
import { searchWords } from './student-names.js';

/** `lost` is a test that lost credit only because of its group. */
export const VERDICT_FILTERS = ['failed', 'lost', ...VERDICTS] as const;
export const ORDER_COLUMNS = ['student', 'key', 'section', 'grade', 'passed'] as const;

export interface Filter {
  readonly search?: string;
  readonly section?: string;
  /** Applies to the test whose index is `test`. Without `test`, it applies to any test that is not dropped or credited. */
  readonly verdict?: (typeof VERDICT_FILTERS)[number];
  readonly test?: number;
  /** A group of students that was chosen in another section of the page. */
  readonly group?: Group;
}

export interface Group {
  readonly title: string;
  readonly ids: readonly string[];
}

export interface Order {
  readonly by: (typeof ORDER_COLUMNS)[number];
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

export function filterRows(rows: readonly Row[], tests: ClassData['tests'], filter: Filter): Row[] {
  const { search = '', section, verdict, test, group } = filter;
  const words = searchWords(search);
  const members = group && new Set(group.ids);
  const considered = test === undefined ? [...tests.keys()].filter((at) => !tests[at]?.policy) : [test];
  const hasVerdict = (row: Row): boolean => {
    if (verdict === 'lost') return row.lost.some((at) => test === undefined || at === test);
    if (verdict === 'failed') return considered.some((at) => (verdictAt(row, at) ?? 'accepted') !== 'accepted');
    return !verdict || considered.some((at) => verdictAt(row, at) === verdict);
  };
  const hasWord = ({ id, student }: Row, word: string): boolean =>
    searchWords(`${id} ${student.name ?? ''} ${student.key ?? ''}`).some((own) => own.includes(word));
  return rows.filter(
    (row) =>
      (members?.has(row.id) ?? true) &&
      (section === undefined || row.student.section === section) &&
      hasVerdict(row) &&
      words.every((word) => hasWord(row, word)),
  );
}

export function sortRows(rows: readonly Row[], { by, descending }: Order): Row[] {
  const byName = (a: Row, b: Row): number => collator.compare(a.name, b.name);
  const compare = {
    student: byName,
    key: (a: Row, b: Row): number => collator.compare(a.student.key ?? '', b.student.key ?? ''),
    section: (a: Row, b: Row): number => collator.compare(a.student.section ?? '', b.student.section ?? ''),
    grade: (a: Row, b: Row): number => (a.score ?? -1) - (b.score ?? -1),
    passed: (a: Row, b: Row): number => a.passed - b.passed,
  }[by];
  return rows.toSorted((a, b) => (descending ? compare(b, a) : compare(a, b)) || byName(a, b));
}

export function sectionsOf(rows: readonly Row[]): string[] {
  return [...new Set(rows.flatMap(({ student }) => student.section ?? []))].sort(collator.compare);
}

/** Undefined when nothing was run. */
export function verdictAt({ signs }: Row, test: number): Verdict | undefined {
  return VERDICT_OF.get(signs.charAt(test));
}

export function nameOf({ name }: Row): string {
  return visible(name);
}
