/** Converts a Kattis problem package, in the legacy or the 2025-09 format, to a `SuiteDraft`. */
import { basename, dirname, join } from 'node:path';
import type { InteractiveTask } from '../../core/kinds/interactive/task.js';
import { DEFAULT_TASK, type PlainTask } from '../../core/kinds/plain/task.js';
import type { Comparison } from '../../core/model/comparison.js';
import { completeLimits, MB } from '../../core/model/limits.js';
import type { NamedFile, Program } from '../../core/model/program.js';
import type { SuiteDraft, Timing } from '../../core/model/suite.js';
import type { Limits, Test } from '../../core/model/test.js';
import { toText } from '../../core/text/bytes.js';
import { cleanText } from '../../core/text/encoding.js';
import { MAX_YAML_BYTES } from '../../node/yaml/read.js';
import { filesAt } from '../programs.js';
import { isInput } from '../test-files.js';
import { filesUnder, type Tree } from '../tree.js';
import { type DataNode, readData, testsUnder } from './data.js';
import { PROBLEM_FILE, type Problem, readProblem, refusal } from './problem.js';
import { readRules } from './rules.js';
import { readScoring } from './scoring.js';
import { readSubmissions } from './submissions.js';
import { defaultComparison, readInputValidators, readOutputValidator } from './validators.js';

/** A package has at least one of these. A legacy package may have no `problem.yaml`. */
const PACKAGE_MARKERS = [PROBLEM_FILE, 'problem_statement', 'submissions/accepted'];

const PACKAGE_FOLDER = /^(data|attachments|submissions|include|(problem_)?statement|\w+_validators?)$/i;

/** Undefined when the folder is not a package. */
export async function suiteFromKattis(tree: Tree, root: string): Promise<SuiteDraft | undefined> {
  const has = (path: string): boolean => tree.kindOf(join(root, path)) !== undefined;
  if (!PACKAGE_MARKERS.some(has)) return undefined;
  if (!has('data')) {
    // A plain folder of tests may also have a `problem.yaml`, or sample programs. It is still read as a plain folder.
    const others = tree.list(root).filter((name) => !PACKAGE_FOLDER.test(name));
    if (others.some((name) => filesUnder(tree, join(root, name)).some(isInput))) return undefined;
    throw refusal(
      root,
      'this Kattis package has no folder called "data". Put its tests in data/sample and data/secret',
    );
  }
  const problem = readProblem(tree, root);
  const data = readData(problem);
  const scoring = readScoring(problem, data);
  const rules = readRules(problem);
  const validator = await readOutputValidator(problem);
  const { solutions, timed } = await readSubmissions(problem, rules);
  const limits = limitsOf(problem);
  const tests = testsUnder(data).map((test) => {
    const { weight = 0, group, fullScore = 0 } = scoring.tests.get(test.id) ?? {};
    const { args = [], hint } = test.settings;
    return {
      id: test.id,
      hidden: !test.id.startsWith('sample/'),
      weight,
      group,
      ...(hint?.trim() && { hint: { text: hint.trim() } }),
      limits,
      args,
      data: test.files,
      input: test.input,
      expected: test.answer,
      outputFiles: [],
      task: taskOf(problem, comparisonOf(problem, test, validator, fullScore)),
    };
  });
  const suite = {
    name: basename(root)
      .replace(/\.(zip|kpp)$/i, '')
      .normalize('NFC'),
    title: titleOf(problem),
    path: tree.zip ?? root,
    bundled: false,
    ...rules,
    ...handoutsOf(problem),
    solutions,
    ...(await readInputValidators(problem, testsUnder(data))),
    points: scoring.points,
    defaults: { limits, task: taskOf(problem, comparisonOf(problem, data, validator, 0)) },
    parts: [],
    groups: scoring.groups,
    tests,
    timing: timingOf(problem, timed, tests),
    withheldTests: 0,
  };
  return { ...suite, folders: problem.reader.folders(), warnings: problem.reader.warnings() };
}

/** An aval suite file may also be called `problem.yaml`. It has no `data/secret` folder beside it, and it has tests. */
export function isPackageFile(tree: Tree, path: string): boolean {
  if (basename(path) !== PROBLEM_FILE) return false;
  const has = (folder: string): boolean => tree.kindOf(join(dirname(path), folder)) === 'folder';
  if (has('data/secret')) return true;
  const hasOtherFolder = ['data/sample', 'submissions/accepted', 'problem_statement'].some(has);
  return hasOtherFolder && !/\b(tests|extends)["']? *:/.test(toText(cleanText(tree.read(path, MAX_YAML_BYTES))));
}

function taskOf({ isInteractive }: Problem, compare: Comparison): PlainTask | InteractiveTask {
  return isInteractive && compare.mode === 'checker'
    ? { kind: 'interactive', interactor: compare.checker }
    : { ...DEFAULT_TASK, compare };
}

function comparisonOf(problem: Problem, node: DataNode, program: Program | undefined, fullScore: number): Comparison {
  const { validator_flags: common = [], limits } = problem.settings;
  const args = [...common, ...(node.settings.output_validator_args ?? node.settings.output_validator_flags ?? [])];
  if (!program) return defaultComparison(problem, node.path, args);
  const timeMs = toMs(limits?.validation_time ?? 60);
  return { mode: 'checker', checker: { program, protocol: 'kattis', args, fullScore, timeMs } };
}

function limitsOf({ settings }: Problem): Limits {
  const { time_limit: seconds, memory = 2048, output = 8 } = settings.limits ?? {};
  return completeLimits({
    cpuMs: seconds && toMs(seconds),
    memoryKb: Math.ceil(memory * 1024),
    outputBytes: Math.ceil(output * MB),
  });
}

function timingOf(problem: Problem, programs: readonly Program[], tests: readonly Test[]): Timing | undefined {
  const { limits = {} } = problem.settings;
  if (limits.time_limit !== undefined) return undefined;
  for (const path of ['domjudge-problem.ini', '.timelimit'].map((name) => join(problem.root, name))) {
    if (problem.reader.tree.kindOf(path))
      problem.reader.warn(path, "is DOMjudge's, and is not read. State a time limit in problem.yaml, or give --time");
  }
  if (programs.length === 0) {
    const usual = `${completeLimits().cpuMs / 1000} s`;
    problem.reader.warn(problem.root, `has no accepted submission to derive a time limit from, so it is ${usual}`);
    return undefined;
  }
  const factor = limits.time_multipliers?.ac_to_time_limit ?? limits.time_multiplier ?? (problem.isLegacy ? 5 : 2);
  return { programs, tests, factor, stepMs: toMs(limits.time_resolution ?? 1) };
}

function handoutsOf({ reader, root }: Problem): Pick<SuiteDraft, 'statement' | 'starter'> {
  const filesIn = (name: string): NamedFile[] =>
    reader.tree.kindOf(join(root, name)) === 'folder' ? filesAt(reader, join(root, name)) : [];
  const statement = [...filesIn('problem_statement'), ...filesIn('statement')]
    // Older packages keep slides that explain the solution in the statement's folder.
    .filter(({ path }) => !/(^|[^a-z])(solution|editorial|solu[cç])/i.test(path))
    .map((file) => ({ ...file, path: `statement/${file.path}` }));
  return { statement, starter: filesIn('attachments') };
}

function titleOf({ settings: { name } }: Problem): string | undefined {
  return typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name;
}

function toMs(seconds: number): number {
  return Math.max(1, Math.round(seconds * 1000));
}
