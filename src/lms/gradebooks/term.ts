import { count } from '../../core/messages/catalogue.js';
import { InputError } from '../../core/messages/errors.js';
import { statusNames } from '../../core/messages/verdicts.js';
import type { Results, Student, SubmissionResult } from '../../core/model/results.js';
import { compareText } from '../../core/text/natural-order.js';
import { loosely } from '../match-rows.js';
import type { Account, Skipped } from './account.js';
import { rescale } from './fill.js';

/** One assignment of a term. */
export interface TermEntry {
  /** Its output folder. */
  readonly report: string;
  readonly weight: number;
  readonly results: Results;
}

export interface TermGradebook extends Account {
  /** The header, then a row a student. */
  readonly rows: (string | number | undefined)[][];
}

interface Person {
  student: Student;
  readonly results: Map<TermEntry, SubmissionResult>;
}

/**
 * A student's total is the weighted mean of their grades, as a percentage. Excused work leaves the mean, missing work
 * counts as zero and says so, and work that still has no grade leaves the total empty.
 */
export function termGradebook(parts: readonly TermEntry[]): TermGradebook {
  const isNameShared = new Set(parts.map(({ results }) => results.suite.name)).size < parts.length;
  const labelOf = (part: TermEntry): string => (isNameShared ? part.report : part.results.suite.name);
  const skipped: Skipped[] = [];
  let withZeros = 0;
  const rows = [...peopleOf(parts)].map(([key, { student, results }]) => {
    const stateOf = (part: TermEntry): number | SubmissionResult['status'] => {
      const { score = null, status = 'missing' } = results.get(part) ?? {};
      return status === 'excused' ? status : (score ?? status);
    };
    const counted = parts.filter((part) => part.weight > 0 && stateOf(part) !== 'excused');
    const missing = counted.filter((part) => stateOf(part) === 'missing').map(labelOf);
    const open = counted.filter((part) => typeof stateOf(part) !== 'number' && stateOf(part) !== 'missing');
    const cells = parts.map(stateOf).map((state) => (typeof state === 'number' ? state : statusNames.en[state]));
    const start = [key, student.name, student.section, ...cells];
    if (open.length > 0 || counted.length === 0) {
      const reason = open.length > 0 ? `no grade yet for ${open.map(labelOf).join(', ')}` : 'excused from everything';
      skipped.push({ id: key, name: student.name, reason });
      return [...start, undefined, reason];
    }
    const shareOf = (part: TermEntry): number => (results.get(part)?.score ?? 0) / (pointsOf(part) || 1);
    const earned = counted.reduce((sum, part) => sum + part.weight * shareOf(part), 0);
    const weights = counted.reduce((sum, part) => sum + part.weight, 0);
    withZeros += Number(missing.length > 0);
    return [
      ...start,
      rescale(earned / weights, 1, 100),
      missing.length > 0 ? `counted as 0: ${missing.join(', ')}` : '',
    ];
  });
  const titles = parts.map((part) => `${labelOf(part)} (out of ${pointsOf(part)}, weight ${part.weight})`);
  return {
    rows: [['key', 'name', 'section', ...titles, 'total_percent', 'note'], ...rows],
    written: rows.length - skipped.length,
    notes: withZeros > 0 ? [`Missing work counts as 0 for ${count(withZeros, 'student')}: see the column "note".`] : [],
    skipped,
    unmatchedRows: [],
  };
}

/** By key, in order. A student with no key in one report has the key that their id has in another, or else their id. */
function peopleOf(parts: readonly TermEntry[]): Map<string, Person> {
  const all = parts.flatMap(({ results }) => results.submissions);
  const keys = new Map(all.flatMap(({ id, student }) => (student?.key ? [[id, student.key]] : [])));
  const keyOf = ({ id, student }: SubmissionResult): string => student?.key ?? keys.get(id) ?? id;
  // One roster may have lost a key's leading zero. Keys that one report tells apart stay apart.
  const spellings = new Map<string, string>();
  for (const key of all.map(keyOf).sort((a, b) => a.length - b.length)) spellings.set(loosely(key), key);
  for (const { results } of parts) {
    const seen = new Set<string>();
    for (const key of results.submissions.map(keyOf).map(loosely))
      if (seen.size === seen.add(key).size) spellings.delete(key);
  }
  const people = new Map<string, Person>();
  for (const part of parts) {
    for (const result of part.results.submissions) {
      const key = spellings.get(loosely(keyOf(result))) ?? keyOf(result);
      const person = people.get(key) ?? { student: {}, results: new Map() };
      const twin = person.results.get(part);
      if (twin) {
        throw new InputError(
          `${part.report}: ${twin.id} and ${result.id} both have the key ${key}. Correct the roster, and grade again`,
        );
      }
      person.student = { ...person.student, ...result.student };
      person.results.set(part, result);
      people.set(key, person);
    }
  }
  const shared = [...people.values()].filter(({ results }) => results.size > 1);
  const apart = parts.find((part) => !shared.some(({ results }) => results.has(part)));
  if (apart && parts.length > 1) {
    throw new InputError(
      `${apart.report}: none of its students is in another report. Moodle's ids change with each assignment: grade each with --roster, which gives students a lasting key`,
    );
  }
  return new Map([...people].sort(([a], [b]) => compareText(a, b)));
}

function pointsOf({ results }: TermEntry): number {
  return results.submissions[0]?.maxScore ?? 0;
}
