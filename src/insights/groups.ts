/** Finds what a class's failures have in common. It reads one grade at a time, and keeps only a few hashes of each. */

import type { Grade, Results } from '../core/model/results.js';
import type { Verdict } from '../core/model/verdict.js';
import { once } from '../core/once.js';
import { compareNaturally } from '../core/text/natural-order.js';
import type { Lookalike } from '../store/grading.js';
import { exampleOf } from './example.js';
import type { Example, Mistake, SuspectTest } from './insights.js';
import { failsOnlyOnFormatting, outcomeKey, signatureOf, symptomsOf, wrongAnswerKey } from './symptoms.js';

/** A group of programs that behave in the same way on every test. */
export interface Behaviour {
  readonly signature: string;
  readonly ids: string[];
  /** The first test that they fail, with the key of its outcome. */
  readonly firstFailure: { readonly position: number; readonly key?: string };
  readonly verdicts: ReadonlySet<Verdict>;
  readonly symptoms: readonly { readonly key: string; readonly title: string; readonly example: Example }[];
  /** For each test, the key of their wrong answer, if they gave one. */
  readonly answers: readonly (string | undefined)[];
  readonly formattingOnly: boolean;
}

const SMALLEST_GROUP = 2;

export function groupByBehaviour(grades: Iterable<Grade>): Behaviour[] {
  const behaviours = new Map<string, Behaviour>();
  for (const { result, tests } of grades) {
    const outcomes = tests.map((test) => test.outcome);
    const outcomeKeys = outcomes.map(outcomeKey);
    const signature = signatureOf(outcomeKeys);
    if (behaviours.get(signature)?.ids.push(result.id)) continue;
    const symptoms = symptomsOf(outcomes).flatMap(({ key, title, tests: positions }) => {
      // An open test is preferred, because it can be shown in class.
      const test = tests[positions.find((at) => !tests[at]?.result.hidden) ?? positions[0] ?? 0];
      return test ? [{ key, title, example: exampleOf(result.id, test) }] : [];
    });
    const position = outcomes.findIndex(({ verdict }) => verdict !== 'accepted');
    behaviours.set(signature, {
      signature,
      ids: [result.id],
      firstFailure: { position, key: outcomeKeys[position] },
      verdicts: new Set(outcomes.map((outcome) => outcome.verdict)),
      symptoms,
      answers: outcomes.map(wrongAnswerKey),
      formattingOnly: failsOnlyOnFormatting(outcomes),
    });
  }
  return [...behaviours.values()];
}

/**
 * Whether to compare the group with the suite's wrong solutions. Programs that do not build all behave in the same way,
 * whatever their mistakes are, so they are not compared.
 */
export function isWorthComparing({ ids, symptoms, verdicts }: Behaviour): boolean {
  return ids.length >= SMALLEST_GROUP && symptoms.length > 0 && !verdicts.has('compile-error');
}

/** Students who behave like one of the suite's wrong solutions form one group. The others are grouped by symptom. */
export function sharedMistakes(behaviours: readonly Behaviour[], lookalikes: readonly Lookalike[]): Mistake[] {
  const solutionsById = new Map(lookalikes.flatMap(({ ids, solutions }) => ids.map((id) => [id, solutions] as const)));
  const groups = new Map<string, Mistake & { readonly ids: string[] }>();
  for (const behaviour of behaviours) {
    const solutions = solutionsById.get(behaviour.ids[0] ?? '') ?? [];
    const named = solutions.length > 0;
    for (const { key, title, example } of behaviour.symptoms.slice(0, named ? 1 : undefined)) {
      const name = named ? behaviour.signature : key;
      once(groups, name, () => ({ symptom: title, solutions, ids: [], example })).ids.push(...behaviour.ids);
    }
  }
  return [...groups.values()]
    .filter(({ ids }) => ids.length >= SMALLEST_GROUP)
    .map((group) => ({ ...group, ids: group.ids.toSorted(compareNaturally) }))
    .sort((a, b) => b.ids.length - a.ids.length);
}

/** `exampleAt` fetches a student's failure on the test at a position. */
export function suspectTests(
  behaviours: readonly Behaviour[],
  { submissions }: Results,
  exampleAt: (id: string, position: number) => Example | undefined,
): SuspectTest[] {
  const notRun: readonly Verdict[] = ['compile-error', 'skipped', 'judge-error'];
  return (behaviours[0]?.answers ?? []).flatMap((_, at) => {
    const byAnswer = new Map<string, string[]>();
    for (const { answers, ids } of behaviours) {
      const answer = answers[at];
      if (answer !== undefined) once(byAnswer, answer, () => []).push(...ids);
    }
    const agreeing = [...byAnswer.values()].reduce((most, ids) => (ids.length > most.length ? ids : most), []);
    if (agreeing.length < SMALLEST_GROUP) return [];
    const ran = submissions.filter(({ tests }) => !notRun.includes(tests[at]?.verdict ?? 'skipped')).length;
    const example = 2 * agreeing.length > ran && exampleAt(agreeing[0] ?? '', at);
    return example ? [{ agreeing: agreeing.length, ran, example }] : [];
  });
}
