/**
 * Joins the marks of all markers. The marks of a team's members are joined too. For each criterion, a mark for
 * newer files replaces those for earlier files. Marks that are left and differ are a disagreement.
 */
import type { Decisions, MarkerComment } from '../core/model/results.js';
import { once } from '../core/once.js';
import { addPoints } from '../core/score/points.js';
import { listed } from '../core/text/listed.js';
import type { Work } from '../store/marking.js';
import { filesEverOf } from './history.js';
import type { Comment, Mark, MarkedClass, MarkSource, ReusableComment, StudentMarks } from './model.js';

/** Who gave something. `origin` is the path of their file, with the line for a sheet. */
export interface Author {
  readonly marker: string;
  readonly origin: string;
}

export interface WorkMarks {
  readonly work: Work;
  /** By criterion: the marks that count. They are equal, unless there is a disagreement. */
  readonly marks: ReadonlyMap<string, readonly (Mark & Author)[]>;
  /** A reusable comment has its current text and deduction filled in. */
  readonly comments: readonly (Comment & MarkerComment & Author)[];
  /** A mark or a deduction is for other files, and no marker has confirmed it for the current ones. */
  readonly outdated: boolean;
}

export interface CombinedMarks {
  /** In the order of the class's works. */
  readonly works: readonly WorkMarks[];
  /** The newest revision of each reusable comment, by its id. */
  readonly reusable: ReadonlyMap<string, ReusableComment & Author>;
  /** No grade may be given while there is one of these. */
  readonly errors: readonly string[];
  readonly warnings: readonly string[];
}

type Entry = StudentMarks & Author & { readonly inSheet: boolean };

export function combineMarks(sources: readonly MarkSource[], { rubric, works }: MarkedClass): CombinedMarks {
  const errors: string[] = [];
  const idsByWarning = new Map<string, Set<string>>();
  const ignore = (what: string, id: string): void => void once(idsByWarning, what, () => new Set()).add(id);
  const criteria = new Map(rubric.map((criterion) => [criterion.id, criterion]));
  const reusable = newestRevisions(sources, errors);
  const workOf = new Map(works.flatMap((work) => work.ids.map((id) => [id, work])));
  const entriesOf = new Map<Work, Entry[]>();
  for (const { path, marker, students } of sources) {
    for (const { line, ...given } of students) {
      const work = workOf.get(given.id);
      const isOwn = ({ files }: Mark | Comment): boolean => !work || !isOfAnotherTeam(files, work, works);
      const entry = { ...given, marks: given.marks.filter(isOwn), comments: given.comments.filter(isOwn) };
      if (![...given.marks, ...given.comments].every(isOwn))
        ignore(`${path}: some marks or comments do not count, because they are for another team's files`, entry.id);
      const marks = entry.marks.filter(({ criterion, mark, outOf }) => {
        const points = criteria.get(criterion)?.points;
        if (points === undefined)
          ignore(`${path}: "${criterion}" is not in the rubric. Its marks do not count`, entry.id);
        else if (points !== outOf)
          ignore(
            `${path}: "${criterion}" was marked out of ${outOf}, and is now out of ${points}. Mark it again`,
            entry.id,
          );
        else if (mark > outOf) errors.push(`${path}: the mark of ${entry.id} for "${criterion}" is above ${outOf}`);
        return points === outOf;
      });
      if (!work?.files && marks.length > 0) {
        const why = work ? 'there is no work to grade' : 'this class has no such student';
        ignore(`${path}: some marks do not count, because ${why}`, entry.id);
      }
      const origin = line === undefined ? path : `${path}:${line}`;
      if (work) once(entriesOf, work, () => []).push({ ...entry, marks, marker, origin, inSheet: line !== undefined });
    }
  }
  const combined = works.map((work) => marksOfWork(work, entriesOf.get(work) ?? [], reusable, errors));
  for (const { work, comments } of combined) {
    for (const { deduction, origin } of comments) {
      if (deduction && !criteria.has(deduction.criterion))
        errors.push(
          `${origin}: a comment for ${listed(work.ids)} deducts from "${deduction.criterion}", which is not in the rubric. Edit that comment with "aval mark"`,
        );
    }
  }
  const warnings = [...idsByWarning].map(([what, ids]) => `${what}: ${listed([...ids])}`);
  return { works: combined, reusable, errors, warnings };
}

/**
 * A team's marks are stored under one member's id. If that student changes team, they must not reach the new team: a
 * comment quotes a line of the old team's code.
 */
function isOfAnotherTeam(files: string, work: Work, works: readonly Work[]): boolean {
  if (work.ids.length === 1 || files === work.files) return false;
  return works.some((other) => other !== work && filesEverOf(other).includes(files));
}

/** What the marks of one work mean for its grade. */
export function decisionsFrom({ marks, comments, outdated }: WorkMarks): Decisions {
  const deducted = new Map<string, number>();
  for (const { deduction } of comments) {
    if (deduction && !deduction.repeated)
      deducted.set(deduction.criterion, addPoints(deducted.get(deduction.criterion) ?? 0, deduction.points));
  }
  return {
    marks: new Map(
      [...marks].flatMap(([id, [first]]) =>
        first ? [[id, { mark: first.mark, deducted: deducted.get(id) ?? 0 }]] : [],
      ),
    ),
    markerComments: comments.map(({ text, place, deduction }) => ({
      text,
      ...(place && { place }),
      ...(deduction && { deduction }),
    })),
    outdatedMarks: outdated,
  };
}

function marksOfWork(
  work: Work,
  entries: readonly Entry[],
  reusable: CombinedMarks['reusable'],
  errors: string[],
): WorkMarks {
  if (!work.files) return { work, marks: new Map(), comments: [], outdated: false };
  const isCurrent = ({ files }: { readonly files: string }): boolean => files === work.files;
  const marks = new Map<string, (Mark & Author)[]>();
  for (const { marks: own, marker, origin } of entries)
    for (const mark of own) once(marks, mark.criterion, () => []).push({ ...mark, marker, origin });
  for (const [criterion, all] of marks) {
    const counted = forNewestFiles(all, work);
    marks.set(criterion, counted);
    const [first] = counted;
    const other = counted.find(({ mark }) => mark !== first?.mark);
    if (first && other) {
      const say = ({ marker, mark, origin }: Mark & Author): string => `${marker} gives ${mark} (${origin})`;
      errors.push(
        `two marks for "${criterion}" of ${listed(work.ids)}: ${say(first)}, and ${say(other)}. Change or remove one`,
      );
    }
  }
  const comments = commentsIn(entries, reusable, isCurrent, errors);
  const counted = [...[...marks.values()].flat(), ...comments.filter(({ deduction }) => deduction)];
  const outdated = !counted.every(isCurrent) && !entries.some(({ confirmed }) => confirmed === work.files);
  return { work, marks, comments, outdated };
}

/** With no mark for the current files, and one for files that no grading has had, it is not known which are newest. */
function forNewestFiles<Given extends Mark>(marks: Given[], work: Work): Given[] {
  const known = filesEverOf(work);
  const newest = known.findLast((files) => marks.some((mark) => mark.files === files));
  const isSure = newest === work.files || marks.every(({ files }) => known.includes(files));
  return isSure ? marks.filter(({ files }) => files === newest) : marks;
}

function commentsIn(
  entries: readonly Entry[],
  reusable: CombinedMarks['reusable'],
  isCurrent: (comment: Comment) => boolean,
  errors: string[],
): WorkMarks['comments'] {
  const removed = new Set(entries.flatMap((entry) => entry.removed ?? []));
  const all = entries
    .flatMap(({ comments, marker, origin }) => comments.map((comment) => ({ ...comment, marker, origin })))
    .filter(({ id }) => !removed.has(id));
  // A sheet cannot delete a comment, so its comment replaces the general ones on earlier files.
  const isSummary = (comment: Comment): boolean => !comment.place && comment.reusable === undefined;
  const hasNewSummary = entries.some(
    ({ inSheet, comments }) => inSheet && comments.some((each) => isCurrent(each) && !removed.has(each.id)),
  );
  const shown = new Set<string>();
  const charged = new Set<ReusableComment>();
  return all.flatMap((comment) => {
    const content = JSON.stringify([comment.reusable, comment.text, comment.place]);
    if (shown.has(content) || (hasNewSummary && isSummary(comment) && !isCurrent(comment))) return [];
    shown.add(content);
    if (comment.reusable === undefined) return { ...comment, text: comment.text ?? '' };
    const shared = reusable.get(comment.reusable);
    if (!shared) {
      errors.push(`${comment.origin}: it uses a comment from another marker's file. Give all the markers' files`);
      return [];
    }
    const deduction = shared.deduction && { ...shared.deduction, ...(charged.has(shared) && { repeated: true }) };
    charged.add(shared);
    return { ...comment, text: shared.text, deduction };
  });
}

function newestRevisions(sources: readonly MarkSource[], errors: string[]): CombinedMarks['reusable'] {
  const all = sources.flatMap(({ reusable, marker, path }) =>
    reusable.map((each) => ({ ...each, marker, origin: path })),
  );
  const newest = new Map<string, ReusableComment & Author>();
  for (const each of all) if (each.revision > (newest.get(each.id)?.revision ?? 0)) newest.set(each.id, each);
  const contentOf = ({ text, deduction }: ReusableComment): string =>
    JSON.stringify([text, deduction?.criterion, deduction?.points]);
  for (const each of all) {
    const rival = newest.get(each.id);
    if (rival?.revision !== each.revision || contentOf(rival) === contentOf(each)) continue;
    errors.push(
      `${rival.marker} (${rival.origin}) and ${each.marker} (${each.origin}) changed the comment "${rival.text}" in different ways. Edit it once more with "aval mark"`,
    );
  }
  return newest;
}
