/** Puts the students who share a mistake into groups, and names each group. */

import { count } from '../core/messages/catalogue.js';
import { once } from '../core/once.js';
import { compareNaturally } from '../core/text/natural-order.js';
import { fingerprint } from '../node/files/fingerprint.js';
import type { Lookalike } from '../store/grading.js';
import { type Behaviour, countPrograms, SMALLEST_GROUP } from './groups.js';
import type { Example, Mistake } from './insights.js';
import { findPatterns } from './patterns.js';
import { type Symptom, UNKNOWN } from './symptoms.js';

interface Group {
  readonly title: string;
  readonly members: readonly Behaviour[];
  readonly differing: readonly string[];
  /** The member that shows the mistake most clearly, and the positions of the tests on which it does. */
  readonly example: { readonly id: string; readonly tests: readonly number[] };
  /** The members that the group was made from. A wrong solution that behaves like one of them has its mistake. */
  readonly typical: readonly Behaviour[];
}

/** `exampleAmong` fetches a student's failure on one of the tests at these positions. */
export function sharedMistakes(
  behaviours: readonly Behaviour[],
  lookalikes: readonly Lookalike[],
  exampleAmong: (id: string, positions: readonly number[]) => Example | undefined,
): Mistake[] {
  const solutionsById = new Map(lookalikes.flatMap(({ ids, solutions }) => ids.map((id) => [id, solutions] as const)));
  return groupsOf(behaviours)
    .flatMap(({ title, members, differing, typical, example: { id, tests } }) => {
      const example = exampleAmong(id, tests);
      const solutions = [...new Set(idsOf(typical).flatMap((each) => solutionsById.get(each) ?? []))];
      const ids = idsOf(members).sort(compareNaturally);
      return example ? { symptom: title, solutions, ids, differing, example } : [];
    })
    .sort((a, b) => b.ids.length - a.ids.length);
}

/** The behaviours to compare with the suite's wrong solutions, in order to name their groups. */
export function worthComparing(behaviours: readonly Behaviour[]): Behaviour[] {
  return groupsOf(behaviours).flatMap(({ typical }) => typical);
}

function groupsOf(behaviours: readonly Behaviour[]): Group[] {
  return [...groupsByCause(behaviours), ...groupsByPattern(behaviours)].filter(
    ({ members }) => countPrograms(members) >= SMALLEST_GROUP,
  );
}

function groupsByCause(behaviours: readonly Behaviour[]): Group[] {
  const groups = new Map<string, Group & { members: Behaviour[]; typical: Behaviour[] }>();
  const othersIn = ({ symptoms }: Behaviour): number => symptoms.filter(isKnown).length;
  const shown = behaviours
    .toSorted((a, b) => othersIn(a) - othersIn(b))
    .flatMap((behaviour) => behaviour.causes.map((cause) => ({ behaviour, ...cause })));
  for (const { behaviour, key, title, tests } of shown.filter(({ isGuess }) => !isGuess)) {
    const example = { id: behaviour.ids[0] ?? '', tests };
    const group = once(groups, key, () => ({ title, members: [], typical: [], differing: [], example }));
    group.members.push(behaviour);
    const isMain = behaviour.causes[0]?.key === key && othersIn(behaviour) === 0;
    if (isMain && !behaviour.verdicts.has('compile-error')) group.typical.push(behaviour);
  }
  for (const { behaviour, key } of shown.filter(({ isGuess }) => isGuess)) groups.get(key)?.members.push(behaviour);
  return [...groups.values()];
}

function groupsByPattern(behaviours: readonly Behaviour[]): Group[] {
  const alike = new Map<string, Behaviour[]>();
  for (const behaviour of behaviours) once(alike, fingerprint(behaviour.symptoms), () => []).push(behaviour);
  const profiles = [...alike.values()].map((each) => ({
    behaviours: each.sort((a, b) => a.causes.length - b.causes.length),
    symptoms: each[0]?.symptoms ?? [],
    programs: countPrograms(each),
  }));
  return findPatterns(profiles).map(({ source, tests, clearTests, members }) => {
    const shown = tests.flatMap((at) => source.symptoms[at] ?? []);
    // A solution's signature leaves out its code, so it cannot confirm a crash that only the code tells apart.
    const isComparable = !shown.some(({ byPlace }) => byPlace);
    return {
      title: titleOf(shown),
      members: members.flatMap((member) => member.behaviours),
      example: { id: source.behaviours[0]?.ids[0] ?? '', tests: clearTests.length > 0 ? clearTests : tests },
      differing: idsOf(members.flatMap((member) => (member === source ? [] : member.behaviours))),
      typical: isComparable ? source.behaviours.filter(({ causes }) => causes.length === 0) : [],
    };
  });
}

function titleOf(symptoms: readonly Symptom[]): string {
  const tests = new Map<string | undefined, number>();
  for (const { crash } of symptoms) tests.set(crash, (tests.get(crash) ?? 0) + 1);
  if (symptoms.every(({ byPlace }) => byPlace)) return `${[...tests.keys()][0]}, at similar lines of code`;
  return [...tests]
    .sort(([, a], [, b]) => b - a)
    .slice(0, 2)
    .map(([crash, size]) => `${crash ?? 'The same wrong output'} on ${count(size, 'test')}`)
    .join('. ');
}

function isKnown(symptom: Symptom | undefined): boolean {
  return symptom !== undefined && symptom.keys[0] !== UNKNOWN;
}

function idsOf(behaviours: readonly Behaviour[]): string[] {
  return behaviours.flatMap(({ ids }) => ids);
}
