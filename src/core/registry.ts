import { call } from './kinds/call/kind.js';
import { interactive } from './kinds/interactive/kind.js';
import type { PartKind, TestKind } from './kinds/kind.js';
import { efficiency } from './kinds/mastermind/efficiency.js';
import { mastermind } from './kinds/mastermind/kind.js';
import { memory } from './kinds/memory/kind.js';
import { plain } from './kinds/plain/kind.js';
import { rubric } from './kinds/rubric/kind.js';
import { rule } from './kinds/rule/kind.js';
import { unit } from './kinds/unit/kind.js';
import type { Comparison } from './model/comparison.js';
import type { Program } from './model/program.js';
import type { ScoredSuite } from './model/suite.js';
import type { Task, Test } from './model/test.js';

/** When a suite has the keys of several kinds, the first one here is read. The last is the default. */
export const TEST_KINDS: readonly TestKind[] = [mastermind, interactive, call, unit, plain];

export const PART_KINDS: readonly PartKind[] = [efficiency, rule, memory, rubric];

export function kindOf({ task }: { readonly task: Task }): TestKind {
  return named(TEST_KINDS, task.kind);
}

/** The checkers and interactors that a test runs. */
export function programsOf(test: Test): Program[] {
  return test.fault === undefined ? (kindOf(test).programs?.(test.task) ?? []) : [];
}

/** Undefined for a kind of test that has no expected output. */
export function comparisonOf(test: { readonly task: Task }): Comparison | undefined {
  return kindOf(test).expectedOutput?.comparison(test.task);
}

export function partKindOf({ kind }: { readonly kind: string }): PartKind {
  return named(PART_KINDS, kind);
}

/** The program as the parts of its suite need it to be run. */
export function adaptedFor({ parts }: Pick<ScoredSuite, 'parts'>, program: Program): Program {
  return parts.reduce((adapted, part) => partKindOf(part).adapt?.(part, adapted) ?? adapted, program);
}

function named<Kind extends { readonly name: string }>(kinds: readonly Kind[], name: string): Kind {
  const kind = kinds.find((each) => each.name === name);
  if (!kind) throw new Error(`no kind is called "${name}"`);
  return kind;
}
