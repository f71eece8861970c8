import { basename, resolve } from 'node:path';
import { field, isWritten, quote, type Stated } from '../../core/format/stated.js';
import { suggest } from '../../core/text/suggest.js';
import { readTime, type TypedTime } from '../../lms/time.js';
import { defaultName, SUITE_FILE } from '../../suite/file-names.js';
import { bundledNames, findBundled } from '../../suite/find.js';
import { DISK, findPath, shownPath } from '../../suite/tree.js';
import type { Assignment } from '../model.js';
import type { AssignmentFields, CourseFields } from './schema.js';

/** An id is a part of addresses, and the name of a folder. */
const ID = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,59}$/u;

/** Problems are reported at their places in the file. */
export function readAssignments(file: Stated<CourseFields>, zone: string): Assignment[] {
  const ids = new Set<string>();
  return (file.value.assignments ?? []).flatMap((value, at) => {
    const stated = { ...file, value, place: file.place.at('assignments', at) };
    const { suite, title, grace, penalty, attempts, counts = 'last', weight = 1 } = value;
    if (suite === undefined) return [];
    const id = value.id ?? defaultId(resolve(file.folder, suite));
    const idPlace = stated.place.at(value.id ? 'id' : 'suite');
    if (!ID.test(id))
      idPlace.report(`${quote(id)} cannot be an assignment's id`, 'give an "id" of letters, digits, "." and "-"');
    else if (ids.has(id.toLowerCase()))
      idPlace.report(`two assignments have the id ${quote(id)}`, 'give one of them another "id"');
    ids.add(id.toLowerCase());
    return {
      id,
      title,
      suitePath: suitePathOf(stated),
      ...readTimes(stated, zone),
      grace,
      penalty,
      attempts,
      counts,
      weight,
    };
  });
}

function defaultId(path: string): string {
  const name = basename(path);
  return SUITE_FILE.test(name) ? defaultName(path) : name.replace(/\.(ya?ml|zip|kpp)$/i, '').normalize('NFC');
}

function suitePathOf({ value: { suite }, place, folder }: Stated<AssignmentFields>): string {
  const wanted = resolve(folder, suite);
  const found = findPath(DISK, wanted) ?? findBundled(suite);
  if (found) return found;
  const nearby = findPath(DISK, wanted, suggest);
  const near = suggest(suite, bundledNames()) ?? (nearby && shownPath(nearby));
  const advice = near ? `did you mean ${near}?` : "a path starts at this file's folder";
  place.at('suite').report(`there is no suite at ${shownPath(wanted)}`, advice);
  return wanted;
}

function readTimes(stated: Stated<AssignmentFields>, zone: string): Pick<Assignment, 'opens' | 'deadline' | 'closes'> {
  const { value, place } = stated;
  const timeOf = (key: 'opens' | 'deadline' | 'closes'): TypedTime | undefined => {
    const text = field(stated, key);
    const time = text && readTime(text.value, zone);
    if (!time || !('message' in time)) return time;
    text.place.report(time.message, time.advice);
    return undefined;
  };
  const [opens, deadline, closes] = [timeOf('opens')?.start, timeOf('deadline')?.end, timeOf('closes')?.end];
  for (const key of ['grace', 'penalty', 'closes'] as const) {
    if (value[key] && !isWritten(stated, 'deadline'))
      place.at(key).reportKey('this needs a "deadline"', 'add a line such as "deadline: 2026-11-20 23:59"');
  }
  if (opens && deadline && deadline < opens) place.at('deadline').report('this is before "opens"');
  if (deadline && closes && closes < deadline) place.at('closes').report('this is before "deadline"');
  return { opens, deadline, closes };
}
