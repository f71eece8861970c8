/** Up to format 2, a grading had the full result of every test of every student. */
import * as z from 'zod';
import { resultCompactor } from '../core/model/compact-result.js';
import { SubmissionFieldsSchema, TestResultSchema } from '../core/schemas.js';
import { fitsSchema } from './stored-file.js';
import { StoredResultsSchema, toStoredResults } from './stored-results.js';

const OldGradingSchema = z.looseObject({
  results: StoredResultsSchema.pick({ suite: true, counts: true }).extend({
    submissions: z.array(SubmissionFieldsSchema.extend({ tests: z.array(TestResultSchema) })),
  }),
});

/** Undefined when the value is not a grading of format 2. */
export function gradingFromFormat2(value: unknown): unknown {
  if (!fitsSchema(OldGradingSchema, value)) return undefined;
  const submissions = value.results.submissions.map(resultCompactor());
  return { ...value, results: toStoredResults({ ...value.results, submissions }) };
}
