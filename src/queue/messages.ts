/** The schemas of what workers and coordinators send each other: announcements, jobs and results. */
import * as z from 'zod';
import { JudgeError } from '../core/messages/errors.js';
import { type Language, LanguageSchema } from '../core/model/program.js';
import { type Data, string } from '../core/model/schema.js';
import { ISOLATIONS } from '../core/runner.js';
import { OutcomeSchema, TestSchema } from '../core/schemas.js';

const language: z.ZodType<Language> = LanguageSchema;

/** What a worker must match to take the jobs of a batch. */
const RequirementsSchema = z.object({ build: z.string(), isolation: z.enum(ISOLATIONS), supervised: z.boolean() });

/** A worker's announcement. Other builds of aval read it to report the mismatch, so fields may only be added. */
export const WorkerInfoSchema = RequirementsSchema.extend({
  id: z.string(),
  name: z.string(),
  jobs: z.int().positive(),
  /** Versions, by `toolchainName`. Null means that the worker checked and the toolchain is not installed. */
  toolchains: z.record(z.string(), z.string().nullable()),
  /** The ids of the questions that it has answered, by checking that toolchain again. */
  answered: z.array(z.string()).default([]),
});

/** Describes one BullMQ queue, which holds the jobs of one batch that need the same toolchains. */
const QueueInfoSchema = z.object({
  name: z.string().regex(/^[0-9a-f]{32}$/),
  cold: z.boolean(),
  needs: z.array(z.object({ language, version: z.string() })),
});

/** A coordinator's announcement. */
export const BatchInfoSchema = RequirementsSchema.extend({
  batch: z.string(),
  /** Only earlier builds read this. Without it they could not report that they decline the batch. */
  languages: z.array(z.unknown()),
  /** Workers must check the toolchain of each language again, and announce its version. */
  questions: z.array(z.object({ id: z.string(), language })).default([]),
  /** The job queues of the batch. */
  lanes: z.array(QueueInfoSchema),
});

export type Requirements = z.output<typeof RequirementsSchema>;
export type WorkerInfo = z.output<typeof WorkerInfoSchema>;
export type QueueInfo = z.output<typeof QueueInfoSchema>;
export type BatchInfo = z.output<typeof BatchInfoSchema>;

export const HashSchema = string.regex(/^[0-9a-f]{64}$/);

/** Each field is the hash of a payload. */
export const JobSchema = z.strictObject({ program: HashSchema, units: HashSchema });

export type JobData = Data<typeof JobSchema>;

export const UnitsSchema = z.array(z.array(TestSchema));

/** The outcomes of each unit. */
export const ResultSchema = z.array(z.array(OutcomeSchema));

/** Parses a value that came from Redis. `what` names it in the error. */
export function parseReceived<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [first] = error.issues;
  throw new JudgeError(`${what} is malformed: ${first?.message} (at ${first?.path.join('.') || 'the top'})`);
}
