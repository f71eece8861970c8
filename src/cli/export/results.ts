/** The commands that a platform's autograder runs. Each grades one upload, and reports in that platform's format. */

import type { Command } from 'commander';
import { helpMessages } from '../../core/messages/help.js';
import type { PlatformReport } from '../../report/platforms/platform-report.js';
import { renderCheck } from '../../report/terminal/check.js';
import { plainScreen } from '../../report/terminal/screen.js';
import { type Context, EXIT } from '../context.js';
import { addExamples, addJobFlags, type RunFlags, runOptions } from '../flags.js';
import { type GradescopeFlags, visibilityOption } from './gradescope.js';

export function addExportResults(parent: Command, context: Context): void {
  const { terminal } = context;
  const { locale } = terminal.screen;
  const screen = plainScreen(locale);
  const define = (name: string, description: string): Command =>
    addJobFlags(parent.command(name), 'en')
      .description(description)
      .argument('<suite>', helpMessages.en.suite)
      .argument('[program]', "a source file or a folder; by default, the suite's entry in this folder");

  const gradescope = define('gradescope-results', "judge one program, and write Gradescope's results.json")
    .requiredOption('--out <file>', 'where to write the results')
    .addOption(visibilityOption())
    .action(async (suite: string, program: string | undefined, flags: GradescopeFlags) => {
      const { gradescopeResults } = await import('../../report/platforms/gradescope.js');
      const { writeAtomically } = await import('../../node/files/write.js');
      const report = await gradeOne(suite, program, flags, context);
      writeAtomically(flags.out, gradescopeResults(screen, report, flags.hiddenVisibility));
    });
  addExamples(gradescope, 'en', 'aval export gradescope-results lab11/ lab11.py --out results.json');

  const classroom = define(
    'classroom-results',
    "judge one program, and print the result for GitHub Classroom's reporter",
  ).action(async (suite: string, program: string | undefined, flags: RunFlags) => {
    const { classroomResult } = await import('../../report/platforms/classroom.js');
    const report = await gradeOne(suite, program, flags, context);
    // Classroom's reporter does not explain failures, so the explanation goes to the log of the step.
    if (report.kind === 'graded') terminal.note(renderCheck(screen, report.view, () => '').join('\n'));
    terminal.write(classroomResult(locale, report));
  });
  addExamples(classroom, 'en', 'aval export classroom-results tests/ lab11.py');
}

/** A low score is not an error. Only a judge error changes the exit status. */
async function gradeOne(
  suite: string,
  program: string | undefined,
  flags: RunFlags,
  context: Context,
): Promise<PlatformReport> {
  const { gradeForPlatform } = await import('../../workflows/export-results.js');
  const report = await gradeForPlatform(suite, program, runOptions(flags, context));
  if (report.kind === 'judge-error') {
    context.terminal.error(report.detail);
    context.exitWith(EXIT.judgeError);
  }
  return report;
}
