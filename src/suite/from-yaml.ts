import { basename, dirname, extname } from 'node:path';
import { readGame } from '../core/kinds/mastermind/format.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { isFixedSecret } from '../core/model/suite.js';
import type { Problem } from '../node/yaml/problems.js';
import { throwProblems } from '../node/yaml/read.js';
import { DEFAULT_COMPARISON, type ReadTool, readComparison, readEvaluator } from './compare.js';
import { checkRequirements, checkSharedFolders, readGroups } from './groups.js';
import { readLanguages } from './languages.js';
import { clashWith, everySetting, type Layers, mayHave, readLayers, setting } from './layers.js';
import { programAt, readSolutions, toolAt } from './programs.js';
import { SuiteReader } from './reader.js';
import type { SuiteSettings } from './schema.js';
import { field, items, landFiles, workingName } from './stated.js';
import type { SuiteTraits } from './test-rules.js';
import { readTests, toLimits } from './tests.js';
import type { Tree } from './tree.js';

export const SUITE_FILE = /^suite\.ya?ml(\.txt)?$/i;

/** Reads a suite file and all that it names. It throws one error with every problem that it can find. */
export function suiteFromYaml(tree: Tree, path: string): SuiteDraft {
  const problems: Problem[] = [];
  const layers = readLayers(tree, path, problems);
  const [own] = layers;
  const reader = new SuiteReader(tree, path, setting(layers, 'verbatim')?.value);
  for (const layer of layers) if (layer === own || layer.value.tests) reader.guard(layer.path);
  const filesOf = (key: 'statement' | 'starter' | 'provide') =>
    landFiles(
      reader,
      items(setting(layers, key)).map((source) => ({ source })),
      'raw',
    );

  const languages = readLanguages(layers);
  const statedEntry = setting(layers, 'entry');
  const entry = statedEntry && workingName(statedEntry.value, statedEntry.place);
  const provide = filesOf('provide');
  const solutionRules = { languages: languages.forSolutions, entry, provide };
  const readTool: ReadTool = (stated) => toolAt(reader, stated, languages.forTools);

  let limits: SuiteSettings['limits'] = {};
  for (const { value } of everySetting(layers, 'limits')) limits = { ...limits, ...value };
  const statedCompare = setting(layers, 'compare');
  const compare = statedCompare && readComparison(statedCompare, readTool);
  if (compare && compare.mode !== 'checker') {
    clashWith(layers, 'compare', 'interactor')?.reportKey('with an interactor, "compare" can only name a checker');
  }

  const settings = {
    name: own.value.name ?? defaultName(path),
    title: own.value.title?.trim(),
    path: tree.zip ?? path,
    bundled: false,
    statement: filesOf('statement'),
    entry,
    languages: languages.allowed,
    reference: programAt(reader, setting(layers, 'reference'), solutionRules),
    solutions: readSolutions(reader, setting(layers, 'solutions'), solutionRules),
    generator: readTool(setting(layers, 'generator')),
    validators: items(setting(layers, 'validator'))
      .flatMap((stated) => readTool(stated) ?? [])
      .map((program) => ({ program, args: [], legalStatus: 0 })),
    starter: filesOf('starter'),
    provide,
    points: setting(layers, 'points')?.value ?? 100,
    defaults: {
      limits: toLimits(limits),
      compare: compare ?? DEFAULT_COMPARISON,
      view: setting(layers, 'view')?.value ?? 'text',
    },
    ...readGame(layers),
    interactor: readInteractor(layers, readTool),
    groups: readGroups(layers),
    withheldTests: setting(layers, 'withheld')?.value ?? 0,
  };
  const isGroupInDoubt = (name: string): boolean =>
    mayHave(layers, 'groups') &&
    (!setting(layers, 'groups') || layers.some(({ place }) => place.at('groups', name).isFaulty()));
  const entries = setting(layers, 'tests');
  const context = { ...settings, ...traitsOf(layers), reader, readTool, limits, isGroupInDoubt };
  const tests = entries ? readTests(entries, context) : [];
  if (entries) for (const check of [checkSharedFolders, checkRequirements]) check(entries, settings.groups);
  checkWhole(layers, { ...settings, tests }, problems.length === 0);
  throwProblems(problems);
  const warnings = [...layers.flatMap((layer) => layer.warnings), ...reader.warnings()];
  return { ...settings, tests, folders: reader.folders(), warnings };
}

/** The folder's name, plus -STEM for a file that is not called suite.yaml. */
export function defaultName(path: string): string {
  const folder = basename(dirname(path)).replace(/\.zip$/i, '');
  return (SUITE_FILE.test(basename(path)) ? folder : `${folder}-${basename(path, extname(path))}`).normalize('NFC');
}

function traitsOf(layers: Layers): SuiteTraits {
  // With a base file missing, the tests themselves are the best clue to what kind of suite was meant.
  const hasSecrets = setting(layers, 'tests')?.value.some((test) => test.secret ?? test.secrets) === true;
  const isGame = setting(layers, 'game') !== undefined || (mayHave(layers, 'game') && hasSecrets);
  const isInteractive = layers.some(({ value, place }) => value.interactor || place.at('interactor').isFaulty());
  return {
    kind: isGame ? 'game' : isInteractive ? 'interactive' : 'plain',
    hasReference: mayHave(layers, 'reference'),
    hasGenerator: mayHave(layers, 'generator'),
  };
}

function readInteractor(layers: Layers, readTool: ReadTool): SuiteDraft['interactor'] {
  const stated = setting(layers, 'interactor');
  if (!stated) return undefined;
  if (setting(layers, 'game')) stated.place.reportKey('a suite has an interactor or a game, not both', 'remove one');
  const program = field(stated, 'program');
  if (!program && !stated.place.at('program').isFaulty())
    stated.place.reportKey('the interactor has no program', 'add "program"');
  return readEvaluator(program, stated.value, readTool);
}

/** `isComplete`: no test was left out for a fault, so sums over the tests mean something. */
function checkWhole(
  layers: Layers,
  suite: Pick<SuiteDraft, 'tests' | 'efficiency' | 'withheldTests'>,
  isComplete: boolean,
): void {
  for (const key of ['compare', 'view', 'generator', 'validator'] as const) {
    clashWith(layers, key, 'game')?.reportKey(`"${key}" has no effect in a game`, 'remove it');
  }
  const entries = setting(layers, 'tests');
  if (entries ? entries.value.length === 0 : !mayHave(layers, 'tests')) {
    (entries ?? layers[0]).place.reportKey('the suite has no tests', 'list some under "tests", such as "- input: 2 3"');
  }
  // What a bundle lacks, its withheld tests may have.
  if (!entries?.value.length || suite.withheldTests > 0) return;
  if (entries.value.every(({ weight }) => weight === 0)) {
    entries.place.reportKey('the weights of the tests add up to 0', 'give some test a weight, or there is no score');
  }
  const hasFixedSecret = suite.tests.some(({ task }) => task.kind === 'game' && isFixedSecret(task.secret));
  if (isComplete && suite.efficiency && !hasFixedSecret) {
    const place = everySetting(layers, 'game').findLast(({ value }) => value.efficiency)?.place;
    place?.at('efficiency').reportKey('"efficiency" needs a game with a fixed secret', 'add one to the tests');
  }
}
