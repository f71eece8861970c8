/** The YAML files of a Kattis package. Packages mix the keys of the two format versions, so one schema accepts both. */
import * as z from 'zod';
import { quote } from '../../core/format/stated.js';
import { refuse, words, yamlBoolean, yamlNumber, yamlText } from '../../core/format/values.js';

/** A key with no value counts as left out, as it does in the format's own tools. */
function settings<Shape extends z.ZodRawShape>(shape: Shape) {
  const dropEmpty = (value: unknown): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null))
      : value;
  return z.preprocess(dropEmpty, z.strictObject(shape).partial());
}

/** Keys that are accepted but do not affect judging. */
function ignored(names: string): Record<never, z.ZodUnknown> {
  return Object.fromEntries(names.split(' ').map((name) => [name, z.unknown()]));
}

function wordsAmong<const Word extends string>(known: readonly Word[]) {
  return words.transform((all, context) =>
    all.map(
      (word) =>
        known.find((each) => each === word) ??
        refuse(context, { message: `unknown word ${quote(word)}`, advice: `the words here are ${known.join(', ')}` }),
    ),
  );
}

const positive = yamlNumber(z.number().positive().max(1e6));
const score = yamlNumber(z.number().min(0).max(1e12));
const objective = settings({ objective: z.enum(['min', 'max']), ...ignored('show_test_data_groups') });

export const problemSchema = settings({
  ...ignored('uuid source source_url license rights_owner keywords author version credits embargo_until'),
  ...ignored('allow_file_writing'),
  problem_format_version: z.enum(['legacy', 'legacy-icpc', '2023-07-draft', '2023-07', '2025-09']),
  name: z.union([yamlText, z.record(z.string(), yamlText)]),
  type: wordsAmong(['pass-fail', 'scoring', 'interactive', 'multi-pass', 'submit-answer']),
  validation: wordsAmong(['default', 'custom', 'interactive', 'score', 'multi-pass']),
  validator_flags: words,
  grading: objective,
  scoring: objective,
  languages: words,
  constants: z.record(z.string(), z.union([yamlText, z.record(z.string(), yamlText)])),
  limits: settings({
    ...ignored('code compilation_time compilation_memory validation_memory validation_output validation_passes'),
    ...ignored('time_safety_margin'),
    time_limit: positive,
    time_multiplier: positive,
    time_multipliers: settings({ ac_to_time_limit: positive, ...ignored('time_limit_to_tle') }),
    time_resolution: positive,
    memory: positive,
    output: positive,
    validation_time: positive,
  }),
});

const inputValidatorArgs = z.union([words, z.record(z.string(), words)]);

/** The settings that a test inherits from the nearest file that has them. */
const perTest = {
  ...ignored('full_feedback input_visualizer_args output_visualizer_args'),
  args: words,
  input_validator_args: inputValidatorArgs,
  output_validator_args: words,
};

export const testSchema = settings({ ...perTest, ...ignored('description'), hint: yamlText });

export const groupSchema = settings({
  ...perTest,
  input_validator_flags: inputValidatorArgs,
  output_validator_flags: words,
  on_reject: z.enum(['break', 'continue']),
  grading: z.enum(['default', 'custom']),
  grader_flags: wordsAmong([
    ...(['worst_error', 'first_error', 'no_errors', 'always_accept', 'accept_if_any_accepted'] as const),
    ...(['sum', 'avg', 'min', 'max', 'ignore_sample'] as const),
  ]),
  accept_score: score,
  reject_score: yamlNumber(z.number()),
  range: words,
  max_score: z.union([z.literal('unbounded'), score]),
  score_aggregation: z.enum(['pass-fail', 'sum', 'min']),
  require_pass: words,
});

const verdicts = wordsAmong(['AC', 'WA', 'TLE', 'RTE']);

/** Other keys are accepted. They are about scores, messages, or a subset of the tests. */
export const submissionsSchema = z.record(
  z.string(),
  z
    .looseObject({
      permitted: verdicts,
      required: verdicts,
      language: yamlText,
      entrypoint: yamlText,
      use_for_time_limit: z.union([yamlBoolean, z.enum(['lower', 'upper'])]),
    })
    .partial()
    .nullable(),
);

export type ProblemSettings = z.output<typeof problemSchema>;
export type GroupSettings = z.output<typeof groupSchema>;
export type TestSettings = z.output<typeof testSchema>;
export type KattisVerdict = z.output<typeof verdicts>[number];
export type SubmissionRule = NonNullable<z.output<typeof submissionsSchema>[string]>;
