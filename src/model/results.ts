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
  /** The instructor's words to the student. */
  readonly comment?: string;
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

export interface Adjustment {
  readonly kind: string;
  readonly points: number;
}

export interface TestResult extends Usage {
  readonly id: string;
  readonly verdict: Verdict;
  readonly hidden: boolean;
  readonly weight: number;
  /** From 0 to 1, after its group's scoring. */
  readonly credit: number;
  readonly group?: string;
  readonly game?: GameResult;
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
