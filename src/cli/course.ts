/** The commands on a course's data. Each works whether or not the site is running. */
import type { Command } from 'commander';
import { count } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import { statusNames } from '../core/messages/verdicts.js';
import { escapeLine, table } from '../report/terminal/screen.js';
import { type Context, EXIT } from './context.js';
import { addExamples, COURSE_ARGUMENT, DATA_FLAG } from './flags.js';

interface CourseFlags {
  readonly data?: string;
}

interface LinksFlags extends CourseFlags {
  readonly out?: string;
  readonly revoke?: boolean;
  readonly json?: boolean;
}

const commands = () => import('../server/site/commands.js');

export function addCourse(aval: Command, context: Context): void {
  const { terminal } = context;
  const group = aval
    .command('course')
    .description("get the site's links, output folders and backups")
    .helpCommand(false);
  const add = (name: string, description: string): Command =>
    group
      .command(name)
      .description(description)
      .argument('<course>', COURSE_ARGUMENT)
      .option('--data <dir>', DATA_FLAG);

  add('links', "show the people's personal links, or replace some")
    .argument('[id...]', 'only these people')
    .option('--out <file>', 'write them as CSV, for a mail merge')
    .option('--revoke', 'first replace the links of these people, and sign them out')
    .option('--json', 'print JSON')
    .action((course: string, ids: string[], flags: LinksFlags) => runLinks(course, ids, flags, context));

  add('report', "write an assignment's output folder, for the exports")
    .argument('<assignment>', "the assignment's id")
    .option('--out <dir>', 'where the results go (default: reports/<assignment>)')
    .action((course: string, id: string, flags: CourseFlags & { out?: string }) =>
      runReport(course, id, flags, context),
    );

  add('backup', 'copy the data folder, also while the site runs')
    .requiredOption('--out <dir>', 'a new folder')
    .action(async (course: string, { data, out }: CourseFlags & { out: string }) => {
      await (await commands()).backUp({ course, data }, out);
      terminal.print([`The backup is in ${escapeLine(out)}. To use it, give it as --data to "aval serve".`]);
    });

  add('reload', 'make the running site read the course files again').action(
    async (course: string, { data }: CourseFlags) => {
      for (const warning of await (await commands()).reload({ course, data })) terminal.warn(warning);
      terminal.print(['The site has read the course file, the roster and the suites.']);
    },
  );

  addExamples(
    group,
    'en',
    'aval course links course.yaml --out links.csv',
    'aval course report course.yaml lab11 --out reports/lab11',
    'aval course backup course.yaml --out backups/2026-11-20',
  );
}

async function runLinks(course: string, ids: string[], flags: LinksFlags, { terminal }: Context): Promise<void> {
  const { data, out, revoke = false, json } = flags;
  if (revoke && ids.length === 0) throw new InputError('--revoke needs the ids of the people whose links to replace');
  const links = await (await commands()).links(
    { course, data, onWarning: (warning) => terminal.warn(warning) },
    { ids, revoke, out },
  );
  if (json) terminal.printJson({ format: 1, links });
  else if (out)
    terminal.print([`The links are in ${escapeLine(out)}. Each works like a password: send it only to its owner.`]);
  else terminal.print(table(links.map(({ id, role, link }) => [escapeLine(id), role, link])));
}

async function runReport(
  course: string,
  id: string,
  flags: CourseFlags & { out?: string },
  context: Context,
): Promise<void> {
  const { terminal, signal } = context;
  const options = { out: flags.out, signal, onWarning: (warning: string) => terminal.warn(warning) };
  const { out, grading, warnings } = await (await commands()).report({ course, data: flags.data }, id, options);
  const statuses = grading.results.submissions.map(({ status }) => statusNames.en[status]);
  const counts = [...new Set(statuses)].map((name) => `${statuses.filter((each) => each === name).length} ${name}`);
  terminal.print([
    `${count(statuses.length, 'student')}: ${counts.join(', ')}.`,
    `Results are in ${escapeLine(out)}: open index.html`,
  ]);
  for (const warning of warnings) terminal.warn(warning);
  if (grading.results.submissions.some(({ status }) => status === 'judge-error')) context.exitWith(EXIT.judgeError);
}
