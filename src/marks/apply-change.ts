/**
 * Applies a change to a marker's file. The server does this to save it, and the page does it to show the change at once.
 * A change that the file already has returns the same file, so a page may send a change again when it got no reply.
 */
import type { Work } from '../store/marking.js';
import type { Change } from './change.js';
import type { MarkerFile, StudentMarks } from './model.js';

type Of<Kind extends Change['kind']> = Extract<Change, { kind: Kind }>;

export function applyChange(file: MarkerFile, change: Change, works: readonly Work[]): MarkerFile {
  if (change.kind === 'reusable') return withReusable(file, change);
  const ids = works.find((work) => work.ids.includes(change.student))?.ids ?? [change.student];
  // Members of a team have several entries if they were marked before aval knew that they are a team.
  const entries = file.students.filter(({ id }) => ids.includes(id));
  const [first = { id: change.student, marks: [], comments: [] }, ...others] = entries;
  const changed = changeEntries([first, ...others], change);
  if (!changed) return file;
  const students = file.students.map((entry) => changed[entries.indexOf(entry)] ?? entry);
  return { ...file, students: entries.length > 0 ? students : [...students, ...changed] };
}

/** Anything new goes into the first entry. Undefined when there is nothing to change. */
function changeEntries(
  entries: readonly StudentMarks[],
  change: Exclude<Change, Of<'reusable'>>,
): readonly StudentMarks[] | undefined {
  switch (change.kind) {
    case 'mark':
      return withMark(entries, change);
    case 'comment':
      return withComment(entries, change);
    case 'remove-comment':
      return isRemoved(entries, change.id) ? undefined : withoutComment(entries, change.id);
    case 'confirm':
      if (entries.some(({ confirmed }) => confirmed === change.files)) return undefined;
      return entries.map((entry, at) => (at === 0 ? { ...entry, confirmed: change.files } : entry));
  }
}

function withMark(
  entries: readonly StudentMarks[],
  { criterion, mark, outOf, files }: Of<'mark'>,
): StudentMarks[] | undefined {
  const old = entries.flatMap(({ marks }) => marks.filter((each) => each.criterion === criterion));
  const given = mark === null ? [] : [{ criterion, mark, outOf, files }];
  const isSame = old.every((each) => each.mark === mark && each.outOf === outOf && each.files === files);
  if (isSame && old.length === given.length) return undefined;
  return entries.map((entry, at) => ({
    ...entry,
    marks: [...entry.marks.filter((each) => !old.includes(each)), ...(at === 0 ? given : [])],
  }));
}

function withComment(
  entries: readonly StudentMarks[],
  { id, content, place, files, replaces }: Of<'comment'>,
): readonly StudentMarks[] | undefined {
  if (isRemoved(entries, id) || entries.some(({ comments }) => comments.some((each) => each.id === id)))
    return undefined;
  const added = entries.map((entry, at) => {
    if (at > 0) return entry;
    const replaced = entry.comments.findIndex((each) => each.id === replaces);
    const position = replaced < 0 ? entry.comments.length : replaced;
    return { ...entry, comments: entry.comments.toSpliced(position, 0, { id, ...content, place, files }) };
  });
  return replaces === undefined || isRemoved(added, replaces) ? added : withoutComment(added, replaces);
}

/** The id is recorded for the marker's own comments too, so that a change that is sent again cannot bring one back. */
function withoutComment(entries: readonly StudentMarks[], id: string): StudentMarks[] {
  return entries.map((entry, at) => ({
    ...entry,
    comments: entry.comments.filter((each) => each.id !== id),
    ...(at === 0 && { removed: [...(entry.removed ?? []), id] }),
  }));
}

function isRemoved(entries: readonly StudentMarks[], id: string): boolean {
  return entries.some(({ removed }) => removed?.includes(id));
}

function withReusable(file: MarkerFile, { id, revision, text, deduction }: Of<'reusable'>): MarkerFile {
  const old = file.reusable.find((each) => each.id === id);
  const isSame =
    old?.revision === revision &&
    old.text === text &&
    old.deduction?.criterion === deduction?.criterion &&
    old.deduction?.points === deduction?.points;
  if (isSame) return file;
  return { ...file, reusable: [...file.reusable.filter((each) => each !== old), { id, revision, text, deduction }] };
}
