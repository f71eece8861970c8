/** Format 1 stored its reasons and its shared mistakes as English text, and had no `parts`. */
import * as z from 'zod';
import type { Reason } from '../core/model/reason.js';
import type { Part } from '../core/model/results.js';
import { number, string, strings } from '../core/model/schema.js';
import { addPoints } from '../core/score/points.js';

const SubmissionSchema = z.looseObject({
  reason: string.optional(),
  rawScore: number.nullable(),
  maxScore: number,
  efficiency: z.looseObject({ points: number, maxPoints: number }).optional(),
  tests: z.array(z.unknown()),
});

const OldGradingSchema = z.looseObject({
  results: z.looseObject({ submissions: z.array(SubmissionSchema) }),
  insights: z
    .object({ mistakes: z.array(z.object({ ids: strings, solutions: strings })), doubts: strings.optional() })
    .optional(),
});

/** Undefined when the value is not a grading of format 1. */
export function gradingFromFormat1(value: unknown): unknown {
  const fits = (each: unknown): each is z.output<typeof OldGradingSchema> => OldGradingSchema.safeParse(each).success;
  if (!fits(value)) return undefined;
  const { results, insights, ...grading } = value;
  const { suite, counts, submissions } = results;
  const asReason = (text: string | undefined): Reason | undefined =>
    text === undefined ? undefined : { kind: 'message', text };
  return {
    ...grading,
    results: {
      suite,
      counts,
      submissions: submissions.map((old) => ({ ...old, reason: asReason(old.reason), parts: partsOf(old) })),
    },
    doubts: insights?.doubts?.map(asReason),
    lookalikes: insights?.mistakes
      .filter(({ solutions }) => solutions.length > 0)
      .map(({ ids, solutions }) => ({ ids, solutions })),
  };
}

function partsOf({ rawScore, maxScore, efficiency, tests }: z.output<typeof SubmissionSchema>): Part[] {
  const part = (kind: string, points: number, maxPoints: number): Part => ({
    id: kind,
    kind,
    points: rawScore === null ? null : points,
    maxPoints,
  });
  const { points = 0, maxPoints = 0 } = efficiency ?? {};
  const others = efficiency ? [part('efficiency', points, maxPoints)] : [];
  return tests.length === 0
    ? []
    : [part('tests', addPoints(rawScore ?? 0, -points), addPoints(maxScore, -maxPoints)), ...others];
}
