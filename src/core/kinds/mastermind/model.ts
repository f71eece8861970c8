import * as z from 'zod';
import { type Data, number, string, variant } from '../../model/schema.js';

const MastermindSchema = z.object({
  name: z.literal('mastermind'),
  length: number,
  /** Codes use the digits from 1 to this. */
  digits: number,
  rule: z.enum(['course', 'classic']),
  maxGuesses: number,
  endings: z.enum(['optional', 'required']),
});

/** One game. The test's input is the secret: a code, `adversary` or `impossible`. */
export const GameTaskSchema = variant('game', { game: MastermindSchema });

const violation = z.enum([
  ...(['malformed-guess', 'early-exit', 'false-claim', 'output-after-end'] as const),
  ...(['guess-limit', 'stalled', 'missing-ending', 'missed-contradiction'] as const),
]);

export const GameFindingSchema = z.discriminatedUnion('kind', [
  variant('violation', {
    violation,
    /** Counts from 1. It is the turn after the last legal guess, unless that guess itself broke the rule. */
    turn: number,
    /** The line that broke the rule, and its number in the program's output. */
    line: z.object({ number, text: string }).optional(),
    /** How many secrets still fitted the replies. */
    remaining: number,
    length: number,
    digits: number,
  }),
  variant('repeated-guess', { turn: number, guess: string }),
  variant('classic-rule', {}),
]);

/** Against the adversary, `secret` is a code that fits the whole game. It is null when no code fits. */
export const GameResultSchema = z.object({
  secret: string.nullable(),
  guesses: number,
  violation: violation.optional(),
});

/** The games with a fixed secret. Guesses are counted only in the games that were won. */
export const GameSummarySchema = z.object({
  played: number,
  wins: number,
  total: number,
  mean: number.nullable(),
  worst: number.nullable(),
  /** Games won, by number of guesses. */
  histogram: z.record(string, number),
  /** The lowest mean that any strategy reaches over all secrets, where it is known. */
  bestMean: number.optional(),
});

/** In `meanGuesses`, a game that was not won counts as the most guesses allowed. */
export const EfficiencyResultSchema = z.object({ meanGuesses: number, points: number, maxPoints: number });

export type Mastermind = Data<typeof MastermindSchema>;
export type GameTask = Data<typeof GameTaskSchema>;
export type GameFinding = Data<typeof GameFindingSchema>;
export type ViolationFinding = Extract<GameFinding, { kind: 'violation' }>;
export type Violation = ViolationFinding['violation'];
export type GameResult = Data<typeof GameResultSchema>;
export type GameSummary = Data<typeof GameSummarySchema>;

/** `share` of the points depends on the mean number of guesses: all of it at `full` or fewer, none at `zero` or more. */
export interface Efficiency {
  readonly kind: 'efficiency';
  readonly share: number;
  readonly full: number;
  readonly zero: number;
}

declare module '../../model/extensions.js' {
  interface KindFindings {
    readonly game: GameFinding;
  }
  interface TestFields {
    readonly game?: GameResult;
  }
  interface SubmissionFields {
    readonly games?: GameSummary;
    readonly efficiency?: Data<typeof EfficiencyResultSchema>;
  }
}
