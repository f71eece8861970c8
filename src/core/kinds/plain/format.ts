import * as z from 'zod';
import { caseKeys, fileMapKey, type TestCase } from '../../format/cases.js';
import { compareKey, readComparison, writeComparison } from '../../format/comparison.js';
import { type SuiteSource, type TestFormat, unless } from '../../format/format.js';
import { field, quote, type Stated, setting } from '../../format/stated.js';
import { refuse, type SettingsOf, yamlText } from '../../format/values.js';
import { decode } from '../../text/decode.js';
import { DEFAULT_TASK, type PlainTask } from './task.js';
import { readEchoed, readTyping, typedKeys, writeTyping } from './typed-format.js';

const view = z.enum(['text', 'grid']).describe('How differences are shown. Default: text.');

const exit = yamlText
  .transform((text, context) => {
    if (text === 'any') return text;
    if (/^\d+$/.test(text) && Number(text) <= 255) return Number(text);
    return refuse(context, { message: `${quote(text)} is not an exit status`, advice: 'write 0 to 255, or any' });
  })
  .describe('The status that the program must end with, or any. A crash always fails. Default: 0.');

const suiteKeys = { compare: compareKey, view, exit, ...typedKeys };
const entryKeys = { ...caseKeys, outputFiles: fileMapKey.describe('Files that the program must write.'), ...suiteKeys };

export const plainFormat: TestFormat<PlainTask> = {
  suiteKeys,
  entryKeys,
  async readDefault(source: SuiteSource<SettingsOf<typeof suiteKeys>>) {
    const stated = setting(source.layers, 'compare');
    const compare = (stated && (await readComparison(stated, source))) ?? DEFAULT_TASK.compare;
    const exit = setting(source.layers, 'exit')?.value;
    const view = setting(source.layers, 'view')?.value ?? DEFAULT_TASK.view;
    return { kind: 'plain', compare, view, ...(exit !== undefined && { exit }), ...readTyping(source.layers) };
  },
  async readEntry(
    entry: Stated<SettingsOf<typeof entryKeys>>,
    usual: PlainTask = DEFAULT_TASK,
    source: SuiteSource<SettingsOf<typeof suiteKeys>>,
  ) {
    const stated = field(entry, 'compare');
    const compare = (stated && (await readComparison(stated, source))) ?? usual.compare;
    const rules = { exact: compare.mode === 'exact', hasEvaluator: compare.mode === 'checker', needsExpected: true };
    const { view = usual.view, exit = usual.exit } = entry.value;
    const { cases, numbered } = source.readCases(entry, rules);
    if (compare.mode === 'regex') await checkPatterns(entry, cases);
    const typing = readTyping(source.layers, entry);
    const task = { kind: 'plain', compare, view, ...(exit !== undefined && { exit }), ...typing } as const;
    return { task, cases: readEchoed(source.layers, entry, typing, cases), numbered };
  },
  writeDefault: ({ compare, view, exit, ...typing }, bundle) => ({
    compare: writeComparison(compare, bundle),
    view,
    exit,
    ...writeTyping(typing),
  }),
  writeEntry: ({ task, input, expected, outputFiles }, usual, bundle, stem) => ({
    inputFile: bundle.add(`${stem}.in`, input),
    outputFile: bundle.add(`${stem}.out`, expected),
    outputFiles: bundle.addFiles(`${stem}.files`, outputFiles),
    compare: unless(task.compare, usual?.compare) && writeComparison(task.compare, bundle),
    view: unless(task.view, usual?.view),
    exit: unless(task.exit, usual?.exit),
    ...writeTyping(task, usual),
  }),
};

async function checkPatterns({ place, value }: Stated<object>, cases: readonly TestCase[]): Promise<void> {
  const { patternError } = await import('../../judge/pattern.js');
  for (const { fileId, expected, outputFiles } of cases) {
    const texts = [expected, ...outputFiles.map(({ content }) => content)];
    const test = fileId === undefined ? 'this test' : `the test ${fileId}`;
    if (texts.includes(undefined)) {
      const advice = 'write the pattern in "output", or give this test "compare: lines"';
      return place.reportKey(`${test} has no pattern, and the reference cannot make one`, advice);
    }
    const error = texts.map((text) => text && patternError(decode(text))).find(Boolean);
    if (!error) continue;
    const advice = 'put \\ before a sign such as ( or *. There is no lookahead, lookbehind or back reference';
    return ('output' in value ? place.at('output') : place).report(
      `the pattern of ${test} is not valid: ${error}`,
      advice,
    );
  }
}
