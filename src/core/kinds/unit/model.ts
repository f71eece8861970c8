import * as z from 'zod';
import { type NamedFile, ProgramSchema } from '../../model/program.js';
import { boolean, type Data, number, string, variant } from '../../model/schema.js';
import type { Task } from '../../model/test.js';
import { NO_BYTES } from '../../text/bytes.js';

const FrameworkIdSchema = z.enum(['pytest', 'unittest', 'junit4', 'junit5', 'node-test']);

/** One case of a file of unit tests. */
export const UnitTaskSchema = variant('unit', {
  framework: FrameworkIdSchema,
  /** The test file alone. Its language names the framework's library, whose version is then in every key. */
  file: ProgramSchema,
  /** Absent only before the file's cases are listed. */
  case: string.optional(),
  /** The path under which the tests import the student's file. */
  module: string.optional(),
});

const TestLineSchema = z.object({ file: string, line: number, code: string });

export const UnitFindingSchema = z.discriminatedUnion('kind', [
  // `label` names the subtest or the arguments.
  variant('assertion-failed', { message: string, label: string.optional(), line: TestLineSchema.optional() }),
  // Where the test file was when an exception came. `loading` is true when no case had started.
  variant('test-line', { line: TestLineSchema, label: string.optional(), loading: boolean }),
  variant('more-failures', { count: number }),
  variant('runs-on-import', {}),
  variant('case-skipped', { reason: string }),
  variant('no-result', {}),
  variant('framework-changed', { name: string }),
  variant('printed-in-case', { text: string }),
]);

export type FrameworkId = Data<typeof FrameworkIdSchema>;
export type UnitTask = Data<typeof UnitTaskSchema>;
export type TestLine = Data<typeof TestLineSchema>;
export type UnitFinding = Data<typeof UnitFindingSchema>;

export function isUnitTask(task: Task): task is UnitTask {
  return task.kind === 'unit';
}

export function testFileOf({ file }: UnitTask): NamedFile {
  return { path: file.entry, content: file.files[0]?.content ?? NO_BYTES, provided: true };
}

declare module '../../model/extensions.js' {
  interface KindFindings {
    readonly unit: UnitFinding;
  }
}
