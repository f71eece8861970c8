import * as z from 'zod';
import type { Comparison, Evaluator } from '../model/comparison.js';
import type { BundleWriter, SuiteSource } from './format.js';
import { field, isWritten, type Stated } from './stated.js';
import { duration, nonNegative, path, type SettingsOf, settings, words, yamlBoolean } from './values.js';

export const evaluatorKeys = {
  protocol: z.enum(['kattis', 'testlib']).describe('How the program is called and how it answers. Default: kattis.'),
  args: words.describe('More arguments for the program.'),
  time: duration.describe('The time that it may take over one test. Default: 20s.'),
  fullScore: nonNegative.describe('The score that is worth the whole test; 0 ignores scores. Default: 1.'),
};

const tolerances = {
  absolute: nonNegative.describe('A number passes within this distance of the expected one.'),
  relative: nonNegative.describe('A number passes within this fraction of the expected one.'),
};

export const toleranceKey = z.union([nonNegative, settings(tolerances)]);

const mode = z.enum(['lines', 'tokens', 'exact', 'kattis', 'unordered', 'contains', 'regex']);

export const compareKey = z
  .union([
    mode,
    settings({
      mode: mode.describe('Default: tokens with a tolerance, otherwise lines.'),
      ignoreCase: yamlBoolean.describe(
        'Upper and lower case are the same. Default: false, but true in the mode kattis.',
      ),
      exactSpaces: yamlBoolean.describe('In the mode kattis, whitespace must match too. Default: false.'),
      tolerance: toleranceKey.describe('One number sets both tolerances.'),
      ...tolerances,
      exactIntegers: yamlBoolean.describe('The tolerance does not apply to an expected integer. Default: false.'),
      checker: path.describe('A program that judges the output.'),
      ...evaluatorKeys,
    }),
  ])
  .describe('How output is compared with what is expected. Default: lines.');

type CompareSettings = z.output<typeof compareKey>;
type EvaluatorSettings = SettingsOf<typeof evaluatorKeys>;

/** Undefined when the checker could not be read. That problem has then been reported. */
export async function readComparison(
  stated: Stated<CompareSettings>,
  source: SuiteSource<object>,
): Promise<Comparison | undefined> {
  const { place } = stated;
  const value = typeof stated.value === 'string' ? { mode: stated.value } : stated.value;
  const refuseKeys = (keys: readonly (keyof typeof value)[], reason: string, advice = 'remove it'): void => {
    for (const key of keys) if (value[key] !== undefined) place.at(key).reportKey(`"${key}" ${reason}`, advice);
  };
  if (value.checker !== undefined || place.at('checker').isFaulty()) {
    refuseKeys(
      ['mode', 'ignoreCase', 'exactSpaces', 'tolerance', 'absolute', 'relative', 'exactIntegers'],
      'has no effect with a checker',
    );
    const checker = await readEvaluator(field({ ...stated, value }, 'checker'), value, source);
    return checker && { mode: 'checker', checker };
  }
  refuseKeys(['protocol', 'args', 'fullScore', 'time'], 'is for a checker', 'add "checker", or remove it');
  if (value.tolerance !== undefined) refuseKeys(['absolute', 'relative'], 'cannot go with "tolerance"');
  const given =
    typeof value.tolerance === 'number'
      ? { absolute: value.tolerance, relative: value.tolerance }
      : (value.tolerance ?? value);
  const isTolerant = given.absolute !== undefined || given.relative !== undefined;
  if (!isTolerant && !['absolute', 'relative'].some((key) => place.at('tolerance', key).isFaulty())) {
    refuseKeys(['tolerance'], 'is empty', 'give a number, or "absolute" or "relative"');
  }
  const mode = value.mode ?? (isTolerant ? 'tokens' : 'lines');
  const ignoreCase = value.ignoreCase ?? mode === 'kattis';
  const { exactIntegers } = value;
  const tolerance = isTolerant && {
    tolerance: { absolute: given.absolute ?? 0, relative: given.relative ?? 0 },
    ...(exactIntegers !== undefined && { exactIntegers }),
  };
  if (!['tolerance', 'absolute', 'relative'].some((key) => isWritten({ ...stated, value }, key)))
    refuseKeys(['exactIntegers'], 'has no effect without a tolerance', 'add "tolerance", or remove it');
  if (mode === 'kattis') return { mode, ignoreCase, exactSpaces: value.exactSpaces ?? false, ...tolerance };
  refuseKeys(['exactSpaces'], `has no effect in the mode ${mode}`, 'use "mode: kattis"');
  if (mode === 'tokens') return { mode, ignoreCase, ...tolerance };
  refuseKeys(['tolerance', 'absolute', 'relative'], `has no effect in the mode ${mode}`, 'use "mode: tokens"');
  if (mode !== 'exact') return { mode, ignoreCase };
  if (ignoreCase) refuseKeys(['ignoreCase'], 'has no effect in the mode exact', 'use "mode: lines"');
  return { mode };
}

export async function readEvaluator(
  path: Stated<string> | undefined,
  { protocol = 'kattis', args = [], fullScore = 1, time }: EvaluatorSettings,
  source: SuiteSource<object>,
): Promise<Evaluator | undefined> {
  const program = await source.readTool(path);
  return program && { program, protocol, args, fullScore, ...(time !== undefined && { timeMs: time }) };
}

export function writeComparison(comparison: Comparison, bundle: BundleWriter): object {
  return comparison.mode === 'checker' ? writeEvaluator('checker', comparison.checker, bundle) : comparison;
}

export function writeEvaluator(key: 'checker' | 'program', evaluator: Evaluator, bundle: BundleWriter): object {
  const { program, protocol, args, fullScore, timeMs } = evaluator;
  return { [key]: bundle.addProgram(program), protocol, args, fullScore, time: timeMs && `${timeMs}ms` };
}
