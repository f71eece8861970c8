/** Finds what a class's failures have in common. It sees one report at a time, and keeps a few hashes of each. */

import type { Grade, Results } from '../core/model/results.js';
import type { Verdict } from '../core/model/verdict.js';
import { compareNaturally } from '../core/text/natural-order.js';
import type { Lookalike } from '../store/grading.js';
import { answerOf, failsOnFormAlone, signatureOf, symptomsOf, traceOf } from './behaviour.js';
import { exampleOf } from './example.js';
import type { Example, Mistake, SuspectTest } from './insights.js';

/** The programs with one signature. */
export interface Behaviour {
  readonly signature: string;
  readonly ids: string[];
  /** Its first failure. */
  readonly telltale: { readonly position: number; readonly trace?: string };
  readonly verdicts: ReadonlySet<Verdict>;
  readonly symptoms: readonly { readonly key: string; readonly words: string; readonly example: Example }[];
  /** Its wrong answer to each test, where it has one. */
  readonly answers: readonly (string | undefined)[];
  readonly formattingOnly: boolean;
}

const SMALLEST_GROUP = 2;

export function surveyClass(reports: Iterable<Grade>): Behaviour[] {
  const behaviours = new Map<string, Behaviour>();
  for (const { result, tests } of reports) {
    const outcomes = tests.map((test) => test.outcome);
    const traces = outcomes.map(traceOf);
    const signature = signatureOf(traces);
    if (behaviours.get(signature)?.ids.push(result.id)) continue;
    const symptoms = symptomsOf(outcomes).flatMap(({ key, words, tests: showing }) => {
      // An open test makes an example that can be shown in class.
      const test = tests[showing.find((at) => !tests[at]?.result.hidden) ?? showing[0] ?? 0];
      return test ? [{ key, words, example: exampleOf(result.id, test) }] : [];
    });
    const position = outcomes.findIndex(({ verdict }) => verdict !== 'accepted');
    behaviours.set(signature, {
      signature,
      ids: [result.id],
      telltale: { position, trace: traces[position] },
      verdicts: new Set(outcomes.map((outcome) => outcome.verdict)),
      symptoms,
      answers: outcomes.map(answerOf),
      formattingOnly: failsOnFormAlone(outcomes),
    });
  }
  return [...behaviours.values()];
}

/** Programs that do not build are all alike, whatever their mistakes. */
export function deservesName({ ids, symptoms, verdicts }: Behaviour): boolean {
  return ids.length >= SMALLEST_GROUP && symptoms.length > 0 && !verdicts.has('compile-error');
}

/** Those who behave like a filed solution are a group, and the rest go by symptom. */
export function sharedMistakes(behaviours: readonly Behaviour[], lookalikes: readonly Lookalike[]): Mistake[] {
  const filed = new Map(lookalikes.flatMap(({ ids, solutions }) => ids.map((id) => [id, solutions] as const)));
  const groups = new Map<string, Mistake & { readonly ids: string[] }>();
  for (const behaviour of behaviours) {
    const solutions = filed.get(behaviour.ids[0] ?? '') ?? [];
    const named = solutions.length > 0;
    for (const { key, words, example } of behaviour.symptoms.slice(0, named ? 1 : undefined)) {
      const name = named ? behaviour.signature : key;
      const group = groups.get(name) ?? { symptom: words, solutions, ids: [], example };
      group.ids.push(...behaviour.ids);
      groups.set(name, group);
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
      if (answer !== undefined && !byAnswer.get(answer)?.push(...ids)) byAnswer.set(answer, [...ids]);
    }
    const agreeing = [...byAnswer.values()].reduce((most, ids) => (ids.length > most.length ? ids : most), []);
    if (agreeing.length < SMALLEST_GROUP) return [];
    const ran = submissions.filter(({ tests }) => !notRun.includes(tests[at]?.verdict ?? 'skipped')).length;
    const example = 2 * agreeing.length > ran && exampleAt(agreeing[0] ?? '', at);
    return example ? [{ agreeing: agreeing.length, ran, example }] : [];
  });
}
