/** The results document: what `--json` prints and `results.json` holds. Fields may be added, never changed. */
import type { Isolation, Usage } from './facts.js';
import type { GameResult } from './outcome.js';
import type { Verdict } from './verdict.js';

export const RESULTS_FORMAT = 1;

export interface Results {
  readonly format: typeof RESULTS_FORMAT;
  readonly suite: { readonly name: string; readonly title?: string };
  /** How many test results were run, and how many came from storage. */
  readonly counts: { readonly ran: number; readonly reused: number };
  /** How the grades differ from the folder's previous grading. Absent when there is none. */
  readonly changes?: readonly GradeChange[];
  readonly submissions: readonly SubmissionResult[];
}

export type Status = 'graded' | 'missing' | 'excused' | 'needs-review' | 'judge-error';

export interface SubmissionResult {
  readonly id: string;
  readonly student?: Student;
  readonly status: Status;
  /** Why it is not graded. */
  readonly reason?: string;
  /** Null when nothing was run. */
  readonly isolation: Isolation | null;
  readonly language?: string;
  /** The file that was run. */
  readonly entry?: string;
  /** What the tests earned, before adjustments. */
  readonly rawScore: number | null;
  readonly adjustments: readonly Adjustment[];
  /** The final grade: null unless graded or overridden. */
  readonly score: number | null;
  readonly maxScore: number;
  /** Present when work was handed in, and the policy has a deadline or the LMS marks the work late. */
  readonly lateness?: Lateness;
  /** The instructor's words to the student. */
  readonly comment?: string;
  /** From `--hunt`: a small input, or a secret, on which the program fails. It changes no grade. */
  readonly counterexample?: { readonly input: string; readonly despiteFullMarks: boolean };
  readonly games?: GameSummary;
  /** The part of `rawScore` that went by mean guesses, counting a game not won as the most allowed. */
  readonly efficiency?: { readonly meanGuesses: number; readonly points: number; readonly maxPoints: number };
  readonly tests: readonly TestResult[];
}

/** Who a submission is from, as far as the download and the roster tell. */
export interface Student {
  readonly name?: string;
  readonly section?: string;
  /** The same from one assignment to the next, which an LMS's id need not be. */
  readonly key?: string;
}

/** Times are ISO 8601, with the offset of the policy's time zone. */
export type Lateness =
  | {
      readonly state: 'on-time' | 'late';
      readonly days: number;
      readonly submittedAt: string;
      readonly deadline: string;
    }
  | { readonly state: 'unknown'; readonly markedLate?: boolean };

export interface GradeChange {
  readonly id: string;
  /** `gained` and `lost` a grade; `same` when only the status changed. */
  readonly direction: 'up' | 'down' | 'gained' | 'lost' | 'same';
  /** Null when the student is not in that grading. */
  readonly before: Pick<SubmissionResult, 'status' | 'score'> | null;
  readonly after: Pick<SubmissionResult, 'status' | 'score'> | null;
  readonly causes: readonly ChangeCause[];
}

export interface ChangeCause {
  readonly kind: 'status' | 'files' | 'verdicts' | 'tests' | 'weights' | 'policy' | 'scoring';
  readonly text: string;
  /** The ids of the tests that it is about. */
  readonly tests?: readonly string[];
}

export interface Adjustment {
  /** `late`, `adjust` (the instructor added or took points) or `set` (the instructor gave the grade). */
  readonly kind: 'late' | 'adjust' | 'set';
  readonly points: number;
}

export type TestRuling = 'dropped' | 'credited';

export interface TestResult extends Usage {
  readonly id: string;
  readonly verdict: Verdict;
  readonly hidden: boolean;
  readonly weight: number;
  /** From 0 to 1, after its group's scoring. */
  readonly credit: number;
  readonly group?: string;
  /** Whatever its verdict, a dropped test has no weight and a credited one counts as passed. */
  readonly policy?: TestRuling;
  readonly game?: GameResult;
  /** The name of the worker that judged it, when it came through a queue. */
  readonly worker?: string;
}

/** The games with a fixed secret. The counts of guesses are over those that were won. */
export interface GameSummary {
  readonly played: number;
  readonly wins: number;
  readonly total: number;
  readonly mean: number | null;
  readonly worst: number | null;
  /** Games won, by number of guesses. */
  readonly histogram: Readonly<Record<string, number>>;
  /** The least mean that any strategy reaches over all secrets, where it is known. */
  readonly bestMean?: number;
}
