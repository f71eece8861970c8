import type { SourcePlace } from '../core/model/finding.js';

/** Patterns in the failures of a whole class. Only the staff may see them: they name students and hidden tests. */
export interface Insights {
  /** Largest first. A student who fails in several ways may be in several. */
  readonly mistakes: readonly Mistake[];
  readonly suspects: readonly SuspectTest[];
  readonly zeros: readonly SuspectZero[];
  readonly hardCoded?: readonly HardCoding[];
  /** The signs that the suite or the machine is at fault, in English. */
  readonly doubts: readonly string[];
  /** The students who fail only because of formatting. */
  readonly formattingOnly: readonly string[];
}

export interface Mistake {
  /** What the programs have in common, in English. */
  readonly symptom: string;
  /** The suite's wrong solutions that behave like some of the programs on every test. */
  readonly solutions: readonly string[];
  readonly ids: readonly string[];
  /** The members that fail differently from the example on some tests, usually because of a second mistake. */
  readonly differing: readonly string[];
  readonly example: Example;
}

/** A test on which more than half of the programs that ran give the same wrong answer. */
export interface SuspectTest {
  readonly agreeing: number;
  readonly ran: number;
  readonly example: Example;
}

/** A student with no points, and the signs that this is not about the algorithm, in English. */
export interface SuspectZero {
  readonly id: string;
  readonly signs: readonly string[];
}

/** A program that seems to hard-code answers, with the reason in English and the lines that show it. */
export interface HardCoding {
  readonly id: string;
  readonly why: string;
  readonly places: readonly SourcePlace[];
}

/** One student's failure on one test. */
export interface Example {
  readonly id: string;
  readonly test: string;
  /** One line, in English, that may quote the program. */
  readonly detail: string;
}

/** The title of a group. For example, the solution `wrong-answer/four-neighbours.py` gives `four-neighbours`. */
export function titleOf({ solutions, symptom }: Mistake): string {
  return solutions.map((name) => name.replace(/^.*\/|\.\w+$/g, '')).join(' or ') || symptom;
}
