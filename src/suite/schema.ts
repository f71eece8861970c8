/** The schema of a suite file. It only describes the defaults: they are applied after the base files are merged. */

import * as z from 'zod';
import { fileMapKey } from '../core/format/cases.js';
import {
  command,
  duration,
  extension,
  name,
  nonNegative,
  path,
  paths,
  positive,
  refuse,
  settings,
  size,
  whole,
  words,
  yamlBoolean,
  yamlText,
} from '../core/format/values.js';
import { MAX_TESTS } from '../core/model/limits.js';
import { mergeShapes } from '../core/model/schema.js';
import { PART_KINDS, TEST_KINDS } from '../core/registry.js';
import type { YamlFormat } from '../node/yaml/read.js';

const FORMAT = 1;

export const UPGRADE = 'install a newer aval';

const format = whole(1).transform((value, context) => {
  const message = `this suite is in format ${value}, and this version of aval reads only format ${FORMAT}`;
  return value > FORMAT ? refuse(context, { message, advice: UPGRADE }) : value;
});

const limits = settings({
  time: duration.describe('CPU time for one test, such as 2s or 500ms. Default: 10s.'),
  wall: duration.describe('Time by the clock for one test. Default: twice `time`, plus 1s.'),
  memory: size.describe('Memory, such as 256MB. Default: 512MB.'),
  output: size.describe('The most that a program may print. Default: 8MB.'),
}).describe('What one run may use.');

const language = settings({
  title: name.describe('What to call the language in messages.'),
  extensions: z
    .union([extension.transform((one) => [one]), z.array(extension).min(1)])
    .describe('Of its source files.'),
  flags: words.describe('Replaces the default flags.'),
  libs: words.describe('Replaces the default libraries.'),
  build: command.describe('The command that builds a program. It runs with no shell.'),
  run: command.describe('The command that runs a program. It runs with no shell.'),
});

const languageFiles = settings({
  provide: paths.describe("Default: the suite's own `provide`."),
  entry: path.describe("Default: the suite's own `entry`."),
});

const group = settings({
  scoring: z.enum(['sum', 'all-or-nothing', 'min']).describe('How its tests earn their weight. Default: sum.'),
  requires: z
    .union([name.transform((one) => [one]), z.array(name)])
    .describe('Groups that must pass, or this one is skipped.'),
  folder: z.enum(['fresh', 'shared']).describe('shared: its tests run in order in one working folder. Default: fresh.'),
});

const test = settings({
  name: name.describe("The test's id. An entry that makes many tests gives NAME-1, NAME-2 and so on."),
  hidden: yamlBoolean.describe('Students see only its verdict. Default: false.'),
  weight: nonNegative.describe('The weight of each test of this entry. Default: 1.'),
  group: name.describe("One of the suite's groups."),
  hint: yamlText.describe('Shown to a student who fails the test, unless it is hidden.'),
  'hint.pt-BR': yamlText.describe('Shown in place of the hint to a student who reads Portuguese.'),
  args: words.describe('Arguments for the program.'),
  data: fileMapKey.describe('Files for the working folder.'),
  limits,
  ...mergeShapes(TEST_KINDS.map(({ format }) => format.entryKeys)),
});

const exercise = settings({
  suite: path.describe('Any suite: a file, a folder, or the name of a bundled suite.'),
  points: positive.describe("What the exercise is worth. Default: its suite's own `points`."),
  name: name.describe("The exercise's id. Default: the name of its folder or file."),
});

export const suiteSchema = settings({
  format: format.describe('The version of this file format. Default: 1.'),
  extends: path.describe('A file whose settings this one starts from.'),
  name: name.describe("Default: the folder's name, plus -STEM for a file not called suite.yaml."),
  title: yamlText.describe("The assignment's name, for people."),
  statement: paths.describe('The text of the assignment.'),
  entry: path.describe('Which file to run when a submission has several.'),
  languages: z
    .union([name.transform((one) => [one]), z.array(name).min(1), z.record(z.string(), language.nullable())])
    .describe('What students may use. Default: all the built-in languages.'),
  reference: path.describe('A correct program. It gives the outputs that tests leave out.'),
  solutions: path.describe('A folder of programs, filed under the verdicts that they must get.'),
  generator: path.describe('A program, run with a seed and a size, that prints one input.'),
  validator: paths.describe('A program that reads an input, and exits with 0 if it is legal.'),
  starter: paths.describe('Files that are handed to students.'),
  provide: paths.describe('Files that are laid over each submission before the build.'),
  perLanguage: z
    .record(z.string(), languageFiles)
    .describe('By language: what replaces `provide` and `entry` for a program in that language.'),
  points: positive.describe('The full grade. Default: 100.'),
  limits,
  ...mergeShapes([...TEST_KINDS, ...PART_KINDS].map(({ format }) => format.suiteKeys)),
  groups: z.record(z.string(), group.nullable()).describe('Groups of tests, by name.'),
  verbatim: yamlBoolean.describe('Test files are taken byte for byte, with no conversion. Default: false.'),
  withheld: whole(0, MAX_TESTS).describe("How many hidden tests were kept out of this students' bundle."),
  tests: z.array(test).describe('The tests, in order.'),
  exercises: z.array(exercise).min(1).describe('In place of `tests`: several suites that are graded on one upload.'),
});

export type SuiteSettings = z.output<typeof suiteSchema>;
export type TestEntry = z.output<typeof test>;
export type LanguageSettings = z.output<typeof language>;

export const SUITE_FORMAT: YamlFormat<SuiteSettings> = {
  schema: suiteSchema,
  verbatim: ['input', 'output'],
  prose: ['title', 'hint', 'hint.pt-BR', 'name'],
  maxListItems: MAX_TESTS,
};
