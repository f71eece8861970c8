import type { Comparison, Evaluator } from '../core/model/suite.js';
import type { SuiteSettings } from './schema.js';
import { field, type Stated } from './stated.js';

export const DEFAULT_COMPARISON: Comparison = { mode: 'lines', ignoreCase: false };

type CompareSettings = NonNullable<SuiteSettings['compare']>;

type EvaluatorSettings = Omit<NonNullable<SuiteSettings['interactor']>, 'program'>;

/** Reads one of the author's tools, or reports why it cannot. */
export type ReadTool = (path: Stated<string> | undefined) => Evaluator['program'] | undefined;

/** Undefined when its checker could not be read, which has then been reported. */
export function readComparison(stated: Stated<CompareSettings>, readTool: ReadTool): Comparison | undefined {
  const { place } = stated;
  const value = typeof stated.value === 'string' ? { mode: stated.value } : stated.value;
  const refuseKeys = (keys: readonly (keyof typeof value)[], reason: string, advice = 'remove it'): void => {
    for (const key of keys) if (value[key] !== undefined) place.at(key).reportKey(`"${key}" ${reason}`, advice);
  };
  if (value.checker !== undefined || place.at('checker').isFaulty()) {
    refuseKeys(
      ['mode', 'ignoreCase', 'exactSpaces', 'tolerance', 'absolute', 'relative'],
      'has no effect with a checker',
    );
    return toChecker(readEvaluator(field({ ...stated, value }, 'checker'), value, readTool));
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
  const tolerance = isTolerant && { tolerance: { absolute: given.absolute ?? 0, relative: given.relative ?? 0 } };
  if (mode === 'kattis') return { mode, ignoreCase, exactSpaces: value.exactSpaces ?? false, ...tolerance };
  refuseKeys(['exactSpaces'], `has no effect in the mode ${mode}`, 'use "mode: kattis"');
  if (mode === 'tokens') return { mode, ignoreCase, ...tolerance };
  refuseKeys(['tolerance', 'absolute', 'relative'], `has no effect in the mode ${mode}`, 'use "mode: tokens"');
  if (mode === 'lines') return { mode, ignoreCase };
  if (ignoreCase) refuseKeys(['ignoreCase'], 'has no effect in the mode exact', 'use "mode: lines"');
  return { mode };
}

export function readEvaluator(
  path: Stated<string> | undefined,
  { protocol = 'kattis', args = [], fullScore = 1, time }: EvaluatorSettings,
  readTool: ReadTool,
): Evaluator | undefined {
  const program = readTool(path);
  return program && { program, protocol, args, fullScore, ...(time !== undefined && { timeMs: time }) };
}

function toChecker(checker: Evaluator | undefined): Comparison | undefined {
  return checker && { mode: 'checker', checker };
}
