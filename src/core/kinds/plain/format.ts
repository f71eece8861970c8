import * as z from 'zod';
import { caseKeys, fileMapKey } from '../../format/cases.js';
import { compareKey, readComparison, writeComparison } from '../../format/comparison.js';
import { type SuiteSource, type TestFormat, unless } from '../../format/format.js';
import { field, type Stated, setting } from '../../format/stated.js';
import type { SettingsOf } from '../../format/values.js';
import { DEFAULT_TASK, type PlainTask } from './task.js';

const view = z.enum(['text', 'grid']).describe('How differences are shown. Default: text.');

const suiteKeys = { compare: compareKey, view };
const entryKeys = { ...caseKeys, outputFiles: fileMapKey.describe('Files that the program must write.'), ...suiteKeys };

export const plainFormat: TestFormat<PlainTask> = {
  suiteKeys,
  entryKeys,
  async readDefault(source: SuiteSource<SettingsOf<typeof suiteKeys>>) {
    const stated = setting(source.layers, 'compare');
    const compare = (stated && (await readComparison(stated, source))) ?? DEFAULT_TASK.compare;
    return { kind: 'plain', compare, view: setting(source.layers, 'view')?.value ?? DEFAULT_TASK.view };
  },
  async readEntry(entry: Stated<SettingsOf<typeof entryKeys>>, usual = DEFAULT_TASK, source) {
    const stated = field(entry, 'compare');
    const compare = (stated && (await readComparison(stated, source))) ?? usual.compare;
    const rules = { exact: compare.mode === 'exact', hasEvaluator: compare.mode === 'checker', needsExpected: true };
    return { task: { ...usual, compare, view: entry.value.view ?? usual.view }, ...source.readCases(entry, rules) };
  },
  writeDefault: ({ compare, view }, bundle) => ({ compare: writeComparison(compare, bundle), view }),
  writeEntry: ({ task, input, expected, outputFiles }, usual, bundle, stem) => ({
    inputFile: bundle.add(`${stem}.in`, input),
    outputFile: bundle.add(`${stem}.out`, expected),
    outputFiles: bundle.addFiles(`${stem}.files`, outputFiles),
    compare: unless(task.compare, usual?.compare) && writeComparison(task.compare, bundle),
    view: unless(task.view, usual?.view),
  }),
};
