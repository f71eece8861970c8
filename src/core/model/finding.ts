import type { Limit } from './facts.js';
import type { Violation } from './verdict.js';

/** A way in which two outputs can differ while saying the same. */
export type Aspect = 'spaces' | 'line-breaks' | 'case' | 'accents' | 'separators' | 'invisible';

/** One thing that the judge saw, as data. `messages/findings.ts` puts it into words. */
export type Finding =
  // The output
  | { readonly kind: 'no-output' }
  | { readonly kind: 'only-form'; readonly aspects: readonly Aspect[] }
  | { readonly kind: 'number-format'; readonly expected: string; readonly actual: string }
  /** `alone`: without it the output is right. */
  | { readonly kind: 'prompt'; readonly text: string; readonly alone: boolean }
  | { readonly kind: 'stray-lines'; readonly count: number; readonly line: number; readonly text: string }
  | { readonly kind: 'extra-lines'; readonly count: number }
  | { readonly kind: 'missing-lines'; readonly count: number }
  | { readonly kind: 'line-order' }
  | { readonly kind: 'transposed' }
  | { readonly kind: 'missing-file'; readonly path: string }
  // The run
  | { readonly kind: 'build-failed'; readonly log: string }
  | { readonly kind: 'exception'; readonly name: string; readonly message: string; readonly place?: SourcePlace }
  | { readonly kind: 'input-exhausted' }
  | { readonly kind: 'signal'; readonly signal: string }
  | { readonly kind: 'exit-status'; readonly status: number }
  /** `amount` is in the unit of that limit: ms, KB or bytes. */
  | { readonly kind: 'limit'; readonly limit: Limit; readonly amount: number }
  | { readonly kind: 'endless-loop' }
  | { readonly kind: 'idle' }
  // The dialogue
  | ViolationFinding
  | { readonly kind: 'deadlock' }
  | { readonly kind: 'flush'; readonly statement?: string }
  | { readonly kind: 'repeated-guess'; readonly turn: number; readonly guess: string }
  | { readonly kind: 'classic-rule' }
  /** From a checker or an interactor. One for the staff may give the answer away. */
  | { readonly kind: 'evaluator-message'; readonly text: string; readonly audience: 'student' | 'staff' }
  // The judge
  | { readonly kind: 'skipped' }
  | { readonly kind: 'missing-tool'; readonly tool: string; readonly install?: string }
  | { readonly kind: 'judge-error'; readonly detail: string };

export interface ViolationFinding {
  readonly kind: 'violation';
  readonly violation: Violation;
  /** From 1: one more than the legal guesses before it, unless the last of those is itself at fault. */
  readonly turn: number;
  /** The line at fault, and its number in the program's output. */
  readonly line?: { readonly number: number; readonly text: string };
  /** How many secrets still fitted the replies. */
  readonly remaining: number;
  readonly length: number;
  readonly digits: number;
}

export interface SourcePlace {
  readonly file: string;
  readonly line: number;
  readonly code: string;
}
