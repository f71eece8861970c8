/** The programs under `submissions/`, each with the verdicts that its folder and `submissions.yaml` ask for. */
import { join } from 'node:path';
import picomatch from 'picomatch';
import type { Program } from '../../core/model/program.js';
import type { Solution, UploadRules } from '../../core/model/suite.js';
import type { Verdict } from '../../core/model/verdict.js';
import { portablePath } from '../tree.js';
import { namesIn, type Problem, readSettings } from './problem.js';
import { languageFor, programFiles, programPaths, toProgram } from './programs.js';
import { type KattisVerdict, type SubmissionRule, submissionsSchema } from './schema.js';

interface Demand {
  readonly required: readonly KattisVerdict[];
  readonly permitted: readonly KattisVerdict[];
}

/** The format has no verdicts of its own for memory and output: a program that passes those limits crashes. */
const VERDICTS: Readonly<Record<KattisVerdict, readonly Verdict[]>> = {
  AC: ['accepted', 'partial'],
  WA: ['wrong-answer'],
  TLE: ['time-limit'],
  RTE: ['runtime-error', 'memory-limit', 'output-limit'],
};

const ANY: readonly KattisVerdict[] = ['AC', 'WA', 'TLE', 'RTE'];
const FAILURES: readonly KattisVerdict[] = ['WA', 'TLE', 'RTE'];

const DEMANDS = new Map<string, Demand>([
  ['accepted', { required: ['AC'], permitted: ['AC'] }],
  ['partially_accepted', { required: FAILURES, permitted: ANY }],
  ['wrong_answer', { required: ['WA'], permitted: ['AC', 'WA'] }],
  ['time_limit_exceeded', { required: ['TLE'], permitted: ['AC', 'TLE'] }],
  ['run_time_error', { required: ['RTE'], permitted: ['AC', 'RTE'] }],
  ['rejected', { required: FAILURES, permitted: ANY }],
  ['brute_force', { required: ['TLE', 'RTE'], permitted: ['AC', 'TLE', 'RTE'] }],
]);

const LEGACY_DEMANDS = new Map<string, Demand>([
  ...DEMANDS,
  ['time_limit_exceeded', { required: ['TLE'], permitted: ['AC', 'WA', 'TLE'] }],
  ['run_time_error', { required: ['RTE'], permitted: ANY }],
]);

const UNDERSTOOD = /^(permitted|required|language|entrypoint|use_for_time_limit|authors|model_solution)$/;

/** `timed` are those that the time limit is derived from. */
export async function readSubmissions(
  problem: Problem,
  rules: UploadRules,
): Promise<{ solutions: Solution[]; timed: Program[] }> {
  const { reader, isLegacy } = problem;
  const root = join(problem.root, 'submissions');
  const file = join(root, 'submissions.yaml');
  const stated = Object.entries(readSettings(problem, file, submissionsSchema) ?? {});
  for (const [glob, rule] of stated) {
    const unchecked = Object.keys(rule ?? {}).filter((key) => !UNDERSTOOD.test(key));
    if (unchecked.length > 0) reader.warn(file, `what ${glob} asks under ${unchecked.join(', ')} is not verified`);
  }
  const solutions: Solution[] = [];
  const timed: Program[] = [];
  for (const filedAs of namesIn(problem, root)) {
    for (const path of programPaths(problem, join(root, filedAs))) {
      const name = portablePath(root, path);
      const rule = stated
        .filter(([glob]) => [name, filedAs].some((each) => picomatch.isMatch(each, glob || ' ')))
        .reduce<SubmissionRule>((merged, [, next]) => Object.assign(merged, next), {});
      const usual = (isLegacy ? LEGACY_DEMANDS : DEMANDS).get(filedAs);
      if (!usual && !rule.required && !rule.permitted) {
        reader.warn(path, 'in a folder that names no verdict, so it is not verified');
        continue;
      }
      const languages = rules.languages.filter((each) => !rule.language || each === languageFor(rule.language));
      const entry = rules.entry ?? rule.entrypoint;
      const program = await toProgram(name, programFiles(problem, path), { ...rules, languages, entry });
      if ('written' in program) {
        reader.warn(path, `${program.written}, so it is not verified`);
        continue;
      }
      const spell = (verdicts = ANY): Verdict[] => verdicts.flatMap((verdict) => VERDICTS[verdict]);
      const short: Verdict[] = filedAs === 'partially_accepted' ? ['partial'] : [];
      const required = [...short, ...spell(rule.required ?? usual?.required)];
      const permitted = spell(rule.permitted ?? usual?.permitted);
      solutions.push({ program, filedAs, required, permitted, ...(isLegacy && { filedByFirstFailure: true }) });
      const use = rule.use_for_time_limit ?? true;
      if (use === 'lower' || (use === true && filedAs === 'accepted')) timed.push(program);
    }
  }
  return { solutions, timed };
}
