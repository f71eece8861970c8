import type { Command } from 'commander';
import { helpMessages } from '../core/messages/help.js';
import { renderDoctorReport } from '../report/terminal/doctor.js';
import { type Context, EXIT } from './context.js';
import { addExamples, addRunFlags, type RunFlags, runOptions } from './flags.js';

export function addDoctor(aval: Command, context: Context): void {
  const { terminal } = context;
  const { locale } = terminal.screen;
  const command = aval
    .command('doctor')
    .description(helpMessages[locale].doctor)
    .action(async (flags: RunFlags) => {
      const { doctor } = await import('../workflows/doctor.js');
      const diagnosis = await doctor(runOptions(flags, context), locale);
      if (flags.json) terminal.printJson(diagnosis);
      else terminal.print(renderDoctorReport(terminal.screen, diagnosis));
      // Few machines have every language. So a missing language is not an error, but a broken one is.
      if (diagnosis.languages.some(({ state }) => state === 'broken')) context.exitWith(EXIT.judgeError);
    });
  addRunFlags(command, locale);
  addExamples(command, locale, 'aval doctor');
}
