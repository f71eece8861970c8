/** Reads a suite that lists other suites as its exercises. */
import { basename, dirname, resolve } from 'node:path';
import { field, quote, type Stated } from '../core/format/stated.js';
import { InputError } from '../core/messages/errors.js';
import { inExercise } from '../core/model/exercises.js';
import { MAX_TESTS } from '../core/model/limits.js';
import type { Exercise, SuiteDraft } from '../core/model/suite.js';
import { kindOf } from '../core/registry.js';
import { roundPoints, sum } from '../core/score/points.js';
import { stemOf } from '../core/text/path.js';
import { SUITE_FILE } from './file-names.js';
import { locate, readFiles } from './paths.js';
import type { SuiteReader } from './reader.js';
import type { SuiteSettings } from './schema.js';
import { findPath, type Tree } from './tree.js';

type Listed = Stated<NonNullable<SuiteSettings['exercises']>[number]>;
type ListedSuite = SuiteDraft & Exercise;

/** Finds the suite of one exercise. Each function returns undefined if there is none. */
export interface ExerciseFinder {
  atPath(tree: Tree, path: string): Promise<SuiteDraft | undefined>;
  bundled(name: string): Promise<SuiteDraft> | undefined;
}

/** Any other setting would have no effect, so it is refused. */
const ALLOWED_KEYS = ['format', 'name', 'title', 'statement', 'exercises'];

/** Returns undefined after it has reported a problem. */
export async function readExercises(
  reader: SuiteReader,
  own: Stated<SuiteSettings>,
  finder: ExerciseFinder,
): Promise<Omit<SuiteDraft, 'name' | 'title' | 'path'> | undefined> {
  for (const key of Object.keys(own.value).filter((each) => !ALLOWED_KEYS.includes(each))) {
    const advice =
      key === 'points' ? 'the full grade is the sum of the exercises' : 'put it in the suite of an exercise';
    own.place.at(key).reportKey(`${quote(key)} cannot be used with "exercises"`, advice);
  }
  const suites: ListedSuite[] = [];
  for (const [index, value] of (own.value.exercises ?? []).entries()) {
    const listed = { ...own, value, place: own.place.at('exercises', index) };
    const suite = await readExercise(reader.tree, listed, finder);
    if (suite && fitsWith(suites, suite, listed)) suites.push(suite);
  }
  const [first] = suites;
  if (!first) return undefined;
  const languages = new Map(suites.flatMap((suite) => suite.languages).map((each) => [JSON.stringify(each), each]));
  return {
    statement: readFiles(reader, field(own, 'statement'), 'raw'),
    folders: [...new Set([...reader.folders(), ...suites.flatMap(({ folders }) => folders)])],
    bundled: false,
    languages: [...languages.values()],
    ...{ solutions: [], validators: [], starter: [], provide: [], parts: [] },
    defaults: first.defaults,
    points: roundPoints(sum(suites.map(({ exercise }) => exercise.points))),
    groups: suites.flatMap(({ groups }) => groups),
    tests: suites.flatMap(({ tests }) => tests),
    withheldTests: sum(suites.map(({ withheldTests }) => withheldTests)),
    warnings: suites.flatMap(({ warnings }) => warnings),
    exercises: suites.map(({ tests, groups, ...settings }) => settings),
  };
}

async function readExercise(tree: Tree, listed: Listed, finder: ExerciseFinder): Promise<ListedSuite | undefined> {
  const stated = field(listed, 'suite');
  if (!stated) {
    if (!listed.place.at('suite').isFaulty())
      listed.place.reportKey('an exercise needs "suite"', 'name its file or folder');
    return undefined;
  }
  const bundled = findPath(tree, resolve(stated.folder, stated.value)) ? undefined : finder.bundled(stated.value);
  const path = bundled ? stated.value : locate(tree, stated);
  if (path === undefined) return undefined;
  const suite = await (bundled ?? finder.atPath(tree, path));
  if (!suite) {
    stated.place.report(`${quote(stated.value)} is not a suite`, 'name a suite file, or a folder of tests');
    return undefined;
  }
  const { name = idFrom(tree, path), points = suite.points } = listed.value;
  return asExercise(suite, { id: name, points });
}

function idFrom(tree: Tree, path: string): string {
  const name = SUITE_FILE.test(basename(path)) ? basename(dirname(path)) : basename(path);
  return (tree.kindOf(path) === 'folder' ? name : stemOf(name)).normalize('NFC');
}

/** Puts the exercise's id in front of the names of its tests and groups, so that they are unique in the whole suite. */
function asExercise(suite: SuiteDraft, exercise: Exercise['exercise']): ListedSuite {
  const named = (name: string): string => inExercise(exercise.id, name);
  const { validatorsByTest, groups, tests } = suite;
  return {
    ...suite,
    exercise,
    validatorsByTest: validatorsByTest && new Map([...validatorsByTest].map(([id, each]) => [named(id), each])),
    groups: groups.map((group) => ({ ...group, name: named(group.name), requires: group.requires?.map(named) })),
    tests: tests.map((test) => ({
      ...test,
      id: named(test.id),
      group: test.group && named(test.group),
      exercise: exercise.id,
    })),
  };
}

function fitsWith(earlier: readonly ListedSuite[], suite: ListedSuite, { place }: Listed): boolean {
  const { id } = suite.exercise;
  // A result has room for only one summary of each kind.
  const kind = kindOf(suite.defaults);
  const sameSummary = kind.summarize && earlier.some((other) => kindOf(other.defaults) === kind);
  if (/[/\\]|^\.+$/.test(id))
    place.at('name').report(`${quote(id)} cannot be the name of a folder`, 'use another name');
  else if (earlier.some(({ exercise }) => exercise.id.toLowerCase() === id.toLowerCase()))
    place.reportKey(`two exercises have the id ${quote(id)}`, 'give one of them another "name"');
  else if (sameSummary) place.reportKey(`only one exercise can be ${kind.format.selectedBy?.noun}`);
  else if (sum([...earlier, suite].map(({ tests }) => tests.length)) > MAX_TESTS)
    throw new InputError(`with the exercise ${quote(id)}, the suite has more than the limit of ${MAX_TESTS} tests`);
  else return true;
  return false;
}
