/** Marks are an input of `aval grade`, like a policy. They come from sheets, and from the files of the marking page. */
import * as z from 'zod';
import type { Criterion } from '../core/kinds/rubric/model.js';
import { CommentedLineSchema, DeductionSchema } from '../core/model/results.js';
import { type Data, string, strings } from '../core/model/schema.js';
import type { Marking } from '../store/marking.js';

/** Every `files` below is the hash of the student's files that the marker saw. */
const MarkSchema = z.object({
  criterion: string,
  mark: z.number().min(0),
  outOf: z.number().positive(),
  files: string,
});

/** It has its own `text`, or else the id of a reusable comment. With no `place`, it is about the whole work. */
const CommentSchema = z.object({
  /** Unique among all markers. */
  id: string,
  text: string.optional(),
  reusable: string.optional(),
  place: CommentedLineSchema.optional(),
  files: string,
});

/** Any marker can edit one, by saving it under the same `id` with a higher `revision`. */
const ReusableCommentSchema = z.object({
  id: string,
  revision: z.number().int().min(1),
  text: string,
  deduction: DeductionSchema.optional(),
});

const StudentMarksSchema = z.object({
  /** For a team, the id of any member. */
  id: string,
  marks: z.array(MarkSchema),
  comments: z.array(CommentSchema),
  /** The ids of the comments that this marker deleted, or replaced with an edit. They may be another marker's. */
  removed: strings.optional(),
  /** This marker has looked at these files, and found that the marks for earlier files still hold. */
  confirmed: string.optional(),
});

export const MARKER_FILE_FORMAT = 1;

/** All that one marker did on the marking page. */
export const MarkerFileSchema = z.object({
  format: z.literal(MARKER_FILE_FORMAT),
  /** The name of the suite. */
  suite: string,
  marker: string,
  reusable: z.array(ReusableCommentSchema),
  students: z.array(StudentMarksSchema),
});

export type Mark = Data<typeof MarkSchema>;
export type Comment = Data<typeof CommentSchema>;
export type ReusableComment = Data<typeof ReusableCommentSchema>;
export type StudentMarks = Data<typeof StudentMarksSchema>;
export type MarkerFile = Data<typeof MarkerFileSchema>;

/** A marker's file or a sheet. A sheet's marker is the name of its file, and it has an entry for blank rows too. */
export interface MarkSource extends Pick<MarkerFile, 'marker' | 'reusable'> {
  readonly path: string;
  /** `line` is the number of a sheet's row. */
  readonly students: readonly (StudentMarks & { readonly line?: number })[];
}

/** What is marked: the rubric, and each piece of work with its authors. */
export interface MarkedClass extends Pick<Marking, 'works' | 'rescaled'> {
  readonly suite: string;
  readonly rubric: readonly Criterion[];
  /** The name of each student who has one, by id. */
  readonly names: ReadonlyMap<string, string | undefined>;
}
