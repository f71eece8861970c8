import { once } from '../../../core/once.js';
import type { ReusableComment } from '../../../marks/model.js';
import { searchWords } from '../student-names.js';
import type { Progress } from './progress.js';

export interface EarlierComment {
  readonly text: string;
  /** Absent for a plain comment, which is copied when it is used again. */
  readonly reusable?: ReusableComment;
  /** How many students have it. */
  readonly students: number;
}

/** All the comments of all markers. Reusable ones are first, and then those that most students have. */
export function earlierComments({ works, reusable }: Progress): EarlierComment[] {
  const shared = new Map([...reusable.keys()].map((id) => [id, new Set<string>()]));
  const plain = new Map<string, Set<string>>();
  for (const { work, comments } of works) {
    for (const comment of comments) {
      const students = once(comment.reusable ? shared : plain, comment.reusable ?? comment.text, () => new Set());
      for (const id of work.ids) students.add(id);
    }
  }
  const byUse = (a: EarlierComment, b: EarlierComment): number => b.students - a.students;
  return [
    ...[...reusable.values()]
      .map((each) => ({ text: each.text, reusable: each, students: shared.get(each.id)?.size ?? 0 }))
      .sort(byUse),
    ...[...plain].map(([text, { size }]) => ({ text, students: size })).sort(byUse),
  ];
}

/** Makes a search for the items that have every typed word, whatever its case and accents. */
export function searchIn<Item>(items: readonly Item[], textOf: (item: Item) => string): (typed: string) => Item[] {
  const texts = items.map((item) => searchWords(textOf(item)).join(' '));
  return (typed) => {
    const words = searchWords(typed);
    return items.filter((_, at) => words.every((word) => texts[at]?.includes(word)));
  };
}
