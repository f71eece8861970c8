import type { TestFormat } from '../../format/format.js';
import { field, mayHave, quote, type Stated } from '../../format/stated.js';
import { path, type SettingsOf, yamlText } from '../../format/values.js';
import { NO_BYTES } from '../../text/bytes.js';
import { sha256 } from '../../text/sha256.js';
import { visible } from '../../text/visible.js';
import { FRAMEWORKS, frameworkOf, languageWith } from './frameworks.js';
import { testFileOf, type UnitTask } from './model.js';

const entryKeys = {
  unit: path.describe('A file of unit tests: pytest, unittest, JUnit 4, JUnit 5 or node:test. Each case is one test.'),
  case: yamlText.min(1).describe('Only this case of the "unit" file. Default: all that run on the reference.'),
};

const NO_TESTS = { task: undefined, cases: [], numbered: false };

export const unitFormat: TestFormat<UnitTask> = {
  suiteKeys: {},
  entryKeys,
  selectedBy: {
    key: 'unit',
    inEntry: true,
    noun: 'unit tests',
    example: 'unit: test_bank.py',
    wrongKey: { message: 'has no effect on unit tests', advice: 'the test file says what is expected' },
  },
  readDefault: async () => undefined,
  async readEntry(entry: Stated<SettingsOf<typeof entryKeys>>, _, source) {
    const stated = field(entry, 'unit');
    if (!stated) return NO_TESTS;
    if ('args' in entry.value) entry.place.at('args').reportKey('"args" has no effect on unit tests', 'remove it');
    const name = entry.value.case;
    if (name === undefined && !mayHave(source.layers, 'reference'))
      stated.place.report(
        'the cases of this file are found by running it on the reference',
        'add "reference" to the suite',
      );
    if (!/\.(py|java|[cm]?js)$/i.test(stated.value)) {
      stated.place.report(`${quote(stated.value)} is not a Python, Java or JavaScript file`, 'name one test file');
      return NO_TESTS;
    }
    const read = await source.readTool(stated);
    const framework = read && frameworkOf(read);
    if (read && !framework)
      stated.place.report(
        `${quote(stated.value)} uses no test framework that aval knows`,
        'import JUnit or node:test in it',
      );
    if (!read || !framework) return NO_TESTS;
    const file = { ...read, language: languageWith(FRAMEWORKS[framework]) };
    const fileId = name === undefined ? file.entry : caseId(file.entry, name);
    return {
      task: { kind: 'unit', framework, file, ...(name !== undefined && { case: name }) },
      cases: [{ fileId, input: NO_BYTES, outputFiles: [] }],
      numbered: false,
    };
  },
  writeEntry({ task }, _, bundle) {
    const { path, content } = testFileOf(task);
    return { unit: bundle.add(`tests/unit-${sha256(content).slice(0, 6)}/${path}`, content), case: task.case };
  },
};

/** An id is one line, although the name of a case may be any text. */
export function caseId(prefix: string, name: string): string {
  return `${prefix}/${visible(name)}`.normalize('NFC');
}
