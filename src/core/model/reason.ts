import * as z from 'zod';
import { ODD_KINDS } from '../text/odd-characters.js';
import { JudgeErrorSchema, MissingToolSchema, SourcePlaceSchema } from './finding.js';
import { type Data, number, string, strings, variant } from './schema.js';
import { VERDICTS } from './verdict.js';

/** Names one of a student's attempts: by its time if the LMS gives one, and otherwise by where it was found. */
const AttemptNameSchema = z.object({ source: string, attempt: string.optional(), submittedAt: string.optional() });

/** What a file turned out to be, by its content. */
const FileFormatSchema = z.enum([
  ...(['zip', 'rar', '7z', 'gzip', 'bzip2', 'xz', 'zstd', 'tar'] as const),
  ...(['document', 'pdf', 'rtf', 'html', 'notebook', 'image', 'compiled', 'shortcut', 'binary'] as const),
]);

/** What the failures of many programs have in common. `name` is that of the exception, the module or the file. */
const FailureCauseSchema = z.object({
  verdict: z.enum(VERDICTS),
  finding: z.enum(['exception', 'missing-module', 'missing-file', 'formatting']).optional(),
  name: string.optional(),
});

export const ReasonSchema = z.intersection(
  z.discriminatedUnion('kind', [
    // Why a submission needs review
    variant('no-files', {}),
    variant('no-source', { extensions: strings, files: strings }),
    variant('language-not-allowed', { language: string, allowed: strings, files: strings }),
    variant('several-programs', { files: strings }),
    variant('only-provided-files', { files: strings }),
    variant('untouched-starter', { path: string, files: strings }),
    variant('unknown-entry', { entry: string, files: strings }),
    variant('only-leftovers', { files: strings }),
    variant('not-source', { path: string, format: FileFormatSchema }),
    // `language` is that of a notebook that is not in Python. Without it, the file is damaged.
    variant('unreadable-notebook', { path: string, language: string.optional() }),
    variant('notebook-differs', {
      path: string,
      why: z.enum(['display', 'jupyter-only', 'order']),
      places: z.array(SourcePlaceSchema),
    }),
    variant('unopened-archive', { path: string, format: FileFormatSchema }),
    variant('other-exercise', { path: string, expected: string }),
    variant('unclear-build', { path: string, files: strings }),
    variant('unused-work', { path: string, files: strings }),
    variant('unknown-exercise', { files: strings, expected: strings }),
    variant('several-submissions', { tied: z.array(AttemptNameSchema) }),
    variant('unchecked-rule', {
      rule: string,
      why: z.enum(['language', 'syntax', 'unsure']),
      language: string,
      place: SourcePlaceSchema.optional(),
    }),
    variant('unchecked-memory', { why: z.enum(['over-limit', 'differs', 'not-built']) }),
    variant('absent-files', { files: strings }),
    variant('uncertain-owner', { path: string, ids: strings }),
    // `teams` are names in the download, and `groups` are the names in the roster that fit them.
    variant('uncertain-team', { teams: strings, groups: strings }),
    // Why it has a judge error
    MissingToolSchema,
    JudgeErrorSchema,
    // Why the suite itself is in doubt
    variant('empty-outputs', {}),
    variant('reference-fails', { count: number, test: string, verdict: z.enum(VERDICTS) }),
    variant('reference-fails-check', { check: string, label: string }),
    variant('odd-character', {
      type: z.enum(ODD_KINDS),
      character: string,
      where: z.enum(['input', 'expected']),
      file: string.optional(),
      line: number,
      test: string,
      count: number,
    }),
    // Why the grades of a class are in doubt. `programs` of the `ran` fail each of `tests` tests in the same way.
    variant('class-fails-alike', {
      cause: FailureCauseSchema,
      programs: number,
      ran: number,
      tests: number,
      example: z.object({ id: string, test: string }),
    }),
    // `unseenIn` is a folder of the user's that has the module, and that programs do not see.
    variant('module-not-installed', { name: string, ids: strings, unseenIn: string.optional() }),
    variant('class-fails-check', { check: string, programs: number, ran: number }),
    variant('busy-machine', { ids: strings }),
    // The message of an error in reading a file, or any reason that was stored in format 1
    variant('message', { text: string }),
  ]),
  z.object({
    // All of the student's attempts, oldest first, when there are several.
    attempts: z.array(AttemptNameSchema).optional(),
    // The exercise that the reason is about, in a suite that has several.
    exercise: string.optional(),
  }),
);

export type FailureCause = Data<typeof FailureCauseSchema>;
export type FileFormat = Data<typeof FileFormatSchema>;
export type AttemptName = Data<typeof AttemptNameSchema>;

/** Why there is no grade, or why grades are in doubt, as data. `sayReason` puts it into words. */
export type Reason = Data<typeof ReasonSchema>;
