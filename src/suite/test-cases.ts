import { posix, resolve } from 'node:path';
import type { Generated } from '../core/model/suite.js';
import { quote } from '../node/yaml/problems.js';
import type { SuiteReader } from './reader.js';
import type { TestEntry } from './schema.js';
import { field, items, locate, missingPathAdvice, reporting, type Stated } from './stated.js';
import {
  describeUnanswered,
  EXPECTED_EXTENSIONS,
  matchFiles,
  neighboursOf,
  readPairs,
  splitName,
  warnOfEmpty,
  warnOfOrphans,
} from './test-files.js';
import { findPath, portablePath } from './tree.js';

/** One input of an entry, with its expected output if the suite states one. */
export interface Case {
  /** Its id, when it comes from a file and the entry has no name. */
  readonly fileId?: string;
  readonly input: Buffer | Generated;
  readonly expected?: Buffer;
}

export interface CaseRules {
  readonly exact: boolean;
  /** Where an expected output that is left out would come from. A checker or an interactor may do without one. */
  readonly fallback: 'reference' | 'evaluator' | 'none';
}

const ADD_REFERENCE = 'name a "reference" to make the expected output';

export function readCases(reader: SuiteReader, entry: Stated<TestEntry>, rules: CaseRules): Case[] {
  const { value, place } = entry;
  if (value.files !== undefined) return reporting(place.at('files'), () => fileCases(reader, entry, rules)) ?? [];
  if (value.generate) {
    const { count = 1, size = 10, seed = 1 } = value.generate;
    if (rules.fallback === 'none')
      place.at('generate').reportKey('generated tests have no expected output', ADD_REFERENCE);
    return Array.from({ length: count }, (_, index) => ({ input: { seed: seed + index, size } }));
  }
  const inputFile = field(entry, 'inputFile');
  const input = inputFile ? readFile(reader, inputFile, false) : Buffer.from(endLine(value.input ?? ''));
  const outputFile = field(entry, 'outputFile');
  // Programs end their last line, and adding quotes to a value should not change what it expects.
  const output = value.output === undefined || place.at('output').isStripped() ? value.output : endLine(value.output);
  const expected = outputFile
    ? readFile(reader, outputFile, rules.exact)
    : output === undefined
      ? undefined
      : Buffer.from(output);
  const fileId = inputFile && splitName(posix.normalize(inputFile.value).normalize('NFC')).stem;
  return [{ fileId, input, expected }];
}

/** A file that cannot be read is reported, and stands as empty. */
export function readFile(reader: SuiteReader, stated: Stated<string>, exact: boolean): Buffer {
  const path = locate(reader.tree, stated, 'file');
  return (path && reporting(stated.place, () => (exact ? reader.exact(path) : reader.text(path)))) || Buffer.alloc(0);
}

function fileCases(reader: SuiteReader, entry: Stated<TestEntry>, { exact, fallback }: CaseRules): Case[] {
  const { value, place, folder } = entry;
  const extensions = value.expected ? [value.expected] : EXPECTED_EXTENSIONS;
  const patterns = items(field(entry, 'files'));
  if (patterns.length === 0) place.at('files').report('"files" is empty');
  const inputs = patterns.flatMap((pattern) => {
    const isAnswer = (path: string): boolean =>
      [...extensions, ...EXPECTED_EXTENSIONS].includes(splitName(path).extension);
    const matches = matchFiles(reader.tree, folder, pattern.value).filter((path) => !isAnswer(path));
    if (matches.length === 0)
      pattern.place.report(`${quote(pattern.value)} matches no input file`, noMatchAdvice(reader, pattern));
    return matches;
  });
  const { pairs, conflict } = readPairs(reader, [...new Set(inputs)], { extensions, exact });
  if (conflict && !place.at('expected').isFaulty()) {
    place.at('files').report(conflict, 'add "expected: .res" (or .out, or .ans) to this entry to decide');
  }
  warnOfOrphans(reader, neighboursOf(reader.tree, inputs), inputs, extensions);
  const unanswered = describeUnanswered(pairs, extensions);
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
  return names.length === 0
    ? 'that folder is empty'
    : `that folder holds ${names.slice(0, 4).join(', ')}${names.length > 4 ? ', …' : ''}`;
}

/** A loop that reads lines would wait for the end of the last one. */
function endLine(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}
