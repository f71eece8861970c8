import * as z from 'zod';
import { caseKeys } from '../../format/cases.js';
import { compareKey, readComparison, toleranceKey, writeComparison } from '../../format/comparison.js';
import type { SuiteSource, TestFormat } from '../../format/format.js';
import { field, isWritten, mayHave, type Stated, setting } from '../../format/stated.js';
import { path, type SettingsOf, settings, yamlText } from '../../format/values.js';
import type { Comparison } from '../../model/comparison.js';
import { MB } from '../../model/limits.js';
import { NO_BYTES, toBytes, toText } from '../../text/bytes.js';
import { DEFAULT_TASK } from '../plain/task.js';
import type { typedKeys } from '../plain/typed-format.js';
import { type ByLanguage, CALL_LANGUAGES, type CallTask, textFor } from './model.js';
import { readValue } from './read-value.js';
import { MAX_VALUE_MB, parseJson, toJson, toValue } from './value.js';

const text = yamlText.trim().min(1);
const byLanguage = z.union([text, settings(Object.fromEntries(CALL_LANGUAGES.map((id) => [id, text])))]);

const { input, inputFile, output, outputFile, generate } = caseKeys;
const entryKeys = {
  call: byLanguage.describe("Code that calls the student's code, or a map of that by language."),
  returns: z.unknown().describe("The value that the call must give. Default: the reference's value."),
  returnsFile: path.describe('A JSON file that holds that value.'),
  raises: byLanguage.describe('The exception that the call must raise, or `any`, or a map of that by language.'),
  tolerance: toleranceKey.describe('For a call, short for `compare: { tolerance }`.'),
  input,
  inputFile,
  output,
  outputFile,
  generate,
  compare: compareKey,
};

type Entry = Stated<SettingsOf<typeof entryKeys>>;
type Source = SuiteSource<
  SettingsOf<typeof typedKeys> & { readonly compare?: z.output<typeof compareKey>; readonly languages?: object }
>;

const EXPECTATIONS = ['returns', 'returnsFile', 'raises'] as const;

export const callFormat: TestFormat<CallTask> = {
  suiteKeys: {},
  entryKeys,
  selectedBy: {
    key: 'call',
    inEntry: true,
    noun: 'a call',
    example: 'call: area(3, 4)',
    wrongKey: { message: 'has no effect with a call', advice: 'remove it' },
  },
  async readDefault(source: Source) {
    const stated = setting(source.layers, 'compare');
    const given = stated && (await readComparison(stated, source));
    // The suite's checker is for its other tests.
    const compare = given && given.mode !== 'checker' ? given : DEFAULT_TASK.compare;
    return { kind: 'call', call: '', compare, hasOutput: false };
  },
  async readEntry(entry: Entry, usual, source: Source) {
    const { call, raises } = entry.value;
    const hasOutput = isWritten(entry, 'output') || isWritten(entry, 'outputFile');
    checkKeys(entry, hasOutput, source);
    const compare = (await readOwnComparison(entry, hasOutput, source)) ?? usual?.compare ?? DEFAULT_TASK.compare;
    const hasInput = isWritten(entry, 'inputFile') || isWritten(entry, 'generate');
    const withInput = { ...entry, value: { ...(!hasInput && { input: '' }), ...entry.value } };
    // As with a checker, a test needs no expected output.
    const rules = { exact: compare.mode === 'exact', hasEvaluator: true, needsExpected: false };
    const { cases, numbered } = source.readCases(withInput, rules);
    const returns = readReturns(entry, source);
    return {
      task: call ? { kind: 'call', call, returns, raises, compare, hasOutput } : undefined,
      cases: cases.map(({ fileId: _, ...content }) => content),
      numbered,
    };
  },
  writeEntry: ({ task, input, expected }, _, bundle, stem) => ({
    call: task.call,
    returnsFile: task.returns && bundle.add(`${stem}.json`, task.returns),
    raises: task.raises,
    inputFile: input.length > 0 ? bundle.add(`${stem}.in`, input) : undefined,
    outputFile: task.hasOutput ? bundle.add(`${stem}.out`, expected) : undefined,
    compare: task.hasOutput || 'tolerance' in task.compare ? writeComparison(task.compare, bundle) : undefined,
  }),
};

function checkKeys(entry: Entry, hasOutput: boolean, { layers }: Source): void {
  const { value, place } = entry;
  const [first, ...others] = EXPECTATIONS.filter((key) => isWritten(entry, key));
  for (const key of others) place.at(key).reportKey(`"${key}" cannot go with "${first}"`, 'remove one');
  if (!first && !hasOutput && !mayHave(layers, 'reference')) {
    const advice = 'add "returns", "raises" or "output", or name a "reference"';
    place.reportKey('this call has no expected value, and the suite has no reference', advice);
  }
  const [prompts, echo] = [setting(layers, 'prompts')?.value === 'ignore', setting(layers, 'echo')?.value];
  if ((prompts || echo) && hasOutput && ['input', 'inputFile', 'generate'].some((key) => isWritten(entry, key))) {
    const message = `the suite's "${prompts ? 'prompts: ignore' : 'echo: true'}" does not apply to what a call prints`;
    place.at('call').reportKey(message, 'move that setting to the tests that run the whole program');
  }
  const stated = setting(layers, 'languages')?.value ?? [];
  const allowed: readonly string[] = Array.isArray(stated) ? stated : Object.keys(stated);
  const uncallable = allowed.find((id) => !CALL_LANGUAGES.some((each) => each === id));
  if (uncallable) place.at('call').reportKey(`calls do not work in ${uncallable}`, 'remove it from "languages"');
  const called = CALL_LANGUAGES.filter((id) => textFor(value.call, id));
  const requireTexts = (key: 'call' | 'raises', texts: ByLanguage | undefined, ids: readonly string[]): void => {
    const lacking = ids.filter((id) => texts && !textFor(texts, id) && !place.at(key, id).isFaulty());
    if (lacking.length > 0)
      place.at(key).reportKey(`"${key}" has nothing for ${lacking.join(', ')}`, 'add it, or change "languages"');
  };
  if (typeof value.call === 'object' && Object.keys(value.call).length === 0)
    place.at('call').report('"call" is empty');
  else if (!uncallable) requireTexts('call', value.call, allowed);
  requireTexts('raises', value.raises, allowed.length === 0 && typeof value.call === 'object' ? called : allowed);
  if (value.raises && allowed.includes('c'))
    place.at('raises').reportKey('C has no exceptions', 'remove this test, or remove c from "languages"');
}

async function readOwnComparison(entry: Entry, hasOutput: boolean, source: Source): Promise<Comparison | undefined> {
  const { value, place } = entry;
  const stated = field(entry, 'compare');
  if (value.tolerance !== undefined) {
    if (stated) place.at('tolerance').reportKey('"tolerance" cannot go with "compare"', 'move it into "compare"');
    return readComparison({ ...entry, value: { tolerance: value.tolerance } }, source);
  }
  const compare = stated && (await readComparison(stated, source));
  if (compare?.mode === 'checker')
    place.at('compare').reportKey('a call cannot have a checker', 'check the value in the call');
  else if (compare && !hasOutput && !('tolerance' in compare))
    place.at('compare').reportKey('only a tolerance applies to the value of a call', 'remove this, or add "output"');
  return compare;
}

function readReturns(entry: Entry, source: Source): Uint8Array | undefined {
  if ('returns' in entry.value) return toBytes(toJson(readValue(entry.value.returns, entry.place.at('returns'))));
  const file = field(entry, 'returnsFile');
  if (!file) return undefined;
  const rules = { exact: false, hasEvaluator: false, needsExpected: false };
  const [read] = source.readCases({ ...file, value: { inputFile: file.value } }, rules).cases;
  const json = parseJson(toText(read?.input instanceof Uint8Array ? read.input : NO_BYTES));
  if (json === undefined) file.place.report('this file does not hold a JSON value');
  const value = toBytes(toJson(toValue(json)));
  if (value.length > MAX_VALUE_MB * MB) file.place.report(`this value is larger than the limit of ${MAX_VALUE_MB} MB`);
  return value;
}
