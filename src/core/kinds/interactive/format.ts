import { caseKeys } from '../../format/cases.js';
import { compareKey, evaluatorKeys, readComparison, readEvaluator, writeEvaluator } from '../../format/comparison.js';
import { type SuiteSource, type TestFormat, unless } from '../../format/format.js';
import { clashWith, field, isWritten, type Stated, setting } from '../../format/stated.js';
import { path, type SettingsOf, settings } from '../../format/values.js';
import type { Comparison, Evaluator } from '../../model/comparison.js';
import type { InteractiveTask } from './task.js';

const suiteKeys = {
  interactor: settings({ program: path.describe('Its source file or folder.'), ...evaluatorKeys }).describe(
    "A program that converses with the student's.",
  ),
  compare: compareKey,
};
const entryKeys = {
  ...caseKeys,
  interactor: settings({ args: evaluatorKeys.args, fullScore: evaluatorKeys.fullScore }).describe(
    "Replaces these settings of the suite's interactor.",
  ),
  compare: compareKey,
};

const ONLY_A_CHECKER = 'with an interactor, "compare" can only name a checker';

export const interactiveFormat: TestFormat<InteractiveTask> = {
  suiteKeys,
  entryKeys,
  selectedBy: {
    key: 'interactor',
    noun: 'an interactor',
    example: 'interactor: { program: PROGRAM }',
    wrongKey: { message: 'has no effect with an interactor', advice: 'remove it' },
  },
  async readDefault(source: SuiteSource<SettingsOf<typeof suiteKeys>>) {
    const [stated, statedCompare] = [setting(source.layers, 'interactor'), setting(source.layers, 'compare')];
    const compare = statedCompare && (await readComparison(statedCompare, source));
    if (compare && compare.mode !== 'checker')
      clashWith(source.layers, 'compare', 'interactor')?.reportKey(ONLY_A_CHECKER);
    if (!stated) return undefined;
    if (!isWritten(stated, 'program')) stated.place.reportKey('the interactor has no program', 'add "program"');
    const interactor = await readEvaluator(field(stated, 'program'), stated.value, source);
    return interactor && { kind: 'interactive', interactor, checker: checkerOf(compare) };
  },
  async readEntry(entry: Stated<SettingsOf<typeof entryKeys>>, usual, source) {
    const stated = field(entry, 'compare');
    const compare = stated && (await readComparison(stated, source));
    if (compare && compare.mode !== 'checker') stated.place.reportKey(ONLY_A_CHECKER);
    const task = usual && {
      ...usual,
      interactor: { ...usual.interactor, ...entry.value.interactor },
      checker: checkerOf(compare) ?? usual.checker,
    };
    return { task, ...source.readCases(entry, { exact: false, hasEvaluator: true, needsExpected: false }) };
  },
  writeDefault: ({ interactor }, bundle) => ({ interactor: writeEvaluator('program', interactor, bundle) }),
  writeEntry: ({ task: { interactor, checker }, input, expected }, usual, bundle, stem) => ({
    inputFile: bundle.add(`${stem}.in`, input),
    outputFile: expected.length > 0 ? bundle.add(`${stem}.out`, expected) : undefined,
    interactor: unless(interactor, usual?.interactor) && { args: interactor.args, fullScore: interactor.fullScore },
    compare: checker && writeEvaluator('checker', checker, bundle),
  }),
};

function checkerOf(comparison: Comparison | undefined): Evaluator | undefined {
  return comparison?.mode === 'checker' ? comparison.checker : undefined;
}
