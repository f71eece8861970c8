/** The view of the class page, written as the part of its address after `#`. */
import type { ClassData } from './class-data.js';
import { type Filter, type Group, ORDER_COLUMNS, type Order, sectionsOf, VERDICT_FILTERS } from './selection.js';

export interface View {
  readonly filter: Filter;
  readonly order: Order;
  /** The student whose panel is open, and the id of the test that it shows. With `beside`, it shows two students' code. */
  readonly panel?: { readonly id: string; readonly test?: string; readonly beside?: string };
}

type Class = Pick<ClassData, 'at' | 'tests' | 'rows'>;

export function addressOf({ filter, order, panel }: View, data: Class): string {
  const { search, section, verdict, test, group } = filter;
  const fields = {
    search: search || undefined,
    section,
    verdict,
    test: test === undefined ? undefined : data.tests[test]?.id,
    ...(group && { group: group.title, members: membersOf(group, data), graded: data.at }),
    sort: order.by === 'student' ? undefined : order.by,
    order: order.descending ? 'descending' : undefined,
    student: panel?.id,
    evidence: panel?.test,
    beside: panel?.beside,
  };
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) parameters.set(name, value);
  return `#${parameters}`;
}

/** Ignores each part that is damaged, or that names something which this class does not have. */
export function viewAt(address: string, data: Class): View {
  const parameters = new URLSearchParams(address.replace(/^#/, ''));
  const oneOf = <Value extends string>(name: string, values: readonly Value[]): Value | undefined =>
    values.find((value) => value === parameters.get(name));
  const testIds = data.tests.map(({ id }) => id);
  const test = oneOf('test', testIds);
  const [id, beside] = ['student', 'beside'].map(
    (name) => data.rows.find((row) => row.id === parameters.get(name))?.id,
  );
  return {
    filter: {
      search: parameters.get('search') ?? undefined,
      section: oneOf('section', sectionsOf(data.rows)),
      verdict: oneOf('verdict', VERDICT_FILTERS) ?? (test === undefined ? undefined : 'failed'),
      test: test === undefined ? undefined : testIds.indexOf(test),
      group: groupAt(parameters, data),
    },
    order: { by: oneOf('sort', ORDER_COLUMNS) ?? 'student', descending: parameters.get('order') === 'descending' },
    panel: id === undefined ? undefined : { id, test: oneOf('evidence', testIds), beside },
  };
}

/** One bit for each student of the class, in hexadecimal. A first bit of 1 keeps the length of the list. */
function membersOf({ ids }: Group, { rows }: Class): string {
  const members = new Set(ids);
  return BigInt(`0b1${rows.map(({ id }) => Number(members.has(id))).join('')}`).toString(16);
}

/** A group of another grading is ignored, because a title such as "Zeros" may no longer be true of its members. */
function groupAt(parameters: URLSearchParams, { rows, at }: Class): Group | undefined {
  const [title, members] = [parameters.get('group'), parameters.get('members') ?? ''];
  if (!title || parameters.get('graded') !== at || !/^[0-9a-f]+$/.test(members)) return undefined;
  const bits = BigInt(`0x${members}`).toString(2).slice(1);
  if (bits.length !== rows.length) return undefined;
  return { title, ids: rows.filter((_, row) => bits[row] === '1').map(({ id }) => id) };
}
