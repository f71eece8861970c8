import { basename, posix } from 'node:path';
import { DEFAULT_TASK } from '../core/kinds/plain/task.js';
import { LANGUAGES } from '../core/languages/table.js';
import { InputError } from '../core/messages/errors.js';
import { completeLimits } from '../core/model/limits.js';
import type { SuiteDraft } from '../core/model/suite.js';
import type { TestDraft } from '../core/model/test.js';
import { visible } from '../core/text/visible.js';
import { listPaths, SuiteReader } from './reader.js';
import { EXPECTED_EXTENSIONS, isInput, readPairs, splitName, warnOfEmpty, warnOfOrphans } from './test-files.js';
import { defaultTest } from './tests.js';
import { portablePath, shownPath, type Tree } from './tree.js';

const HIDDEN_FOLDER = /(^|\/)(closed|hidden|secret|private|fechados)\//i;

/**
 * Reads a folder or zip that has test files and no suite file. Every setting has its default. `files` lists all its
 * files.
 */
export function suiteFromFolder(tree: Tree, root: string, files: readonly string[]): SuiteDraft {
  const shown = shownPath(root);
  const inputs = files.filter(isInput);
  const reader = new SuiteReader(tree, root);
  reader.markPrivate(root);
  const { pairs, conflict, unanswered } = readPairs(reader, inputs, { extensions: EXPECTED_EXTENSIONS, exact: false });
  warnOfEmpty(reader, pairs);
  warnOfOrphans(reader, files, inputs, EXPECTED_EXTENSIONS);
  const defaults = { limits: completeLimits(), task: DEFAULT_TASK };
  const tests = pairs.map(({ inputPath, input, expected }): TestDraft => {
    const id = splitName(portablePath(root, inputPath)).stem;
    return { ...defaultTest(id, defaults), hidden: HIDDEN_FOLDER.test(id), input, expected };
  });

  const lastWithId = new Map(tests.map(({ id }, index) => [id, index]));
  const sameName = inputs.filter((_, index) => lastWithId.get(tests[index]?.id ?? '') !== index);
  const faults = conflict ? [conflict, ...conflictAdvice(tree, shown, tests)] : [];
  if (unanswered) faults.push(`${unanswered}. Add what is missing, or move those inputs out of ${shown}`);
  if (sameName.length > 0)
    faults.push(`${listPaths(sameName)}: another input has the same name but for its extension. Keep one`);
  if (faults.length > 0) throw refusal(faults);
  return {
    name: basename(root)
      .replace(/\.zip$/i, '')
      .normalize('NFC'),
    path: tree.zip ?? root,
    folders: reader.folders(),
    bundled: false,
    statement: [],
    languages: LANGUAGES,
    solutions: [],
    validators: [],
    starter: [],
    provide: [],
    points: 100,
    defaults,
    parts: [],
    groups: [],
    tests,
    withheldTests: 0,
    warnings: reader.warnings(),
  };
}

function conflictAdvice(tree: Tree, shown: string, tests: readonly TestDraft[]): string[] {
  const folders = new Map(tests.map(({ id, hidden }) => [posix.dirname(id), hidden]));
  return [
    `The setting "expected: .res" (or .out, or .ans) decides. ${tree.zip ? `Unzip ${shown}, and save` : 'Save'} this as suite.yaml in ${tree.zip ? 'that folder' : shown}:`,
    '',
    'tests:',
    ...[...folders].flatMap(([folder, hidden]) => [
      `  - files: '${posix.join(folder, '*.in').replaceAll("'", "''")}'`,
      '    expected: .res',
      ...(hidden ? ['    hidden: true'] : []),
    ]),
    '',
  ];
}

function refusal(lines: readonly string[]): InputError {
  return new InputError(lines.map(visible).join('\n').trimEnd());
}
