import { InputError } from '../../core/messages/errors.js';
import type { Results, Student, SubmissionScore } from '../../core/model/results.js';
import { once } from '../../core/once.js';
import { compareText } from '../../core/text/natural-order.js';
import { namesDiffer } from '../compare-names.js';
import { normalizeId } from '../match-rows.js';

export type TermResult = Pick<SubmissionScore, 'id' | 'student' | 'status' | 'score' | 'maxScore'>;

/** One assignment of a term. */
export interface TermEntry {
  /** Its output folder. */
  readonly report: string;
  readonly weight: number;
  readonly results: Pick<Results, 'suite'> & { readonly submissions: readonly TermResult[] };
}

export interface Person {
  student: Student;
  readonly results: Map<TermEntry, TermResult>;
}

/**
 * The students, sorted by key. A student who has no key in one report gets the key that the same id has in another
 * report. If there is none, the id is used as the key. Without `force`, the names that one key has must agree.
 */
export function peopleOf(entries: readonly TermEntry[], force?: boolean): Map<string, Person> {
  const all = entries.flatMap(({ results }) => results.submissions);
  const keys = new Map(all.flatMap(({ id, student }) => (student?.key ? [[id, student.key]] : [])));
  const keyOf = ({ id, student }: TermResult): string => student?.key ?? keys.get(id) ?? id;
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
      const [other, earlier] =
        [...person.results].find(([, { student }]) => namesDiffer(student?.name, result.student?.name)) ?? [];
      if (other && !force) {
        throw new InputError(
          `${key} is "${earlier?.student?.name}" in ${other.report}, but "${result.student?.name}" in ${entry.report}. Grade each with a --roster that has the same keys. If this is one person, add --force`,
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
