/**
 * What the judge says of one program on one test. It is plain JSON of a bounded size, so that it can be stored and
 * sent. Its text comes from `text/decode.ts`: it holds a program's bytes as they were, and must be escaped to be shown.
 */
import type { Usage } from './facts.js';
import type { Finding } from './finding.js';
import type { Verdict, Violation } from './verdict.js';

export interface Outcome {
  readonly verdict: Verdict;
  /** From 0 to 1. */
  readonly credit: number;
  readonly usage: Usage;
  readonly game?: GameResult;
  readonly findings: readonly Finding[];
  readonly evidence: Evidence;
  /** The name of the worker that judged it, when it came through a queue. */
  readonly worker?: string;
}

export interface GameResult {
  /** Against the adversary, one that fits the whole game. Null when the replies fit none. */
  readonly secret: string | null;
  readonly guesses: number;
  readonly violation?: Violation;
}

export interface Evidence {
  readonly stdout?: Excerpt;
  readonly stderr?: Excerpt;
  /** A hash of a wrong output, by which equal mistakes are found. */
  readonly outputDigest?: string;
  readonly difference?: Difference;
  readonly grid?: GridDifference;
  readonly transcript?: Transcript;
}

/** The start of a text. */
export interface Excerpt {
  readonly text: string;
  readonly cut: boolean;
  /** In the whole text. */
  readonly lines: number;
}

/** Where an output first departs from the expected one. */
export interface Difference {
  /** The output file, when it is not stdout that differs. */
  readonly file?: string;
  readonly expected: Spot;
  readonly actual: Spot;
  /** A diff of the lines from just above the spot on. */
  readonly diff: readonly DiffLine[];
}

/** A place in a text, with the part of its line on either side. Lines and columns count from 1. */
export interface Spot {
  readonly line: number;
  readonly column: number;
  readonly before: string;
  readonly after: string;
  readonly cutBefore: boolean;
  readonly cutAfter: boolean;
  /** Nothing at all follows in the text. */
  readonly atEnd: boolean;
}

export interface DiffLine {
  readonly side: 'both' | 'expected' | 'actual';
  readonly line: number;
  readonly text: string;
  readonly cut: boolean;
}

/** Two grids of one shape. Rows and columns count from 0. */
export interface GridDifference {
  readonly rows: number;
  readonly columns: number;
  readonly differing: number;
  readonly first: { readonly row: number; readonly column: number };
  /** The cells round the first that differs. */
  readonly window: {
    readonly top: number;
    readonly left: number;
    readonly cells: readonly (readonly GridCell[])[];
  };
  readonly heat?: HeatMap;
}

/** Whole grids at a glance. A picture is rows of digits, each of which stands for a block of cells. */
export interface HeatMap {
  /** The cells in one block. */
  readonly block: { readonly rows: number; readonly columns: number };
  /** A block's first wrong cell, or else its most extreme: 4 is the background, 0 is far below it and 8 far above. */
  readonly expected: readonly string[];
  readonly actual: readonly string[];
  /** 1 where any cell of the block differs, and otherwise 0. */
  readonly wrong: readonly string[];
  /** Of the expected cells, when they are numbers. */
  readonly range?: { readonly least: number; readonly greatest: number };
}

export interface GridCell {
  readonly expected: string;
  /** Absent where it matches. */
  readonly actual?: string;
}

/** The first and the last lines of a dialogue. */
export interface Transcript {
  readonly lines: readonly TranscriptLine[];
  readonly omitted?: { readonly after: number; readonly count: number };
}

export interface TranscriptLine {
  readonly from: 'program' | 'evaluator';
  /** Its number among the lines of that side, from 1. */
  readonly number: number;
  readonly text: string;
  readonly cut?: boolean;
}

/** The outcome of a test that the program never ran. */
export function withoutRun(verdict: 'compile-error' | 'skipped' | 'judge-error', finding: Finding): Outcome {
  return {
    verdict,
    credit: 0,
    usage: { cpuMs: null, wallMs: null, memoryKb: null },
    findings: [finding],
    evidence: {},
  };
}

/** A test that scoring skips was run all the same, but what happened there is not to be shown. */
export function asScored(outcome: Outcome, verdict: Verdict): Outcome {
  return verdict === 'skipped' ? withoutRun('skipped', { kind: 'skipped' }) : outcome;
}
