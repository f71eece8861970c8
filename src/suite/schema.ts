/** The suite file. Defaults are only described here: they are filled in after `extends` has been followed. */

import * as z from 'zod';
import { command, duration, extension, name, path, paths, size, words } from '../core/format/values.js';
import { quote } from '../node/yaml/problems.js';
import type { YamlFormat } from '../node/yaml/read.js';
import { refuse, yamlBoolean, yamlNumber, yamlText } from '../node/yaml/schema.js';
import { MAX_TESTS } from './bounds.js';

const FORMAT = 1;

export const UPGRADE = 'install a newer aval';

/** A map in which every key may be left out. */
function settings<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape).partial();
}

const whole = (least: number, most = 2 ** 52) => yamlNumber(z.number().int().min(least).max(most));
const nonNegative = yamlNumber(z.number().min(0).max(1e12));
const positive = yamlNumber(z.number().positive().max(1e12));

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

const evaluator = {
  protocol: z.enum(['kattis', 'testlib']).describe('How the program is called and how it answers. Default: kattis.'),
  args: words.describe('More arguments for the program.'),
  time: duration.describe('The time that it may take over one test. Default: 20s.'),
  fullScore: nonNegative.describe('The score that is worth the whole test; 0 ignores scores. Default: 1.'),
};

const tolerances = {
  absolute: nonNegative.describe('A number passes within this distance of the expected one.'),
  relative: nonNegative.describe('A number passes within this fraction of the expected one.'),
};

const mode = z.enum(['lines', 'tokens', 'exact', 'kattis']);

const compare = z
  .union([
    mode,
    settings({
      mode: mode.describe('Default: tokens with a tolerance, otherwise lines.'),
      ignoreCase: yamlBoolean.describe(
        'Upper and lower case are the same. Default: false, but true in the mode kattis.',
      ),
      exactSpaces: yamlBoolean.describe('In the mode kattis, whitespace must match too. Default: false.'),
      tolerance: z.union([nonNegative, settings(tolerances)]).describe('One number sets both tolerances.'),
      ...tolerances,
      checker: path.describe('A program that judges the output.'),
      ...evaluator,
    }),
  ])
  .describe('How output is compared with what is expected. Default: lines.');

const view = z.enum(['text', 'grid']).describe('How differences are shown. Default: text.');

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

const group = settings({
  scoring: z.enum(['sum', 'all-or-nothing', 'min']).describe('How its tests earn their weight. Default: sum.'),
  requires: z
    .union([name.transform((one) => [one]), z.array(name)])
    .describe('Groups that must pass, or this one is skipped.'),
  folder: z.enum(['fresh', 'shared']).describe('shared: its tests run in order in one working folder. Default: fresh.'),
});

const game = settings({
  name: z.enum(['mastermind']).describe('The built-in game.'),
  length: whole(1, 9).describe('The digits in a code. Default: 4.'),
  digits: whole(2, 9).describe('Codes use the digits from 1 to this. Default: 6.'),
  rule: z.enum(['course', 'classic']).describe('How regular digits are counted. Default: course.'),
  maxGuesses: whole(1, 100_000).describe('The most guesses in one game. Default: 30.'),
  endings: z.enum(['optional', 'required']).describe('Whether a program must announce the end. Default: optional.'),
  efficiency: z
    .strictObject({
      share: yamlNumber(z.number().min(0).max(1)).describe('The part of the points that goes by mean guesses.'),
      full: positive.describe('The mean that earns all of the share.'),
      zero: positive.describe('The mean that earns none of it.'),
    })
    .describe('Points for winning in few guesses.'),
});

const generate = settings({
  count: whole(1, MAX_TESTS).describe('How many tests. Default: 1.'),
  size: whole(0).describe("The generator's second argument. Default: 10."),
  seed: whole(0).describe('The seed of the first test; the next has one more. Default: 1.'),
});

const randomSecrets = z.strictObject({
  random: whole(1, MAX_TESTS).describe('How many different secrets.'),
  seed: whole(0).optional().describe('The same seed gives the same secrets. Default: 1.'),
});

const all = z.string().transform((text, context): 'all' => {
  const advice = 'write all, a list such as [1234, 5566], or { random: 50, seed: 1 }';
  return text === 'all' ? text : refuse(context, { message: `cannot read the secrets ${quote(text)}`, advice });
});

const test = settings({
  name: name.describe("The test's id. An entry that makes many tests gives NAME-1, NAME-2 and so on."),
  input: yamlText.describe('The input, as typed.'),
  inputFile: path.describe('A file that holds the input.'),
  output: yamlText.describe("The expected output, as typed. Default: the reference's output."),
  outputFile: path.describe('A file that holds the expected output.'),
  files: paths.describe('Input files, by glob or folder. Each is a test, with its expected output beside it.'),
  expected: extension.describe('The extension of the expected files. Default: .out, .ans or .res.'),
  generate: generate.describe("Tests whose inputs come from the suite's generator."),
  secret: yamlText.describe('One game: a code, adversary or impossible.'),
  secrets: z.union([all, z.array(yamlText).min(1), randomSecrets]).describe('One game for each secret.'),
  hidden: yamlBoolean.describe('Students see only its verdict. Default: false.'),
  weight: nonNegative.describe('The weight of each test of this entry. Default: 1.'),
  group: name.describe("One of the suite's groups."),
  hint: yamlText.describe('Shown to a student who fails the test, unless it is hidden.'),
  'hint.pt-BR': yamlText.describe('Shown in place of the hint to a student who reads Portuguese.'),
  args: words.describe('Arguments for the program.'),
  data: z.union([path, z.array(path), z.record(z.string(), path)]).describe('Files for the working folder.'),
  outputFiles: z
    .union([path, z.array(path), z.record(z.string(), path)])
    .describe('Files that the program must write.'),
  interactor: settings({ args: evaluator.args, fullScore: evaluator.fullScore }).describe(
    "Replaces these settings of the suite's interactor.",
  ),
  limits,
  compare,
  view,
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
  points: positive.describe('The full grade. Default: 100.'),
  limits,
  compare,
  view,
  interactor: settings({ program: path.describe('Its source file or folder.'), ...evaluator }).describe(
    "A program that converses with the student's.",
  ),
  game: game.describe("A built-in game that converses with the student's program."),
  groups: z.record(z.string(), group.nullable()).describe('Groups of tests, by name.'),
  verbatim: yamlBoolean.describe('Test files are taken byte for byte, with no conversion. Default: false.'),
  withheld: whole(0, MAX_TESTS).describe("How many hidden tests were kept out of this students' bundle."),
  tests: z.array(test).describe('The tests, in order.'),
});

export type SuiteSettings = z.output<typeof suiteSchema>;
export type TestEntry = z.output<typeof test>;
export type LanguageSettings = z.output<typeof language>;

export const SUITE_FORMAT: YamlFormat<SuiteSettings> = {
  schema: suiteSchema,
  verbatim: ['input', 'output'],
  prose: ['title', 'hint', 'hint.pt-BR', 'name'],
};
