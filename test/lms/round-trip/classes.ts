/** Generated classes that make it hard to tell who handed in what. */
import fc from 'fast-check';

export interface Student {
  /** From the same small range as the ids of groups and the numbers in names. */
  readonly id: number;
  readonly first: string;
  readonly last: string;
  readonly group?: Group;
  /** The work of the student, or of the group. Absent if nothing was handed in. */
  readonly work?: Work;
}

export interface Group {
  readonly id: number;
  readonly name: string;
}

export interface Work {
  /** It differs for each piece of work in a class. */
  readonly score: number;
  readonly fileName: string;
  readonly source: string;
  readonly late: boolean;
}

export interface Class {
  readonly hasTeams: boolean;
  readonly students: readonly Student[];
}

const MAX_STUDENTS = 7;

/** Each test is one binary digit of the score. */
export const SUITE = `entry: lab.py
points: 7
tests:
${[1, 2, 4].map((bit) => `  - { input: "${bit}", output: "${bit}", weight: ${bit} }`).join('\n')}
`;

const FIRST_NAMES = ['Student', 'Aluna Três', "D'Exemplo", 'Red', '学生'];
const LAST_NAMES = ['Example', 'Exemplo-Ção', 'O_Test', '2', '<b>&'];
const GROUP_NAMES = [
  ...['Red', 'red', 'Red 1', 'Red_1', 'Red_2', 'Red_1_2', '3', '1_2', 'Red?', 'Default group', 'Student Example'],
  ...["Newton's", 'Newtons', 'R&D', 'RD', 'A & B', 'A/B', 'A: B', 'Equipe Três', 'Equipe Tres', '"Q", 4', '组'],
];
const FILE_NAMES = ['lab.py', '2_lab.py', '3_4_lab.py', 'lab_1_2_x.py', 'solução.py'];

const ids = fc.uniqueArray(fc.integer({ min: 1, max: 9 }), { minLength: MAX_STUDENTS, maxLength: MAX_STUDENTS });
const handIn = fc.option(fc.record({ fileName: fc.constantFrom(...FILE_NAMES), late: fc.boolean() }), {
  nil: undefined,
});
const person = fc.record({
  first: fc.constantFrom(...FIRST_NAMES),
  last: fc.constantFrom(...LAST_NAMES),
  choice: fc.nat(),
  handIn,
});
/** Names that are near each other in the list are alike. */
const groups = fc
  .tuple(fc.noBias(fc.nat()), fc.array(fc.record({ step: fc.nat(4), handIn }), { minLength: 1, maxLength: 4 }))
  .map(([start, plans]) =>
    plans.map(({ step, handIn }) => ({ name: GROUP_NAMES[(start + step) % GROUP_NAMES.length] ?? '', handIn })),
  );

export const classes: fc.Arbitrary<Class> = fc
  .record({
    hasTeams: fc.noBias(fc.constantFrom(false, true, true)),
    people: fc.array(person, { minLength: 2, maxLength: MAX_STUDENTS }),
    groups,
    studentIds: ids,
    groupIds: ids,
    ungrouped: handIn,
  })
  .map(({ hasTeams, people, groups, studentIds, groupIds, ungrouped }) => {
    const teams = [
      ...groups.map(({ name, handIn }, at) => ({
        group: { id: groupIds[at] ?? 0, name },
        work: workOf(at + 1, handIn),
      })),
      { group: undefined, work: workOf(groups.length + 1, ungrouped) },
    ];
    const students = people.map(({ first, last, choice, handIn }, at) => {
      const { group, work } = teams[choice % teams.length] ?? {};
      return { id: studentIds[at] ?? 0, first, last, group, work: hasTeams ? work : workOf(at + 1, handIn) };
    });
    return { hasTeams, students };
  })
  .filter(({ students }) => students.some(({ work }) => work));

function workOf(score: number, handIn: Pick<Work, 'fileName' | 'late'> | undefined): Work | undefined {
  return handIn && { ...handIn, score, source: `print(int(input()) & ${score})  # work${score}\n` };
}

/** The scores of the pieces of work whose source a page shows. */
export function worksOn(page: string): number[] {
  return [...page.matchAll(/work(\d)/g)].map(([, score]) => Number(score));
}
