/** One small thing that a marker does on the marking page. `student` is the id of any author of the work. */
import * as z from 'zod';
import { CommentedLineSchema, DeductionSchema } from '../core/model/results.js';
import { type Data, variant } from '../core/model/schema.js';
import { MAX_COMMENT_LENGTH } from './allowed-values.js';

const id = z.string().min(1).max(1000);
const text = z.string().trim().min(1).max(MAX_COMMENT_LENGTH);
/** `files` is the hash of the files that the page showed. */
const onWork = { student: id, files: id };

export const ChangeSchema = z.discriminatedUnion('kind', [
  /** A `mark` of null takes away the marker's own mark. */
  variant('mark', { ...onWork, criterion: id, outOf: z.number(), mark: z.number().min(0).nullable() }),
  /** A comment is never changed in place. An edit is a new comment that `replaces` the old one. */
  variant('comment', {
    ...onWork,
    id,
    content: z.union([z.strictObject({ text }), z.strictObject({ reusable: id })]),
    place: CommentedLineSchema.optional(),
    replaces: id.optional(),
  }),
  variant('remove-comment', { ...onWork, id }),
  /** The marks for earlier files hold for these files too. */
  variant('confirm', onWork),
  /** `revision` is one more than the revision that the page showed, or 1 for a new comment. */
  variant('reusable', { id, revision: z.number().int().min(1), text, deduction: DeductionSchema.optional() }),
]);

export type Change = Data<typeof ChangeSchema>;
