/**
 * A model of Canvas, from its `content_zipper.rb`, `gradebook_importer.rb` and `assignment.rb`. It shares no code with
 * aval.
 */
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import type { Class, Student } from './classes.js';

/** `firstFileId` can be as small as a user's id. */
export function canvasSite({ hasTeams, students }: Class, firstFileId: number) {
  const teamOf = (student: Student) =>
    students.filter((other) => other === student || (hasTeams && student.group && other.group === student.group));
  const sortable = ({ first, last }: Student) => `${last}, ${first}`;
  const fileIdOf = (student: Student) => firstFileId + students.indexOf(teamOf(student)[0] ?? student);
  const files = students.flatMap((student) => {
    const { id, group, work } = student;
    if (!work || teamOf(student).at(-1) !== student) return [];
    const teamName = group?.name ?? `${student.first} ${student.last}`;
    const name = (hasTeams ? teamName : sortable(student)).replace(/_(\d+)_/g, '$1').toLowerCase();
    const start = [name, ...(work.late ? ['LATE'] : []), id].join('_').replace(/[^\p{L}\p{M}\d_]/gu, '');
    return [[`${start}_${fileIdOf(student)}_${work.fileName}`, work.source]];
  });
  return {
    teamOf,
    download: Object.fromEntries(files),
    gradebook: stringify([
      ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', 'Essay (76)', 'Lab (77)', 'Current Score'],
      ['    Points Possible', '', '', '', '', '20.00', '7.00', '(read only)'],
      ...students.map((each) => [sortable(each), each.id, `k${each.id}`, `u${each.id}`, 'A', '12.00', '', '60']),
    ]),
    /** The list that Canvas exports for a set of groups. An individual assignment does not use those groups. */
    groupList: stringify([
      ['name', 'canvas_user_id', 'user_id', 'login_id', 'sections', 'group_name', 'canvas_group_id', 'group_id'],
      ...students.map((each) => {
        const { id, group } = each;
        return [sortable(each), id, `k${id}`, `u${id}`, 'A', group?.name, group?.id, ''];
      }),
    ]),
    /** `red_2_1_9001_lab.py` fits both user 1 of the group `Red_2` and user 2 of the group `Red`. */
    hasLookalike(student: Student): boolean {
      const labelOf = ({ group }: Student) => group?.name.toLowerCase().replace(/[^\p{L}\d_]/gu, '');
      const fits = (a: Student, b: Student) => a.work && b.group && labelOf(a) === `${labelOf(b)}_${b.id}`;
      const pairs = students.flatMap((a) => students.filter((b) => fits(a, b)).flatMap((b) => [a, b]));
      return hasTeams && pairs.some((each) => each.group === student.group);
    },
    /** The grades by user id. It throws if Canvas would refuse the file, or change another assignment. */
    importGrades(text: string): [number, number][] {
      const [header, ...rows]: string[][] = parse(text, { bom: true });
      if (header?.join() !== 'Student,ID,SIS User ID,SIS Login ID,Section,Lab (77)') throw new Error(`${header}`);
      return rows.flatMap(([name, id, , , , grade]) =>
        name?.includes('Points Possible') || !grade ? [] : [[Number(id), Number(grade)]],
      );
    },
    /** Who gets a file of a feedback zip. */
    recipients(path: string): Student[] {
      const [userId, fileId] = path.split('_').filter((piece) => /^\d+$/.test(piece));
      const user = students.find(({ id }) => id === Number(userId));
      return user?.work && fileIdOf(user) === Number(fileId) ? teamOf(user) : [];
    },
  };
}
