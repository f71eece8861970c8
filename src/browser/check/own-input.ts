/** Makes a test from a student's own input. The page has no reference, so a plain output is only shown. */
import { DEFAULT_TASK } from '../../core/kinds/plain/task.js';
import type { Test } from '../../core/model/test.js';
import { once } from '../../core/once.js';
import { kindOf } from '../../core/registry.js';
import { usesDriver } from '../../core/run/drivers.js';
import { NO_BYTES, toBytes, toText } from '../../core/text/bytes.js';
import type { PageContent } from '../../report/self-check/content.js';

const SAMPLES = 50;
const SHOWN_BYTES = 100_000;

const samples = new WeakMap<Test, string[]>();

/**
 * The open tests whose input a student can replace. The arguments, the data files and the limits stay. An interactor
 * that needs an answer file cannot judge another input.
 */
export function startingPoints({ suite, lacks }: PageContent): Test[] {
  const takesInput = (test: Test): boolean => !isJudged(test) || test.expected.length === 0;
  const usable = suite.tests.filter((test) => !lacks.has(test.id) && takesInput(test));
  // With a driver, the input is for the whole program. One such test for each exercise is enough.
  return usable.filter(
    (test) => !usesDriver(test) || usable.find(({ exercise }) => exercise === test.exercise) === test,
  );
}

/** Whether the other side of a dialogue judges the program on any input. */
export function isJudged(test: Test): boolean {
  return !kindOf(test).expectedOutput && !usesDriver(test);
}

/** For a kind that knows its legal inputs: some of them, if `text` is not of their form. */
export function examplesInsteadOf(base: Test, text: string): string[] | undefined {
  const { builtInInputs } = kindOf(base);
  const given = text.trim();
  if (!builtInInputs || given === toText(base.input)) return undefined;
  const legal = once(samples, base, () => builtInInputs.draw(base.task, SAMPLES, 1));
  const characters = new Set(legal.join(''));
  const fits = given.length === legal[0]?.length && [...given].every((character) => characters.has(character));
  return fits ? undefined : legal.slice(0, 3);
}

/** The page's content with that input as its only test, and with no rules. */
export function withOwnInput(content: PageContent, base: Test, text: string): PageContent {
  const { builtInInputs, expectedOutput } = kindOf(base);
  const input = toBytes(builtInInputs ? text.trim() : text.replace(/[^\n]$/, '$&\n'));
  const task = isJudged(base) ? base.task : (expectedOutput?.exactly(base.task) ?? DEFAULT_TASK);
  const test = { ...base, task, input, expected: NO_BYTES, outputFiles: [], group: undefined, hint: undefined };
  const exercises = content.suite.exercises?.map((exercise) => ({ ...exercise, parts: [] }));
  const tests = [{ ...test, keptBytes: SHOWN_BYTES }];
  return { ...content, suite: { ...content.suite, tests, groups: [], parts: [], exercises } };
}
