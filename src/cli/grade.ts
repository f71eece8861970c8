import type { Command } from 'commander';
import { spellResults } from '../report/results-document.js';
import { renderClass } from '../report/terminal/class-table.js';
import { escapeLine } from '../report/terminal/screen.js';
import { type Context, EXIT } from './context.js';
import { addExamples, addRunFlags, addTestFlags, type RunFlags, runOptions } from './flags.js';

interface GradeFlags extends RunFlags {
  readonly out?: string;
  readonly fresh?: boolean;
}

export function addGrade(aval: Command, context: Context): void {
  const command = aval
    .command('grade')
    .description('grade a class on all the tests')
    .argument('<suite>', 'a suite file, folder or zip, or a bundled name')
    .argument('<source...>', 'a folder whose entries are submissions, or single files')
    .option('--out <dir>', 'where the results go (default: reports/<suite name>)')
    .option('--fresh', 'run everything, whatever is stored')
    .action((suite: string, sources: string[], flags: GradeFlags) => runGrade(suite, sources, flags, context));
  addRunFlags(addTestFlags(command, 'en'), 'en', 'sandbox');
  addExamples(command, 'en', 'aval grade lab11/ submissions/');
}

async function runGrade(suite: string, sources: string[], flags: GradeFlags, context: Context): Promise<void> {
  const { terminal } = context;
  const { gradeClass } = await import('../workflows/grade.js');
  const { out, results } = await gradeClass(suite, sources, {
    ...runOptions(flags, context),
    out: flags.out,
    fresh: flags.fresh,
  });
  if (flags.json) terminal.write(spellResults(results));
  else terminal.print([...renderClass(terminal.screen, results), `Results are in ${escapeLine(out)}`]);
  if (results.submissions.some(({ status }) => status === 'judge-error')) context.exitWith(EXIT.judgeError);
}
