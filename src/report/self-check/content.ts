/** What a self-check page knows about its assignment. Only what these schemas name gets into the page. */
import * as z from 'zod';
import { LanguageSchema, NamedFileSchema } from '../../core/model/program.js';
import { type Data, number, string, strings, variant } from '../../core/model/schema.js';
import type { Suite } from '../../core/model/suite.js';
import { BaseTestSchema } from '../../core/model/test.js';
import { TEST_KINDS } from '../../core/registry.js';
import { TestSchema } from '../../core/schemas.js';
import { fromCharCodes, toLatin1 } from '../../core/text/bytes.js';

export const PAGE_FORMAT = 1;

const files = z.array(NamedFileSchema);
const version = z.tuple([number, number]);

const SettingsSchema = z.object({
  name: string,
  title: string.optional(),
  statement: files,
  entry: string.optional(),
  languages: z.array(LanguageSchema),
  starter: files,
  testFiles: files.optional(),
  provide: files,
  perLanguage: z.map(string, z.object({ provide: files, entry: string.optional() })).optional(),
  points: number,
  defaults: z.object({ limits: BaseTestSchema.shape.limits, task: z.union(TEST_KINDS.map((kind) => kind.taskSchema)) }),
  // Only a part's kind knows its other settings.
  parts: z.array(z.looseObject({ kind: string, id: string.optional() })),
  withheldTests: number,
});

const SuiteSchema = SettingsSchema.extend({
  groups: z.array(
    z.object({
      name: string,
      scoring: z.enum(['sum', 'all-or-nothing', 'min']),
      requires: strings.optional(),
      folder: z.enum(['fresh', 'shared']),
    }),
  ),
  tests: z.array(TestSchema.refine(({ hidden }) => !hidden, 'a hidden test')),
  exercises: z.array(SettingsSchema.extend({ exercise: z.object({ id: string, points: number }) })).optional(),
});

/** What `describe_python.py` prints. */
export const CoursePythonSchema = z.object({
  version,
  modules: strings,
  names: z.record(string, strings),
  methods: strings,
});

/** What the build writes about the page's Python. */
export const PagePythonSchema = z.object({ version, modules: strings });

/** Something that a test needs and a browser lacks. */
const LackSchema = z.discriminatedUnion('kind', [
  variant('language', { languages: strings }),
  variant('evaluator', { language: string }),
  variant('package', { name: string }),
]);

const ContentSchema = z.object({
  suite: SuiteSchema,
  /** By test id. */
  lacks: z.map(string, LackSchema),
  /** The environment of every program. */
  env: z.record(string, string),
  pythonVersion: version,
  /** Absent when the machine that made the page has no Python. */
  coursePython: CoursePythonSchema.optional(),
});

export type CoursePython = Data<typeof CoursePythonSchema>;
export type Lack = Data<typeof LackSchema>;

export interface PageContent extends Omit<Data<typeof ContentSchema>, 'suite' | 'lacks'> {
  readonly suite: Suite;
  readonly lacks: ReadonlyMap<string, Lack>;
}

const NOT_IN_PAGE = { path: '', folders: [], bundled: false, solutions: [], validators: [], warnings: [] };

/** JSON has no bytes and no maps, so each becomes an object with one special key. */
const TaggedSchema = z.union([
  z.object({ $bytes: string }).transform(({ $bytes }) => toLatin1($bytes)),
  z.object({ $map: z.array(z.tuple([string, z.unknown()])) }).transform(({ $map }) => new Map($map)),
]);

export function serializeContent(content: PageContent): string {
  return JSON.stringify(ContentSchema.parse(content), function tag(this: Record<string, unknown>, key, value) {
    // A Buffer has already been turned into an object in `value`.
    const original = this[key];
    if (original instanceof Uint8Array) return { $bytes: fromCharCodes(original) };
    return original instanceof Map ? { $map: [...original] } : value;
  });
}

export function parseContent(json: string): PageContent {
  const untag = (_: string, value: unknown): unknown =>
    value instanceof Object && ('$bytes' in value || '$map' in value) ? TaggedSchema.parse(value) : value;
  const { suite, ...rest } = ContentSchema.parse(JSON.parse(json, untag));
  const exercises = suite.exercises?.map((exercise) => ({ ...exercise, ...NOT_IN_PAGE }));
  return { ...rest, suite: { ...suite, ...NOT_IN_PAGE, exercises } };
}
