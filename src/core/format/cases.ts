import * as z from 'zod';
import { MAX_TESTS } from '../model/limits.js';
import type { TestDraft } from '../model/test.js';
import { extension, path, paths, type SettingsOf, settings, whole, yamlText } from './values.js';

const generate = settings({
  count: whole(1, MAX_TESTS).describe('How many tests. Default: 1.'),
  size: whole(0).describe("The generator's second argument. Default: 10."),
  seed: whole(0).describe('The seed of the first test; the next has one more. Default: 1.'),
});

/** The keys of a test entry that give inputs and expected outputs. `suite/test-cases.ts` reads them. */
export const caseKeys = {
  input: yamlText.describe('The input, as typed.'),
  inputFile: path.describe('A file that holds the input.'),
  output: yamlText.describe("The expected output, as typed. Default: the reference's output."),
  outputFile: path.describe('A file that holds the expected output.'),
  files: paths.describe('Input files, by glob or folder. Each is a test, with its expected output beside it.'),
  expected: extension.describe('The extension of the expected files. Default: .out, .ans or .res.'),
  generate: generate.describe("Tests whose inputs come from the suite's generator."),
};

export const fileMapKey = z.union([path, z.array(path), z.record(z.string(), path)]);

export type CaseEntry = SettingsOf<typeof caseKeys> & { readonly outputFiles?: z.output<typeof fileMapKey> };

export interface CaseRules {
  /** Expected files are read byte for byte. */
  readonly exact: boolean;
  /** The output goes to a checker or an interactor, which may need no expected output. */
  readonly hasEvaluator: boolean;
  /** Every test needs an expected output, either from the suite or from the reference. */
  readonly needsExpected: boolean;
}

/** The content of one test of an entry. */
export interface TestCase extends Pick<TestDraft, 'input' | 'expected' | 'outputFiles'> {
  /** Its id, when it comes from a file and the entry has no name. */
  readonly fileId?: string;
}
