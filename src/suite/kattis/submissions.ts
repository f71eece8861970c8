/**
 * Reads the programs under `submissions/`. Their folders and `submissions.yaml` give the verdicts that they must get.
 */
import { join } from 'node:path';
import picomatch from 'picomatch';
import type { Program } from '../../core/model/program.js';
import type { Solution, UploadRules } from '../../core/model/suite.js';
import type { Verdict } from '../../core/model/verdict.js';
import { portablePath } from '../tree.js';
import { namesIn, type Problem, readSettings } from './problem.js';
import { languageFor, programPaths, readSubmission } from './programs.js';
import { type KattisVerdict, type SubmissionRule, submissionsSchema } from './schema.js';

interface Expectation {
  readonly required: readonly KattisVerdict[];
  readonly permitted: readonly KattisVerdict[];
}

/** The format has no verdicts for the memory and output limits. Exceeding either one counts as a run-time error. */
const VERDICTS: Readonly<Record<KattisVerdict, readonly Verdict[]>> = {
  AC: ['accepted', 'partial'],
  WA: ['wrong-answer'],
  TLE: ['time-limit'],
  RTE: ['runtime-error', 'memory-limit', 'output-limit'],
};

const ANY: readonly KattisVerdict[] = ['AC', 'WA', 'TLE', 'RTE'];
const FAILURES: readonly KattisVerdict[] = ['WA', 'TLE', 'RTE'];

const EXPECTATIONS = new Map<string, Expectation>([
  ['accepted', { required: ['AC'], permitted: ['AC'] }],
  ['partially_accepted', { required: FAILURES, permitted: ANY }],
  ['wrong_answer', { required: ['WA'], permitted: ['AC', 'WA'] }],
  ['time_limit_exceeded', { required: ['TLE'], permitted: ['AC', 'TLE'] }],
  ['run_time_error', { required: ['RTE'], permitted: ['AC', 'RTE'] }],
  ['rejected', { required: FAILURES, permitted: ANY }],
  ['brute_force', { required: ['TLE', 'RTE'], permitted: ['AC', 'TLE', 'RTE'] }],
]);

const LEGACY_EXPECTATIONS = new Map<string, Expectation>([
  ...EXPECTATIONS,
  ['time_limit_exceeded', { required: ['TLE'], permitted: ['AC', 'WA', 'TLE'] }],
  ['run_time_error', { required: ['RTE'], permitted: ANY }],
]);

const SUPPORTED_KEY = /^(permitted|required|language|entrypoint|use_for_time_limit|authors|model_solution)$/;

/** `timed` lists the programs from which the time limit is derived. */
export async function readSubmissions(
  problem: Problem,
  rules: UploadRules,
): Promise<{ solutions: Solution[]; timed: Program[] }> {
  const { reader, isLegacy } = problem;
  const root = join(problem.root, 'submissions');
  const file = join(root, 'submissions.yaml');
  const stated = Object.entries(readSettings(problem, file, submissionsSchema) ?? {});
  for (const [glob, rule] of stated) {
    const unchecked = Object.keys(rule ?? {}).filter((key) => !SUPPORTED_KEY.test(key));
    if (unchecked.length > 0) reader.warn(file, `what ${glob} asks under ${unchecked.join(', ')} is not verified`);
  }
  const solutions: Solution[] = [];
  const timed: Program[] = [];
  for (const folderName of namesIn(problem, root)) {
    for (const path of programPaths(problem, join(root, folderName))) {
      const name = portablePath(root, path);
      const rule = stated
        .filter(([glob]) => [name, folderName].some((each) => picomatch.isMatch(each, glob || ' ')))
        .reduce<SubmissionRule>((merged, [, next]) => Object.assign(merged, next), {});
      const usual = (isLegacy ? LEGACY_EXPECTATIONS : EXPECTATIONS).get(folderName);
      if (!usual && !rule.required && !rule.permitted) {
        reader.warn(path, 'in a folder that names no verdict, so it is not verified');
        continue;
      }
      const languages = rules.languages.filter((each) => !rule.language || each === languageFor(rule.language));
      const program = await readSubmission(problem, path, { ...rules, languages }, rule.entrypoint);
      if ('reason' in program) {
        reader.warn(path, `${program.reason}, so it is not verified`);
        continue;
      }
      const toVerdicts = (verdicts = ANY): Verdict[] => verdicts.flatMap((verdict) => VERDICTS[verdict]);
      const partial: Verdict[] = folderName === 'partially_accepted' ? ['partial'] : [];
      const required = [...partial, ...toVerdicts(rule.required ?? usual?.required)];
      const permitted = toVerdicts(rule.permitted ?? usual?.permitted);
      solutions.push({ program, folderName, required, permitted, ...(isLegacy && { onlyFirstFailureCounts: true }) });
      const use = rule.use_for_time_limit ?? true;
      if (use === 'lower' || (use === true && folderName === 'accepted')) timed.push(program);
    }
  }
  return { solutions, timed };
}
