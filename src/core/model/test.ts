import * as z from 'zod';
import { once } from '../once.js';
import { NamedFileSchema } from './program.js';
import { boolean, bytes, type Data, number, string, strings } from './schema.js';

/** `outputBytes` applies to stdout and to stderr separately. */
const LimitsSchema = z.object({ cpuMs: number, wallMs: number, memoryKb: number, outputBytes: number });

/** The author's advice to a student who fails a test, and its translation. */
export const HintSchema = z.object({ text: string, 'pt-BR': string.optional() });

/** `core/schemas.ts` adds the task. */
export const BaseTestSchema = z.object({
  id: string,
  /** The id is only the test's position, so it changes when a test is added before it. */
  positional: boolean.optional(),
  hidden: boolean,
  weight: number,
  group: string.optional(),
  /** The id of its exercise, in a suite that has several. */
  exercise: string.optional(),
  hint: HintSchema.optional(),
  limits: LimitsSchema,
  args: strings,
  /** Files to put in the working folder. */
  data: z.array(NamedFileSchema),
  /** In a plain test, the program reads the input. In a dialogue, the other side reads it. */
  input: bytes,
  expected: bytes,
  /** The files that the program must write, with their expected content. */
  outputFiles: z.array(NamedFileSchema),
  /** How much of the output to keep as evidence, when the usual excerpt is too short. */
  keptBytes: number.optional(),
  /** Why the generator or the reference could not make this test. Every program gets a judge error on it. */
  fault: string.optional(),
});

export type Limits = Data<typeof LimitsSchema>;

/** The kind of a test, with the settings of that kind. Only the kind's own folder knows the other fields. */
export interface Task {
  readonly kind: string;
}

export interface Test<Own extends Task = Task> extends Data<typeof BaseTestSchema> {
  readonly task: Own;
}

/** The arguments of the suite's generator. */
export interface Generated {
  readonly seed: number;
  readonly size: number;
}

/** A test as the suite states it. The generator and the reference make the content that is still absent. */
export interface TestDraft<Input = Uint8Array | Generated> extends Omit<Test, 'input' | 'expected' | 'outputFiles'> {
  readonly input: Input;
  readonly expected?: Uint8Array;
  readonly outputFiles: readonly { readonly path: string; readonly content?: Uint8Array }[];
}

/** The tests that are scheduled together: one test, or all the tests that run in order in one working folder. */
export type Unit<T> = readonly T[];

export function unitsOf<T extends { readonly group?: string }>(
  tests: readonly T[],
  groups: readonly Group[],
): Unit<T>[] {
  const shared = new Set(groups.filter((group) => group.folder === 'shared').map((group) => group.name));
  const units = new Map<unknown, T[]>();
  for (const test of tests) {
    const key = test.group !== undefined && shared.has(test.group) ? test.group : test;
    once(units, key, () => []).push(test);
  }
  return [...units.values()];
}

export interface Group {
  readonly name: string;
  /** `min`: each test gets the lowest credit among them. */
  readonly scoring: 'sum' | 'all-or-nothing' | 'min';
  /** Unless every test of these groups passes, this group's tests count as skipped. */
  readonly requires?: readonly string[];
  /** `shared`: the tests run in order in one working folder, and those after a failure are skipped. */
  readonly folder: 'fresh' | 'shared';
}
