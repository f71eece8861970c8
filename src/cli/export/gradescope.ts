import { type Command, Option } from 'commander';
import { count } from '../../core/messages/catalogue.js';
import { helpMessages } from '../../core/messages/help.js';
import { VISIBILITIES, type Visibility } from '../../report/platforms/visibility.js';
import { escapeLine } from '../../report/terminal/screen.js';
import type { Context } from '../context.js';
import { addExamples, addRunFlags, type RunFlags, runOptions } from '../flags.js';

export interface GradescopeFlags extends RunFlags {
  readonly out: string;
  readonly hiddenVisibility: Visibility;
}

export function addExportGradescope(parent: Command, context: Context): void {
  const { terminal } = context;
  const command = parent
    .command('gradescope')
    .description('make an autograder zip for Gradescope, with aval and all the tests in it')
    .argument('<suite>', helpMessages.en.suite)
    .requiredOption('--out <file>', 'a file that ends in .zip')
    .addOption(visibilityOption())
    .action(async (suite: string, flags: GradescopeFlags) => {
      const { writeAutograder } = await import('../../workflows/export-gradescope.js');
      const { locale } = terminal.screen;
      const made = await writeAutograder(suite, flags.out, { ...runOptions(flags, context), locale });
      if (flags.json) return terminal.printJson({ format: 1, ...made });
      terminal.print([
        `${escapeLine(made.path)} holds ${count(made.openTests, 'open test')} and ${made.hiddenTests} hidden: keep it from students.`,
        `Its image installs Node.js and ${made.packages.join(', ')}. Feedback is in ${locale}.`,
        `Upload it as the assignment's autograder, and set the autograder points to ${made.points}.`,
      ]);
    });
  addRunFlags(command, 'en');
  addExamples(command, 'en', 'aval export gradescope lab11/ --out autograder.zip --locale pt-BR');
}

export function visibilityOption(): Option {
  return new Option('--hidden-visibility <when>', 'when students see the verdicts of hidden tests')
    .choices(VISIBILITIES)
    .default(VISIBILITIES[0]);
}
