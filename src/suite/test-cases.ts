import { posix, resolve } from 'node:path';
import type { CaseEntry, CaseRules, TestCase } from '../core/format/cases.js';
import type { EntryTests } from '../core/format/format.js';
import { field, isWritten, items, mayHave, quote, type Stated } from '../core/format/stated.js';
import type { TestDraft } from '../core/model/test.js';
import { NO_BYTES, toBytes } from '../core/text/bytes.js';
import type { SuiteLayers } from './layers.js';
import { locate, missingPathAdvice, namedSources, reporting, workingName } from './paths.js';
import type { SuiteReader } from './reader.js';
import { EXPECTED_EXTENSIONS, matchFiles, readPairs, splitName, warnOfEmpty, warnOfOrphans } from './test-files.js';
import { findPath, portablePath } from './tree.js';

type Case = Omit<TestCase, 'outputFiles'>;
type Key = keyof CaseEntry;

interface FileRules {
  readonly exact: boolean;
  /** The source of an expected output that the suite leaves out. A checker or an interactor may not need one. */
  readonly fallback: 'reference' | 'evaluator' | 'none';
}

const INPUT_KEYS: readonly Key[] = ['input', 'inputFile', 'files', 'generate'];
const OUTPUT_KEYS: readonly Key[] = ['output', 'outputFile'];
const ADD_REFERENCE = 'name a "reference" to make the expected output';

/** The inputs and expected outputs of one test entry. */
export function readCases(
  reader: SuiteReader,
  layers: SuiteLayers,
  entry: Stated<CaseEntry>,
  rules: CaseRules,
): Omit<EntryTests, 'task'> {
  const { exact, hasEvaluator, needsExpected } = rules;
  const hasReference = mayHave(layers, 'reference');
  const numbered = (entry.value.files ?? entry.value.generate) !== undefined;
  if (!checkKeys(entry, mayHave(layers, 'generator'), needsExpected && !hasReference)) return { cases: [], numbered };
  const fallback = needsExpected && hasReference ? 'reference' : hasEvaluator ? 'evaluator' : 'none';
  const outputFiles = readOutputFiles(reader, entry, exact, hasReference);
  const cases = readInputs(reader, entry, { exact, fallback }).map(({ expected, ...rest }) => ({
    ...rest,
    expected: expected ?? (fallback === 'reference' ? undefined : NO_BYTES),
    outputFiles,
  }));
  return { cases, numbered };
}

/** Reports keys that conflict or are missing. Returns false when the entry's tests cannot be made. */
function checkKeys(entry: Stated<CaseEntry>, hasGenerator: boolean, mustStateOutput: boolean): boolean {
  const { value, place } = entry;
  const given = (keys: readonly Key[]): Key[] => keys.filter((key) => value[key] !== undefined);
  const anyWritten = (keys: readonly string[]): boolean => keys.some((key) => isWritten(entry, key));
  let isValid = true;
  const refuse = (keys: readonly Key[], reason: string, advice: string): void => {
    for (const key of given(keys)) place.at(key).reportKey(`"${key}" ${reason}`, advice);
    isValid &&= given(keys).length === 0;
  };
  for (const [first, ...others] of [given(INPUT_KEYS), given(OUTPUT_KEYS)]) {
    refuse(others, `cannot go with "${first}"`, 'remove one, or start a new test with "- "');
  }
  if (value.files !== undefined)
    refuse(OUTPUT_KEYS, 'cannot go with "files"', 'each expected output is in a file beside its input');
  if (value.generate) refuse(OUTPUT_KEYS, 'cannot go with "generate"', "the reference's output is expected");
  if (!anyWritten(['files']))
    refuse(['expected'], 'is the extension of the expected files of "files"', 'did you mean "output"?');
  if (!hasGenerator) refuse(['generate'], 'needs a generator', 'add "generator: PROGRAM" to the suite');
  if (!isValid) return false;

  if (!anyWritten([...INPUT_KEYS, ...OUTPUT_KEYS, 'args', 'data', 'outputFiles'])) {
    place.reportKey('this test has no input', 'add "input", "files" or "generate"; for no input, write input: ""');
  } else if (mustStateOutput && !anyWritten([...OUTPUT_KEYS, 'files', 'generate'])) {
    const advice = 'add "output" (output: "" for none), or name a "reference" to make it';
    place.reportKey('this test has no expected output, and the suite has no reference', advice);
  }
  return !INPUT_KEYS.some((key) => place.at(key).isFaulty());
}

function readOutputFiles(
  reader: SuiteReader,
  entry: Stated<CaseEntry>,
  exact: boolean,
  hasReference: boolean,
): TestDraft['outputFiles'] {
  const stated = field(entry, 'outputFiles');
  if (!stated) return [];
  const { value, place } = stated;
  if (typeof value !== 'string' && !Array.isArray(value)) {
    return namedSources({ ...stated, value }).map(({ name, source }) => ({
      path: name,
      content: readFile(reader, source, exact),
    }));
  }
  if (!hasReference && value.length > 0) {
    const advice = 'map each name to its expected file, or name a "reference"';
    place.reportKey('these files have no expected content, and the suite has no reference', advice);
  }
  const names = items({ ...stated, value }).flatMap((name) => workingName(name.value, name.place) ?? []);
  return [...new Set(names)].map((path) => ({ path }));
}

function readInputs(reader: SuiteReader, entry: Stated<CaseEntry>, rules: FileRules): Case[] {
  const { value, place } = entry;
  if (value.files !== undefined) return reporting(place.at('files'), () => fileCases(reader, entry, rules)) ?? [];
  if (value.generate) {
    const { count = 1, size = 10, seed = 1 } = value.generate;
    if (rules.fallback === 'none')
      place.at('generate').reportKey('generated tests have no expected output', ADD_REFERENCE);
    return Array.from({ length: count }, (_, index) => ({ input: { seed: seed + index, size } }));
  }
  const inputFile = field(entry, 'inputFile');
  const input = inputFile ? readFile(reader, inputFile, false) : toBytes(endLine(value.input ?? ''));
  const outputFile = field(entry, 'outputFile');
  // A line break is added because programs end their last line, and quoting a value should not change the test.
  const output = value.output === undefined || place.at('output').isStripped() ? value.output : endLine(value.output);
  const inline = output === undefined ? undefined : toBytes(output);
  const expected = outputFile ? readFile(reader, outputFile, rules.exact) : inline;
  const fileId = inputFile && splitName(posix.normalize(inputFile.value).normalize('NFC')).stem;
  return [{ fileId, input, expected }];
}

/** A file that cannot be read is reported, and treated as empty. */
function readFile(reader: SuiteReader, stated: Stated<string>, exact: boolean): Uint8Array {
  const path = locate(reader.tree, stated, 'file');
  return (path && reporting(stated.place, () => (exact ? reader.exact(path) : reader.text(path)))) || NO_BYTES;
}

function fileCases(reader: SuiteReader, entry: Stated<CaseEntry>, { exact, fallback }: FileRules): Case[] {
  const { value, place, folder } = entry;
  const extensions = value.expected ? [value.expected] : EXPECTED_EXTENSIONS;
  const patterns = items(field(entry, 'files'));
  if (patterns.length === 0) place.at('files').report('"files" is empty');
  const outputExtensions = [...extensions, ...EXPECTED_EXTENSIONS];
  const canBeInput = (path: string): boolean => !outputExtensions.includes(splitName(path).extension);
  const inputs = patterns.flatMap((pattern) => {
    const matches = matchFiles(reader.tree, folder, pattern.value).filter(canBeInput);
    if (matches.length === 0)
      pattern.place.report(`${quote(pattern.value)} matches no input file`, noMatchAdvice(reader, pattern));
    return matches;
  });
  const { pairs, neighbours, conflict, unanswered } = readPairs(reader, [...new Set(inputs)], { extensions, exact });
  if (conflict && !place.at('expected').isFaulty()) {
    place.at('files').report(conflict, 'add "expected: .res" (or .out, or .ans) to this entry to decide');
  }
  warnOfOrphans(reader, neighbours, inputs, extensions);
  const shouldAllHaveOne = value.expected !== undefined || pairs.some((pair) => pair.expected);
  if (unanswered && (fallback === 'none' || (shouldAllHaveOne && fallback === 'evaluator'))) {
    if (!place.at('expected').isFaulty())
      place.at('files').report(unanswered, `add what is missing, or ${ADD_REFERENCE}`);
  } else if (shouldAllHaveOne) {
    for (const pair of pairs)
      if (!pair.expected) reader.warn(pair.inputPath, "has no expected file, so the reference's output is expected");
  }
  if (fallback !== 'evaluator' && !value.outputFiles) warnOfEmpty(reader, pairs);
  return pairs.map(({ inputPath, input, expected }) => ({
    fileId: splitName(portablePath(folder, inputPath)).stem,
    input,
    expected,
  }));
}

function noMatchAdvice({ tree }: SuiteReader, pattern: Stated<string>): string {
  const base = pattern.value.replace(/(^|\/)[^/]*[*?[{].*$/, '') || '.';
  const found = findPath(tree, resolve(pattern.folder, base));
  if (!found || tree.kindOf(found) !== 'folder') return missingPathAdvice(tree, { ...pattern, value: base });
  const names = tree.list(found);
  if (names.length === 0) return 'that folder is empty';
  return `that folder holds ${names.slice(0, 4).join(', ')}${names.length > 4 ? ', …' : ''}`;
}

/** Adds a final line break. Without one, a program that reads lines would wait for the end of the last line. */
function endLine(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}
