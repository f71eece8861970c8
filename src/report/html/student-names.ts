import type { SubmissionScore } from '../../core/model/results.js';

type Named = Pick<SubmissionScore, 'id' | 'student'>;

/** Gives each student a name to show. Names that look alike get the student's id and key. */
export function studentNamer(students: readonly Named[]): (student: Named) => string {
  const lookOf = ({ id, student }: Named): string => searchWords(student?.name || id).join(' ');
  const uses = new Map<string, number>();
  for (const look of students.map(lookOf)) uses.set(look, (uses.get(look) ?? 0) + 1);
  return ({ id, student }) => {
    if (!student?.name) return id;
    if (uses.get(lookOf({ id, student })) === 1) return student.name;
    return `${student.name} (${[...new Set([id, student.key || id])].join(' · ')})`;
  };
}

/** The words of a text, without accents or case, so that a search for "joao" finds "João". */
export function searchWords(text: string): string[] {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().split(/\s+/).filter(Boolean);
}
