/** What a worker accepts as a job. */
import * as z from 'zod';
import type { Limits } from '../core/model/limits.js';
import type { Language, NamedFile, Program } from '../core/model/program.js';
import type { Evaluator, Game, Test, TextComparison } from '../core/model/suite.js';
import type { Unit } from '../core/model/units.js';
import { mirror } from './mirror.js';

export const HashSchema = z.string().regex(/^[0-9a-f]{64}$/);

/** The hashes of two parcels. */
export const JobSchema = z.strictObject({ program: HashSchema, units: HashSchema });

export type JobData = z.output<typeof JobSchema>;

const words = z.array(z.string());
const content = z.instanceof(Buffer);

/** A runner checks paths again, by the rules of its own system. */
const path = z
  .string()
  .refine(
    (text) => !text.includes('\0') && text.split('/').every((part) => part !== '' && part !== '..'),
    'not a path inside the working folder',
  );

const files = z.array(
  mirror<NamedFile>()(
    z.strictObject({ path, content, executable: z.boolean().optional(), provided: z.boolean().optional() }),
  ),
);

export const LanguageSchema = mirror<Language>()(
  z.strictObject({
    id: z.string(),
    title: z.string(),
    extensions: words,
    flags: words,
    libs: words,
    build: words.optional(),
    syntaxCheckFiles: z.array(path).optional(),
    runFiles: z.array(path).optional(),
    run: words,
    extraMemoryKb: z.number().optional(),
    outOfMemory: z.string().optional(),
    mainMarker: z.string().optional(),
    flush: z.string().optional(),
  }),
);

export const ProgramSchema = mirror<Program>()(
  z.strictObject({ name: z.string(), language: LanguageSchema, entry: path, files }),
);

const limits = mirror<Limits>()(
  z.strictObject({ cpuMs: z.number(), wallMs: z.number(), memoryKb: z.number(), outputBytes: z.number() }),
);

const tolerance = z.strictObject({ absolute: z.number(), relative: z.number() }).optional();

const textComparison = mirror<TextComparison>()(
  z.discriminatedUnion('mode', [
    z.strictObject({ mode: z.literal('exact') }),
    z.strictObject({ mode: z.literal('lines'), ignoreCase: z.boolean() }),
    z.strictObject({
      mode: z.literal('tokens'),
      ignoreCase: z.boolean(),
      tolerance,
    }),
    z.strictObject({ mode: z.literal('kattis'), ignoreCase: z.boolean(), exactSpaces: z.boolean(), tolerance }),
  ]),
);

const game = mirror<Game>()(
  z.strictObject({
    name: z.literal('mastermind'),
    length: z.int(),
    digits: z.int(),
    rule: z.enum(['course', 'classic']),
    maxGuesses: z.int(),
    endings: z.enum(['optional', 'required']),
  }),
);

/** Each checker and interactor goes through `share`, which may put an equal one in its place. */
export function unitsSchema(share: (program: Program) => Program): z.ZodType<readonly Unit<Test>[]> {
  const evaluator = mirror<Evaluator>()(
    z.strictObject({
      program: ProgramSchema.transform(share),
      protocol: z.enum(['kattis', 'testlib']),
      args: words,
      fullScore: z.number(),
      timeMs: z.number().optional(),
    }),
  );
  const task = z.discriminatedUnion('kind', [
    z.strictObject({
      kind: z.literal('plain'),
      input: content,
      expected: content,
      outputFiles: files,
      compare: z.union([z.strictObject({ mode: z.literal('checker'), checker: evaluator }), textComparison]),
      view: z.enum(['text', 'grid']),
      keptBytes: z.number().optional(),
    }),
    z.strictObject({
      kind: z.literal('interactive'),
      interactor: evaluator,
      input: content,
      answer: content,
      checker: evaluator.optional(),
    }),
    z.strictObject({ kind: z.literal('game'), game, secret: z.string() }),
    z.strictObject({ kind: z.literal('broken'), reason: z.string() }),
  ]);
  const test = mirror<Test>()(
    z.strictObject({
      id: z.string(),
      positional: z.boolean().optional(),
      hidden: z.boolean(),
      weight: z.number(),
      group: z.string().optional(),
      hint: z.strictObject({ text: z.string(), 'pt-BR': z.string().optional() }).optional(),
      limits,
      args: words,
      data: files,
      task,
    }),
  );
  return z.array(z.array(test));
}
