/** Reads a package's input validators, and its output validator or the flags of the default one. */
import { basename, join, parse } from 'node:path';
import { parseDecimal } from '../../core/judge/tolerance.js';
import type { KattisComparison, Tolerance } from '../../core/model/comparison.js';
import type { Program } from '../../core/model/program.js';
import type { InputValidator, Suite } from '../../core/model/suite.js';
import type { DataTest } from './data.js';
import { PROBLEM_FILE, type Problem, refusal, unsupported } from './problem.js';
import { isProgram, programPaths, readValidator } from './programs.js';

const LEGAL_STATUS = 42;

const TOLERANCE_FLAGS = new Map<string, readonly (keyof Tolerance)[]>([
  ['float_absolute_tolerance', ['absolute']],
  ['float_relative_tolerance', ['relative']],
  ['float_tolerance', ['absolute', 'relative']],
]);

export async function readInputValidators(
  problem: Problem,
  tests: readonly DataTest[],
): Promise<Pick<Suite, 'validators' | 'validatorsByTest'>> {
  const programs: Program[] = [];
  for (const folder of ['input_validators', 'input_format_validators']) {
    for (const path of programPaths(problem, join(problem.root, folder))) {
      const program = await readValidator(problem, path);
      if ('reason' in program) problem.reader.warn(path, `${program.reason}, so inputs are not checked by it`);
      else programs.push(program);
    }
  }
  const validatorsOf = ({ settings }: DataTest): InputValidator[] => {
    const stated = settings.input_validator_args ?? settings.input_validator_flags ?? [];
    const argsOf = ({ name }: Program): readonly string[] =>
      Array.isArray(stated)
        ? stated
        : (Object.entries(stated).find(([key]) => key === basename(name) || key === parse(name).name)?.[1] ?? []);
    return programs.map((program) => ({ program, args: argsOf(program), legalStatus: LEGAL_STATUS }));
  };
  const byTest = new Map(tests.map((test) => [test.id, validatorsOf(test)]));
  const lists = [...byTest.values()];
  const isUniform = new Set(lists.map((list) => JSON.stringify(list.map(({ args }) => args)))).size === 1;
  return isUniform ? { validators: lists[0] ?? [] } : { validators: [], validatorsByTest: byTest };
}

/** Undefined when the package uses the default validator. */
export async function readOutputValidator(problem: Problem): Promise<Program | undefined> {
  const { root, reader, settings, isLegacy, isInteractive } = problem;
  const single = join(root, 'output_validator');
  const found = reader.tree.kindOf(single) ? [single] : programPaths(problem, join(root, 'output_validators'));
  // The format's own tools skip what is in no language, such as a template or a compiled program.
  const programs = found.filter((each) => isProgram(problem, each));
  const paths = programs.length > 0 ? programs : found;
  const [path] = paths;
  const isDeclared = isInteractive || settings.validation?.includes('custom') === true;
  if (!path) {
    if (isDeclared) throw refusal(join(root, PROBLEM_FILE), 'asks for an output validator, and the package has none');
    return undefined;
  }
  if (isLegacy && !isDeclared) {
    reader.warn(path, 'not used, as problem.yaml does not say "validation: custom"');
    return undefined;
  }
  if (paths.length > 1) throw unsupported(join(root, 'output_validators'), 'several output validators');
  const program = await readValidator(problem, path);
  if ('reason' in program) throw unsupported(path, `an output validator ${program.reason}`);
  return program;
}

/**
 * The comparison that the default validator makes with these flags. `path` is the test or folder to name in an error.
 */
export function defaultComparison(problem: Problem, path: string, flags: readonly string[]): KattisComparison {
  const tolerance: { -readonly [Key in keyof Tolerance]?: number } = {};
  const words = flags.values();
  for (const flag of words) {
    if (flag === 'case_sensitive' || flag === 'space_change_sensitive') continue;
    const keys = TOLERANCE_FLAGS.get(flag);
    if (!keys) {
      const known = ['case_sensitive', 'space_change_sensitive', ...TOLERANCE_FLAGS.keys()].join(', ');
      throw refusal(path, `"${flag}" is no flag of the default output validator. Its flags are ${known}`);
    }
    const amount = parseDecimal(words.next().value ?? '');
    if (amount === undefined || amount < 0) throw refusal(path, `${flag} must be followed by a number, 0 or more`);
    if (!problem.isLegacy && keys.some((key) => key in tolerance))
      throw refusal(path, `${flag} sets a tolerance that is already set. Keep one`);
    for (const key of keys) tolerance[key] = amount;
  }
  return {
    mode: 'kattis',
    ignoreCase: !flags.includes('case_sensitive'),
    exactSpaces: flags.includes('space_change_sensitive'),
    ...(Object.keys(tolerance).length > 0 && { tolerance: { absolute: 0, relative: 0, ...tolerance } }),
  };
}
