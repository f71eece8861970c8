import type { Command } from 'commander';
import { helpMessages } from '../core/messages/help.js';
import { serializeClass } from '../report/results-document.js';
import { renderChanges } from '../report/terminal/changes.js';
import { renderGradings } from '../report/terminal/gradings.js';
import { escapeLine } from '../report/terminal/screen.js';
import type { Context } from './context.js';
import { addExamples, REPORT_ARGUMENT, wholeNumber } from './flags.js';

export function addRestore(aval: Command, { terminal }: Context): void {
  const command = aval
    .command('restore')
    .description('bring back the grades of an earlier grading')
    .argument('<report>', REPORT_ARGUMENT)
    .argument('[number]', 'which grading (default: the one before the current one)', wholeNumber('en', 1_000_000))
    .option('--list', 'list the gradings, and change nothing')
    .option('--json', helpMessages.en.flags.json)
    .action(async (out: string, wanted: number | undefined, flags: { list?: boolean; json?: boolean }) => {
      const { listGradings, restore } = await import('../workflows/restore.js');
      (await import('./tune-v8.js')).tuneV8();
      if (flags.list) {
        const gradings = listGradings(out);
        if (flags.json) terminal.printJson({ format: 1, gradings });
        else terminal.print(renderGradings(terminal.screen, gradings));
        return;
      }
      await restore(out, wanted, async ({ grading, changes, from, number, since, warnings }) => {
        if (flags.json) await terminal.writePieces(serializeClass(grading.results, changes));
        else {
          terminal.print([
            ...renderChanges(terminal.screen, changes ?? [], since),
            `${escapeLine(out)} now shows grading ${from}${number === from ? '' : `, as grading ${number}`}.`,
          ]);
        }
        for (const warning of warnings) terminal.warn(warning);
      });
    });
  addExamples(command, 'en', 'aval restore reports/lab11 --list', 'aval restore reports/lab11 2');
}
