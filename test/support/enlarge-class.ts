import type { Grading } from '../../src/store/grading.js';

/** Makes a class of any size, in four sections, by repeating the results of a grading. No program is run. */
export function enlargeClass(grading: Grading, students: number): Grading {
  const { submissions } = grading.results;
  const recordOf = new Map(grading.records.map(({ id, name }) => [id, name]));
  const copies = Array.from({ length: students }, (_, at) => at).flatMap((at) => {
    const original = submissions[at % submissions.length];
    const number = String(at + 1).padStart(4, '0');
    const student = { name: `Student ${number}`, section: 'ABCD'.charAt(Math.floor((4 * at) / students)) };
    return original ? [{ result: { ...original, id: `10${number}`, student }, name: recordOf.get(original.id) }] : [];
  });
  return {
    ...grading,
    results: { ...grading.results, submissions: copies.map(({ result }) => result) },
    records: copies.flatMap(({ result, name }) => (name ? [{ id: result.id, name }] : [])),
    lookalikes: undefined,
  };
}
