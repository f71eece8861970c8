/** How a grading's file holds the compact results of a class: each score is written once, and tests refer to it. */
import * as z from 'zod';
import { type CompactResult, FIGURES_PER_TEST } from '../core/model/compact-result.js';
import type { Results, TestScore } from '../core/model/results.js';
import { type Data, number, string } from '../core/model/schema.js';
import { once } from '../core/once.js';
import { SubmissionFieldsSchema, TestResultSchema } from '../core/schemas.js';

const TestScoreSchema: z.ZodType<TestScore> = TestResultSchema;

export const StoredResultsSchema = z.object({
  suite: z.object({ name: string, title: string.optional() }),
  counts: z.object({ ran: number, reused: number }),
  scores: z.array(TestScoreSchema),
  /** Each item of `tests` is a position in `scores`. */
  submissions: z.array(SubmissionFieldsSchema.extend({ tests: z.array(number), usage: z.array(number.nullable()) })),
});

type StoredResults = Data<typeof StoredResultsSchema>;

export function toStoredResults({ suite, counts, submissions }: Results<CompactResult>): StoredResults {
  const positions = new Map<TestScore, number>();
  const stored = submissions.map((result) => ({
    ...result,
    tests: result.tests.map((score) => once(positions, score, () => positions.size)),
  }));
  return { suite, counts, scores: [...positions.keys()], submissions: stored };
}

/** Undefined when a test has no score or no usage. */
export function fromStoredResults({
  suite,
  counts,
  scores,
  submissions: stored,
}: StoredResults): Results<CompactResult> | undefined {
  const submissions: CompactResult[] = [];
  for (const result of stored) {
    const tests = result.tests.map((position) => scores[position]);
    const isWhole = tests.every((score) => score !== undefined);
    if (!isWhole || result.usage.length !== FIGURES_PER_TEST * tests.length) return undefined;
    submissions.push({ ...result, tests });
  }
  return { suite, counts, submissions };
}
