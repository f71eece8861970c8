/** Finds the student whom each entry under `students` names, and merges the entries that name the same student. */
import type { DateTime } from 'luxon';
import { quote } from '../core/format/stated.js';
import type { Team } from '../core/model/results.js';
import { once } from '../core/once.js';
import { nameOf } from '../lms/name-of.js';
import type { FileChoice, Submission } from '../lms/submission.js';
import { agreed, type Placed, reportConflict } from './merge.js';
import type { StudentFields } from './schema.js';

export interface StudentPolicy extends Omit<StudentFields, 'submitted' | 'extension' | 'entry' | 'file'> {
  readonly use?: FileChoice;
  readonly submitted?: DateTime;
  readonly extension?: DateTime;
}

export interface StudentEntry extends Placed<StudentPolicy> {
  /** An id or a key, in NFC. */
  readonly name: string;
}

export type ClassMember = Pick<Submission, 'id' | 'student' | 'team'>;

/** The ways to name a student. The longer forms are for a student whose id is another student's key. */
export function namesOf(id: string, key: string | undefined): string[] {
  return [...new Set([id, `id ${id}`, ...(key ? [key, `key ${key}`] : [])])];
}

/** An entry with one of these names applies to every member. */
export function namesOfTeam(team: Team | undefined): string[] {
  return team ? [...new Set([team.id, team.name ?? team.id])].map((name) => `team ${name}`) : [];
}

/** Each student's policy, by id. Problems are reported at the entries' places. */
export function assignEntries(
  entries: readonly StudentEntry[],
  members: readonly ClassMember[],
): Map<string, StudentPolicy> {
  const byName = new Map<string, ClassMember[]>();
  for (const member of members) {
    const names = new Set([...namesOf(member.id, member.student?.key), ...namesOfTeam(member.team)]);
    for (const name of names) once(byName, name, () => []).push(member);
  }
  const byId = new Map<string, StudentEntry[]>();
  for (const entry of entries) {
    const { name, place } = entry;
    const named = byName.get(name) ?? [];
    const [member] = named;
    const isTeam = namesOfTeam(member?.team).includes(name);
    const other = named.find((each) => (isTeam ? each.team?.id !== member?.team?.id : each !== member));
    if (!member) place.reportKey(`no student has the id or key ${quote(name)}`, adviceOnName(name, members));
    else if (other && isTeam) {
      place.reportKey(`${quote(name)} is the id or name of two teams`, 'name the members one by one');
    } else if (other) {
      const message = `${quote(name)} is the id or key of two students, ${nameOf(member)} and ${nameOf(other)}`;
      place.reportKey(message, `write ${quote(`id ${member.id}`)} or ${quote(`id ${other.id}`)}`);
    } else for (const { id } of named) once(byId, id, () => []).push(entry);
  }
  return new Map([...byId].map(([id, own]) => [id, mergeEntries(id, own)]));
}

/** The keys that decide the grade, of which a student can have only one. */
export function overridesIn(fields: Pick<StudentFields, 'excused' | 'score' | 'adjust'>): string[] {
  return (['excused', 'score', 'adjust'] as const).filter((key) => fields[key] || fields[key] === 0);
}

function mergeEntries(id: string, entries: readonly StudentEntry[]): StudentPolicy {
  const merged = <Key extends keyof StudentPolicy>(key: Key): StudentPolicy[Key] | undefined =>
    agreed(
      `"${key}" of ${id}`,
      entries.map(({ value, place }) => ({ value: value[key], place: place.at(key) })),
    );
  const joined = (key: 'reason' | 'comment'): string | undefined =>
    [...new Set(entries.flatMap(({ value }) => value[key] ?? []))].join('\n') || undefined;
  const choices = entries.map(({ value: { use }, place }) => ({
    value: use,
    place: place.at(use && 'path' in use ? 'file' : 'entry'),
  }));
  checkOverrides(id, entries);
  return {
    submitted: merged('submitted'),
    extension: merged('extension'),
    excused: merged('excused'),
    score: merged('score'),
    adjust: merged('adjust'),
    use: agreed(`the program to grade for ${id}`, choices),
    reason: joined('reason'),
    comment: joined('comment'),
  };
}

function checkOverrides(id: string, entries: readonly StudentEntry[]): void {
  const [first, ...others] = entries.flatMap(({ value, place }) =>
    overridesIn(value).map((key) => ({ key, value, place: place.at(key) })),
  );
  if (!first) return;
  for (const { key, value, place } of others) {
    if (key !== first.key) reportConflict(`${id} has both "${first.key}" and "${key}"`, first.place, place);
    // Equal amounts for different reasons may be one adjustment, or two that should be added.
    else if (key === 'adjust' && value.adjust === first.value.adjust && value.reason !== first.value.reason) {
      reportConflict(`${id} has two adjustments`, first.place, place, 'write one "adjust", with the total');
    }
  }
}

/** Does not suggest a similar id, because an id that differs by one digit belongs to another student. */
function adviceOnName(name: string, members: readonly ClassMember[]): string {
  const normalize = (text?: string): string | undefined => text?.normalize('NFC').toLowerCase().replace(/^0+/, '');
  const isMeant = (text?: string): boolean => normalize(text) === normalize(name);
  const meant = members.flatMap(({ id, student: { key, name: fullName } = {} }) => {
    if (key && isMeant(key)) return [key];
    return isMeant(id) || isMeant(fullName) ? [id] : [];
  });
  const team = members.find(({ team }) => team && (isMeant(team.name) || isMeant(team.id)))?.team;
  if (team) meant.push(`team ${team.name ?? team.id}`);
  if (meant.length > 0) return `did you mean ${meant.map(quote).join(' or ')}?`;
  return 'use the id or key in grades.csv. Keys, and students who handed in nothing, come from --roster';
}
