/** What a class's evidence shows when it is taken together. For instructors: it names students and hidden tests. */
export interface Insights {
  /** Largest first. A student who fails in several ways may be in several. */
  readonly mistakes: readonly Mistake[];
  readonly suspects: readonly SuspectTest[];
  /** What its own reference says against the suite, in English. */
  readonly doubts: readonly string[];
  /** The students whose every failure is a right answer in the wrong form. */
  readonly formattingOnly: readonly string[];
}

export interface Mistake {
  /** What the programs have in common, in English. */
  readonly symptom: string;
  /** The filed solutions that do the same on every test. */
  readonly solutions: readonly string[];
  readonly ids: readonly string[];
  readonly example: Example;
}

/** More than half of the programs that ran give it one and the same wrong answer. */
export interface SuspectTest {
  readonly agreeing: number;
  readonly ran: number;
  readonly example: Example;
}

/** One student's failure on one test. */
export interface Example {
  readonly id: string;
  readonly test: string;
  /** One line, in English, that may quote the program. */
  readonly detail: string;
}
