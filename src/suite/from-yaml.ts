import type { SuiteSource } from '../core/format/format.js';
import { everySetting, isWritten, items, mayHave, setting } from '../core/format/stated.js';
import type { InputValidator, PartSettings, SuiteDraft } from '../core/model/suite.js';
import { PART_KINDS, partKindOf } from '../core/registry.js';
import { roundPoints, sum } from '../core/score/points.js';
import type { Problem } from '../node/yaml/problems.js';
import { throwProblems } from '../node/yaml/read.js';
import { type ExerciseFinder, readExercises } from './exercises.js';
import { defaultName } from './file-names.js';
import { checkRequirements, checkSharedFolders, readGroups } from './groups.js';
import { readLanguages } from './languages.js';
import { readLayers, type SuiteLayers } from './layers.js';
import { readFiles } from './paths.js';
import { programAt, readSolutions, toolAt } from './programs.js';
import { readProvided } from './provided.js';
import { SuiteReader } from './reader.js';
import type { SuiteSettings } from './schema.js';
import { selectKind } from './select-kind.js';
import { readCases } from './test-cases.js';
import { readTests, toLimits } from './tests.js';
import type { Tree } from './tree.js';

/**
 * Reads a suite file and the files that it names. Throws one error that lists every problem found. Without `finder`, the
 * suite is itself an exercise.
 */
export async function suiteFromYaml(tree: Tree, path: string, finder?: ExerciseFinder): Promise<SuiteDraft> {
  const problems: Problem[] = [];
  const layers = readLayers(tree, path, problems);
  const [own] = layers;
  const reader = new SuiteReader(tree, path, setting(layers, 'verbatim')?.value);
  for (const layer of layers) if (layer === own || layer.value.tests) reader.markPrivate(layer.path);

  const identity = {
    name: own.value.name ?? defaultName(path),
    title: own.value.title?.trim(),
    path: tree.zip ?? path,
  };
  const exercises = setting(layers, 'exercises');
  if (exercises && finder && own.value.exercises) {
    const whole = await readExercises(reader, own, finder);
    throwProblems(problems);
    if (whole) return { ...identity, ...whole, warnings: [...own.warnings, ...whole.warnings] };
  }
  exercises?.place.reportKey(
    `"exercises" cannot be in ${own.value.exercises ? 'the suite of an exercise' : 'a base file'}`,
  );
  if (exercises || isWritten(own, 'exercises')) throwProblems(problems);

  const languages = readLanguages(layers);
  const provided = readProvided(reader, layers, languages.allowed);
  const solutionRules = { languages: languages.forSolutions, ...provided };
  const source: SuiteSource<SuiteSettings> = {
    layers,
    readTool: (stated) => toolAt(reader, stated, languages.forTools),
    readCases: (stated, rules) => readCases(reader, layers, stated, rules),
  };
  let limits: SuiteSettings['limits'] = {};
  for (const { value } of everySetting(layers, 'limits')) limits = { ...limits, ...value };
  const kind = selectKind(layers);
  const task = await kind.format.readDefault(source);
  const validators: InputValidator[] = [];
  for (const stated of items(setting(layers, 'validator'))) {
    const program = await source.readTool(stated);
    // A course's base file may name a validator that is not meant for a kind with built-in inputs.
    if (program && !kind.builtInInputs) validators.push({ program, args: [], legalStatus: 0 });
  }
  const settings = {
    ...identity,
    bundled: false,
    statement: readFiles(reader, setting(layers, 'statement'), 'raw'),
    ...provided,
    languages: languages.allowed,
    reference: await programAt(reader, setting(layers, 'reference'), solutionRules),
    solutions: await readSolutions(reader, setting(layers, 'solutions'), solutionRules),
    generator: await source.readTool(setting(layers, 'generator')),
    validators,
    starter: readFiles(reader, setting(layers, 'starter'), 'raw'),
    points: setting(layers, 'points')?.value ?? 100,
    defaults: { limits: toLimits(limits), task: task ?? { kind: kind.name } },
    groups: readGroups(layers),
    withheldTests: setting(layers, 'withheld')?.value ?? 0,
  };
  const entries = setting(layers, 'tests');
  const tests = entries ? await readTests(entries, { ...settings, source, reader, kind, task, limits }) : [];
  if (entries) for (const check of [checkSharedFolders, checkRequirements]) check(entries, settings.groups);
  const isComplete = problems.length === 0 && settings.withheldTests === 0 && tests.length > 0;
  const parts = PART_KINDS.flatMap(({ format }) => format.read(source, task, isComplete ? tests : undefined));
  checkRubric(layers, parts, settings.points);
  checkWeights(layers, settings.withheldTests);
  throwProblems(problems);
  const warnings = [...layers.flatMap((layer) => layer.warnings), ...reader.warnings()];
  return { ...settings, parts, tests, folders: reader.folders(), warnings };
}

/** The rubric must fit in the suite's points, and must not share an id with another part. */
function checkRubric(layers: SuiteLayers, parts: readonly PartSettings[], points: number): void {
  const rubric = setting<SuiteSettings & { rubric?: { id?: string }[] }, 'rubric'>(layers, 'rubric');
  const taken = roundPoints(sum(parts.map((part) => partKindOf(part).maxPoints?.(part, points) ?? 0)));
  if (taken > points) {
    const advice = 'raise "points", which is the full grade with the rubric in it';
    rubric?.place.reportKey(`${taken} points are not for the tests, but the suite has only ${points}`, advice);
  }
  for (const [at, { id = '' }] of rubric?.value.entries() ?? []) {
    if (parts.some((part) => part.kind !== 'rubric' && (part.id ?? part.kind) === id))
      rubric?.place.at(at, 'id').report(`another part of the grade is called "${id}"`, 'use another id');
  }
}

function checkWeights(layers: SuiteLayers, withheldTests: number): void {
  const entries = setting(layers, 'tests');
  // In a bundle, all the tests of an exercise may be withheld.
  if (entries ? entries.value.length + withheldTests === 0 : !mayHave(layers, 'tests')) {
    (entries ?? layers[0]).place.reportKey('the suite has no tests', 'list some under "tests", such as "- input: 2 3"');
  }
  // In a bundle, the withheld tests may be the ones that have weight.
  if (!entries?.value.length || withheldTests > 0) return;
  if (entries.value.every(({ weight }) => weight === 0)) {
    entries.place.reportKey('the weights of the tests add up to 0', 'give some test a weight, or there is no score');
  }
}
