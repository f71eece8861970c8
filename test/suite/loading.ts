import { InputError } from '../../src/core/messages/errors.js';
import type { SuiteDraft } from '../../src/core/model/suite.js';
import { toText } from '../../src/core/text/bytes.js';
import { loadSuite } from '../../src/suite/load.js';
import { folderWith } from '../support/folder.js';

export type Files = Record<string, string | Uint8Array>;

export const ONE_TEST = 'tests: [{ input: 1, output: 1 }]\n';

/** Loads a suite file that has these files, and a few programs, beside it. */
export function load(yaml: string, files: Files = {}) {
  return loadSuite(folderWith({ 'suite.yaml': yaml, 'ref.py': '', 'gen.py': '', 'tool.c': '', ...files }));
}

export async function refusal(loading: Promise<SuiteDraft>) {
  const error = await loading.then(
    () => new Error('the suite was accepted'),
    (thrown) => thrown,
  );
  if (error instanceof InputError) return error.message;
  throw error;
}

/** Each problem, as its line number and the first line of its message. */
export async function problemsOf(yaml: string, files: Files = {}) {
  return [...(await refusal(load(yaml, files))).matchAll(/^\S+\.yaml:(\d+):\d+ {2}(.*)/gm)].map(
    ([, line, text]) => `${line}: ${text}`,
  );
}

export const idsOf = (suite: SuiteDraft) => suite.tests.map((test) => test.id);

/** The input and the expected output of each test, as text. A generated input is given as its seed and size. */
export function pairsOf(suite: SuiteDraft) {
  return suite.tests.map(({ input, expected }) => [
    input instanceof Uint8Array ? toText(input) : input,
    expected && toText(expected),
  ]);
}
