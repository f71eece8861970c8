/** What is kept of a run to show later. Its texts hold a program's bytes as they were: escape them before showing. */
import * as z from 'zod';
import { boolean, type Data, number, string, strings } from './schema.js';

/** The start of a text. `lines` counts the lines of the whole text. */
export const ExcerptSchema = z.object({ text: string, cut: boolean, lines: number });

/** A position in a text, with the part of its line on either side. Lines and columns count from 1. */
const TextPositionSchema = z.object({
  line: number,
  column: number,
  before: string,
  after: string,
  cutBefore: boolean,
  cutAfter: boolean,
  /** The text ends at this position. */
  atEnd: boolean,
});

const DiffLineSchema = z.object({
  side: z.enum(['both', 'expected', 'actual']),
  line: number,
  text: string,
  cut: boolean,
});

/** Where an output first differs from the expected one. */
const DifferenceSchema = z.object({
  /** The output file that differs. Absent for stdout. */
  file: string.optional(),
  expected: TextPositionSchema,
  actual: TextPositionSchema,
  /** A diff that starts just above that position. */
  diff: z.array(DiffLineSchema),
});

/** Small pictures of two whole grids. A picture is rows of digits, and each digit stands for a block of cells. */
const HeatMapSchema = z.object({
  /** The size of one block. */
  block: z.object({ rows: number, columns: number }),
  /**
   * A digit from 0 to 8 gives a block's colour, and 4 is the background. It shows the first wrong cell of the block. If
   * no cell is wrong, it shows the cell that is furthest from the background.
   */
  expected: strings,
  actual: strings,
  /** 1 where any cell of the block differs, and otherwise 0. */
  wrong: strings,
  /** The range of the expected cells, when they are numbers. */
  range: z.object({ least: number, greatest: number }).optional(),
});

/** `actual` is absent where the cell matches. */
const GridCellSchema = z.object({ expected: string, actual: string.optional() });

/** How two grids of the same size differ. Rows and columns count from 0. */
const GridDifferenceSchema = z.object({
  rows: number,
  columns: number,
  differing: number,
  first: z.object({ row: number, column: number }),
  /** The cells around the first one that differs. */
  window: z.object({ top: number, left: number, cells: z.array(z.array(GridCellSchema)) }),
  heat: HeatMapSchema.optional(),
});

/** `number` counts the lines of that side, from 1. */
const TranscriptLineSchema = z.object({
  from: z.enum(['program', 'evaluator']),
  number,
  text: string,
  cut: boolean.optional(),
});

/** The first and the last lines of a dialogue. */
const TranscriptSchema = z.object({
  lines: z.array(TranscriptLineSchema),
  omitted: z.object({ after: number, count: number }).optional(),
});

/** One line of a terminal: what the program printed on it, and then what was typed, if anything. */
const ExchangeLineSchema = z.object({ printed: string, typed: string.optional(), endOfInput: boolean.optional() });

/** The first and the last lines of the terminal, after a run on typed input. */
const ExchangeSchema = z.object({
  lines: z.array(ExchangeLineSchema),
  omitted: z.object({ after: number, count: number }).optional(),
});

export const EvidenceSchema = z.object({
  stdout: ExcerptSchema.optional(),
  stderr: ExcerptSchema.optional(),
  /** A call to the student's code. After a failure, it also has the two values and what was printed meanwhile. */
  call: z
    .object({ text: ExcerptSchema, expected: string, returned: string, printed: ExcerptSchema })
    .partial({ expected: true, returned: true, printed: true })
    .optional(),
  /** The compiler's serious warnings about the student's files. Only a failure has them. */
  warnings: ExcerptSchema.optional(),
  /** A hash of a wrong output, used to find students who print the same. */
  outputDigest: string.optional(),
  /** For each section of a wrong output, a hash that ignores formatting, or `''` if the section is right. */
  answerDigests: strings.optional(),
  difference: DifferenceSchema.optional(),
  grid: GridDifferenceSchema.optional(),
  transcript: TranscriptSchema.optional(),
  exchange: ExchangeSchema.optional(),
});

export type Excerpt = Data<typeof ExcerptSchema>;
export type TextPosition = Data<typeof TextPositionSchema>;
export type DiffLine = Data<typeof DiffLineSchema>;
export type Difference = Data<typeof DifferenceSchema>;
export type HeatMap = Data<typeof HeatMapSchema>;
export type GridCell = Data<typeof GridCellSchema>;
export type GridDifference = Data<typeof GridDifferenceSchema>;
export type TranscriptLine = Data<typeof TranscriptLineSchema>;
export type Transcript = Data<typeof TranscriptSchema>;
export type ExchangeLine = Data<typeof ExchangeLineSchema>;
export type Exchange = Data<typeof ExchangeSchema>;
export type Evidence = Data<typeof EvidenceSchema>;
