/**
 * Work on a whole class, and making the self-check page, keep a processor busy for seconds. So the site gives them to
 * another process, `cli/course-task.ts`, and goes on answering. A task is its input, and the reply is its output.
 */
import { execa } from 'execa';
import * as z from 'zod';
import { InputError, JudgeError } from '../../core/messages/errors.js';
import { BaseSubmissionResultSchema } from '../../core/model/results.js';
import { boolean, type Data, number, string, strings, variant } from '../../core/model/schema.js';
import { ISOLATION_SETTINGS } from '../../core/runner.js';
import { packagePath } from '../../node/files/package.js';
import { authorOptions, type CourseContext } from '../context.js';
import { SnapshotSchema } from './snapshot.js';

const MAX_TASK_MS = 30 * 60_000;

const WorkSchema = z.discriminatedUnion('kind', [
  variant('report', { snapshot: SnapshotSchema, out: string, preview: boolean }),
  variant('handout', { data: string, suiteCopy: string, out: string }),
]);

export const TaskSchema = z.object({
  work: WorkSchema,
  options: z.object({
    isolation: z.enum(ISOLATION_SETTINGS).optional(),
    jobs: number.optional(),
    cold: boolean.optional(),
  }),
});

export const ReportSummarySchema = z.object({
  results: z.array(
    BaseSubmissionResultSchema.pick({ id: true, student: true, status: true, score: true, maxScore: true }),
  ),
  /** The students whose grade may change if their tests are run again: a judge error, or a timeout on a busy machine. */
  worthRetrying: strings,
  beingGraded: strings,
  warnings: strings,
  /** Only in a preview: by id, why a grade differs. */
  causes: z.array(z.object({ id: string, texts: strings })),
});

export type Task = Data<typeof TaskSchema>;
export type ReportSummary = Data<typeof ReportSummarySchema>;

/** The process ends with this status when the task itself is wrong, so that trying again would not help. */
export const BAD_TASK = 2;

export async function runTask<Reply>(
  { options }: CourseContext,
  work: Task['work'],
  reply: z.ZodType<Reply>,
  signal: AbortSignal,
): Promise<Reply> {
  const task: Task = { work, options: authorOptions(options) };
  const {
    failed,
    exitCode,
    signal: endedBy,
    stdout,
    stderr,
  } = await execa(process.execPath, ['--max-semi-space-size=4', packagePath('dist/course-task.js')], {
    input: JSON.stringify(task),
    cancelSignal: signal,
    timeout: MAX_TASK_MS,
    reject: false,
  });
  if (!failed) return reply.parse(JSON.parse(stdout));
  const message = stderr.slice(0, 4000) || `aval's process ended with ${endedBy ?? exitCode}`;
  throw exitCode === BAD_TASK ? new InputError(message) : new JudgeError(message);
}
