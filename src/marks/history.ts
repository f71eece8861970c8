/** What a grading keeps from earlier ones, to tell which files and which points a mark was given for. */
import type { Criterion } from '../core/kinds/rubric/model.js';
import type { Marking, Work } from '../store/marking.js';

export function withEarlierFiles(works: readonly Work[], previous: Marking | undefined): Work[] {
  const before = new Map(previous?.works.flatMap((work) => work.ids.map((id) => [id, work])));
  return works.map((work) => {
    const earlierFiles = work.ids
      .flatMap((id) => filesEverOf(before.get(id)))
      .filter((files, at, all) => files !== work.files && all.indexOf(files) === at);
    return earlierFiles.length > 0 ? { ...work, earlierFiles } : work;
  });
}

/** The hashes of all the files that a work has had, oldest first. */
export function filesEverOf(work: Work | undefined): string[] {
  return [...(work?.earlierFiles ?? []), ...(work?.files ? [work.files] : [])];
}

/** The ids of the criteria whose points have ever changed. */
export function rescaledCriteria(rubric: readonly Criterion[], previous: Marking | undefined): string[] {
  const changed = rubric.filter(({ id, points }) =>
    previous?.rubric.some((old) => old.id === id && old.points !== points),
  );
  return [...new Set([...(previous?.rescaled ?? []), ...changed.map(({ id }) => id)])];
}
