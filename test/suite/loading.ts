import { InputError } from '../../src/core/messages/errors.js';
import type { SuiteDraft } from '../../src/core/model/suite.js';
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

/** The first line of each problem, from its line number on. */
export async function problemsOf(yaml: string, files: Files = {}) {
  return [...(await refusal(load(yaml, files))).matchAll(/^\S+\.yaml:(\d+):\d+ {2}(.*)/gm)].map(
    ([, line, text]) => `${line}: ${text}`,
  );
}

export const idsOf = (suite: SuiteDraft) => suite.tests.map((test) => test.id);

/** The input and expected output of each plain test. */
export function pairsOf(suite: SuiteDraft) {
  return suite.tests.map(({ task }) =>
    task.kind === 'plain'
      ? [Buffer.isBuffer(task.input) ? String(task.input) : task.input, task.expected?.toString()]
      : [],
  );
}
