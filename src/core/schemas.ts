/** The model's schemas, completed with what the registered kinds add. The queue and the store parse with these. */
import * as z from 'zod';
import { CommonFindingSchema } from './model/finding.js';
import { BaseOutcomeSchema, type Outcome } from './model/outcome.js';
import { BasePartSchema, BaseSubmissionResultSchema, BaseTestResultSchema, type TestResult } from './model/results.js';
import { mergeShapes, rarelyUsed } from './model/schema.js';
import { BaseTestSchema, type Test } from './model/test.js';
import { PART_KINDS, TEST_KINDS } from './registry.js';

const KINDS = [...TEST_KINDS, ...PART_KINDS];
const testFields = mergeShapes(KINDS.map((kind) => kind.testFields));

export const TestSchema: z.ZodType<Test> = BaseTestSchema.extend({
  task: z.union(TEST_KINDS.map((kind) => kind.taskSchema)),
});

export const OutcomeSchema: z.ZodType<Outcome> = BaseOutcomeSchema.extend({
  ...testFields,
  findings: z.array(
    rarelyUsed(z.union([CommonFindingSchema, ...TEST_KINDS.flatMap((kind) => kind.findingSchema ?? [])])),
  ),
});

export const TestResultSchema: z.ZodType<TestResult> = BaseTestResultSchema.extend({ ...testFields });

/** A submission's result, apart from its tests. */
export const SubmissionFieldsSchema = BaseSubmissionResultSchema.extend({
  ...mergeShapes(KINDS.map((kind) => kind.submissionFields)),
  parts: z.array(BasePartSchema.extend(mergeShapes(PART_KINDS.map((kind) => kind.partFields)))),
});
