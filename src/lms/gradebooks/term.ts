import { count } from '../../core/messages/catalogue.js';
import { InputError } from '../../core/messages/errors.js';
import { statusNames } from '../../core/messages/verdicts.js';
import type { Results, Student, SubmissionResult } from '../../core/model/results.js';
import { once } from '../../core/once.js';
import { compareText } from '../../core/text/natural-order.js';
import { normalizeId } from '../match-rows.js';
import { rescale } from './fill.js';
import type { ExportSummary, Skipped } from './summary.js';

/** One assignment of a term. */
export interface TermEntry {
  /** Its output folder. */
  readonly report: string;
  readonly weight: number;
  readonly results: Results;
}

export interface TermGradebook extends ExportSummary {
  /** The header, and then one row for each student. */
  readonly rows: (string | number | undefined)[][];
}

interface Person {
  student: Student;
  readonly results: Map<TermEntry, SubmissionResult>;
}

/**
 * A student's total is the weighted mean of their grades, as a percentage. Excused work is left out of the mean.
 * Missing work counts as zero, with a note. If some work has no grade yet, the total is empty.
 */
export function termGradebook(entries: readonly TermEntry[]): TermGradebook {
  const isNameShared = new Set(entries.map(({ results }) => results.suite.name)).size < entries.length;
  const labelOf = (entry: TermEntry): string => (isNameShared ? entry.report : entry.results.suite.name);
  const skipped: Skipped[] = [];
  let withZeros = 0;
  const rows = [...peopleOf(entries)].map(([key, { student, results }]) => {
    const stateOf = (entry: TermEntry): number | SubmissionResult['status'] => {
      const { score = null, status = 'missing' } = results.get(entry) ?? {};
      return status === 'excused' ? status : (score ?? status);
    };
    const counted = entries.filter((entry) => entry.weight > 0 && stateOf(entry) !== 'excused');
    const missing = counted.filter((entry) => stateOf(entry) === 'missing').map(labelOf);
    const open = counted.filter((entry) => typeof stateOf(entry) !== 'number' && stateOf(entry) !== 'missing');
    const cells = entries.map(stateOf).map((state) => (typeof state === 'number' ? state : statusNames.en[state]));
    const start = [key, student.name, student.section, ...cells];
    if (open.length > 0 || counted.length === 0) {
      const reason = open.length > 0 ? `no grade yet for ${open.map(labelOf).join(', ')}` : 'excused from everything';
      skipped.push({ id: key, name: student.name, reason });
      return [...start, undefined, reason];
    }
    const shareOf = (entry: TermEntry): number => (results.get(entry)?.score ?? 0) / (pointsOf(entry) || 1);
    const earned = counted.reduce((sum, entry) => sum + entry.weight * shareOf(entry), 0);
    const weights = counted.reduce((sum, entry) => sum + entry.weight, 0);
    withZeros += Number(missing.length > 0);
    const note = missing.length > 0 ? `counted as 0: ${missing.join(', ')}` : '';
    return [...start, rescale(earned / weights, 1, 100), note];
  });
  const titles = entries.map((entry) => `${labelOf(entry)} (out of ${pointsOf(entry)}, weight ${entry.weight})`);
  return {
    rows: [['key', 'name', 'section', ...titles, 'total_percent', 'note'], ...rows],
    written: rows.length - skipped.length,
    notes: withZeros > 0 ? [`Missing work counts as 0 for ${count(withZeros, 'student')}: see the column "note".`] : [],
    skipped,
    unmatchedRows: [],
  };
}

/**
 * The students, sorted by key. A student who has no key in one report gets the key that the same id has in another
 * report. If there is none, the id is used as the key.
 */
function peopleOf(entries: readonly TermEntry[]): Map<string, Person> {
  const all = entries.flatMap(({ results }) => results.submissions);
  const keys = new Map(all.flatMap(({ id, student }) => (student?.key ? [[id, student.key]] : [])));
  const keyOf = ({ id, student }: SubmissionResult): string => student?.key ?? keys.get(id) ?? id;
  // One roster may have lost a key's leading zero, so similar keys are merged, unless both occur in one report.
  const fullKeys = new Map<string, string>();
  for (const key of all.map(keyOf).sort((a, b) => a.length - b.length)) fullKeys.set(normalizeId(key), key);
  for (const { results } of entries) {
    const seen = new Set<string>();
    for (const key of results.submissions.map(keyOf).map(normalizeId))
      if (seen.size === seen.add(key).size) fullKeys.delete(key);
  }
  const people = new Map<string, Person>();
  for (const entry of entries) {
    for (const result of entry.results.submissions) {
      const key = fullKeys.get(normalizeId(keyOf(result))) ?? keyOf(result);
      const person = once(people, key, () => ({ student: {}, results: new Map() }));
      const duplicate = person.results.get(entry);
      if (duplicate) {
        throw new InputError(
          `${entry.report}: ${duplicate.id} and ${result.id} both have the key ${key}. Correct the roster, and grade again`,
        );
      }
      person.student = { ...person.student, ...result.student };
      person.results.set(entry, result);
    }
  }
  const shared = [...people.values()].filter(({ results }) => results.size > 1);
  const apart = entries.find((entry) => !shared.some(({ results }) => results.has(entry)));
  if (apart && entries.length > 1) {
    throw new InputError(
      `${apart.report}: none of its students is in another report. Moodle's ids change with each assignment: grade each with --roster, which gives students a lasting key`,
    );
  }
  return new Map([...people].sort(([a], [b]) => compareText(a, b)));
}

function pointsOf({ results }: TermEntry): number {
  return results.submissions[0]?.maxScore ?? 0;
}
