/** Reads a package's `problem.yaml`, and provides functions for reading its other files. */
import { join } from 'node:path';
import type * as z from 'zod';
import { InputError } from '../../core/messages/errors.js';
import { fromCharCodes, toBytes, toLatin1 } from '../../core/text/bytes.js';
import { compareText } from '../../core/text/natural-order.js';
import { visible } from '../../core/text/visible.js';
import type { Problem as YamlProblem } from '../../node/yaml/problems.js';
import { MAX_YAML_BYTES, parseYaml, throwProblems } from '../../node/yaml/read.js';
import { SuiteReader } from '../reader.js';
import { shownPath, type Tree } from '../tree.js';
import { type ProblemSettings, problemSchema } from './schema.js';

export const PROBLEM_FILE = 'problem.yaml';

export interface Problem {
  readonly reader: SuiteReader;
  readonly root: string;
  readonly settings: ProblemSettings;
  readonly isLegacy: boolean;
  readonly isScoring: boolean;
  readonly isInteractive: boolean;
}

export function readProblem(tree: Tree, root: string): Problem {
  const reader = new SuiteReader(tree, root, true);
  reader.markPrivate(root);
  const path = join(root, PROBLEM_FILE);
  const settings = readSettings({ reader, settings: {} }, path, problemSchema) ?? {};
  const kinds = [...(settings.type ?? []), ...(settings.validation ?? [])];
  for (const kind of ['multi-pass', 'submit-answer'] as const) {
    if (kinds.includes(kind)) throw unsupported(path, `${kind} problems`);
  }
  if ((settings.grading ?? settings.scoring)?.objective === 'min') throw unsupported(path, 'minimising objectives');
  const staticValidator = join(root, 'static_validator');
  if (tree.kindOf(staticValidator)) throw unsupported(staticValidator, 'static validators');
  return {
    reader,
    root,
    settings,
    isLegacy: settings.problem_format_version?.startsWith('legacy') ?? true,
    isScoring: kinds.includes('scoring'),
    isInteractive: kinds.includes('interactive'),
  };
}

/** Undefined when there is no such file. */
export function readSettings<Value>(
  problem: Pick<Problem, 'reader' | 'settings'>,
  path: string,
  schema: z.ZodType<Value>,
): Value | undefined {
  const { tree } = problem.reader;
  if (!tree.kindOf(path)) return undefined;
  const problems: YamlProblem[] = [];
  const content = withConstants(problem, tree.read(path, MAX_YAML_BYTES));
  const { value } = parseYaml(shownPath(path), content, { schema, verbatim: [], prose: [] }, problems);
  throwProblems(problems);
  return value;
}

/** Replaces each `{{name}}` and `{{name.variant}}` that is a constant of the problem. All other bytes are kept. */
export function withConstants({ settings: { constants } }: Pick<Problem, 'settings'>, content: Uint8Array): Uint8Array {
  if (!constants) return content;
  const values = new Map(
    Object.entries(constants).flatMap(([name, stated]) =>
      Object.entries(typeof stated === 'string' ? { value: stated } : stated).map(
        ([variant, text]) => [`${name}.${variant}`, fromCharCodes(toBytes(text))] as const,
      ),
    ),
  );
  const text = fromCharCodes(content).replace(
    /\{\{(\w+)(?:\.(\w+))?\}\}/g,
    (whole, name, variant = 'value') => values.get(`${name}.${variant}`) ?? whole,
  );
  return toLatin1(text);
}

/**
 * The names in a folder, sorted as the format requires and without those that it ignores. Empty for a missing folder.
 */
export function namesIn({ reader: { tree } }: Problem, folder: string): string[] {
  if (tree.kindOf(folder) !== 'folder') return [];
  return tree
    .list(folder)
    .filter((name) => !name.startsWith('-'))
    .sort(compareText);
}

export function refusal(path: string, why: string): InputError {
  return new InputError(visible(`${shownPath(path)}: ${why}`));
}

export function unsupported(path: string, what: string): InputError {
  return refusal(path, `aval does not support ${what}, so it cannot judge this package`);
}
