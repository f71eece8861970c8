/** Finds what a class's failures have in common. It reads one grade at a time, and keeps only a few hashes of each. */

import type { Grade, Results, SubmissionScore } from '../core/model/results.js';
import type { Verdict } from '../core/model/verdict.js';
import { once } from '../core/once.js';
import { sum } from '../core/score/points.js';
import { fingerprint } from '../node/files/fingerprint.js';
import type { Example, SuspectTest } from './insights.js';
import {
  causesOf,
  failsOnlyOnFormatting,
  outcomeKey,
  type Symptom,
  signatureOf,
  symptomsOf,
  wrongAnswerKey,
} from './symptoms.js';

/** A group of programs that behave in the same way on every test. */
export interface Behaviour {
  /** A hash of what they do, which leaves out where in their code they do it. */
  readonly signature: string;
  readonly ids: string[];
  /** Who handed in each program. The members of a team have one program between them. */
  readonly authors: Set<string>;
  /** The first test that they fail, with the key of its outcome. */
  readonly firstFailure: { readonly position: number; readonly key?: string };
  readonly verdicts: ReadonlySet<Verdict>;
  readonly causes: ReturnType<typeof causesOf>;
  readonly symptoms: readonly (Symptom | undefined)[];
  /** For each test, the key of their wrong answer, if they gave one. */
  readonly answers: readonly (string | undefined)[];
  readonly formattingOnly: boolean;
}

export const SMALLEST_GROUP = 2;

export function groupByBehaviour(grades: Iterable<Grade>): Behaviour[] {
  const behaviours = new Map<string, Behaviour>();
  for (const { result, tests } of grades) {
    const outcomes = tests.map((test) => test.outcome);
    const outcomeKeys = outcomes.map(outcomeKey);
    const signature = signatureOf(outcomeKeys);
    const [causes, symptoms] = [causesOf(outcomes), symptomsOf(outcomes)];
    const position = outcomes.findIndex(({ verdict }) => verdict !== 'accepted');
    const behaviour = once(behaviours, fingerprint([signature, causes, symptoms]), () => ({
      signature,
      ids: [],
      authors: new Set<string>(),
      firstFailure: { position, key: outcomeKeys[position] },
      verdicts: new Set(outcomes.map((outcome) => outcome.verdict)),
      causes,
      symptoms,
      answers: outcomes.map(wrongAnswerKey),
      formattingOnly: failsOnlyOnFormatting(outcomes),
    }));
    behaviour.ids.push(result.id);
    behaviour.authors.add(authorOf(result));
  }
  return [...behaviours.values()];
}

export function countPrograms(behaviours: readonly Behaviour[]): number {
  return sum(behaviours.map(({ authors }) => authors.size));
}

/** `exampleAt` fetches a student's failure on the test at a position. */
export function suspectTests(
  behaviours: readonly Behaviour[],
  { submissions }: Results,
  exampleAt: (id: string, position: number) => Example | undefined,
): SuspectTest[] {
  const notRun: readonly Verdict[] = ['compile-error', 'skipped', 'judge-error'];
  return (behaviours[0]?.answers ?? []).flatMap((_, at) => {
    const byAnswer = new Map<string, Behaviour[]>();
    for (const behaviour of behaviours) {
      const answer = behaviour.answers[at];
      if (answer !== undefined) once(byAnswer, answer, () => []).push(behaviour);
    }
    const alike = [...byAnswer.values()].reduce(
      (most, each) => (countPrograms(each) > countPrograms(most) ? each : most),
      [],
    );
    const agreeing = countPrograms(alike);
    if (agreeing < SMALLEST_GROUP) return [];
    const tested = submissions.filter(({ tests }) => !notRun.includes(tests[at]?.verdict ?? 'skipped'));
    const ran = new Set(tested.map(authorOf)).size;
    const example = 2 * agreeing > ran && exampleAt(alike[0]?.ids[0] ?? '', at);
    return example ? [{ agreeing, ran, example }] : [];
  });
}

function authorOf({ id, team }: SubmissionScore): string {
  return team ? `team ${team.id}` : `student ${id}`;
}
