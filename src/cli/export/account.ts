import type { Command } from 'commander';
import { count } from '../../core/messages/catalogue.js';
import { helpMessages } from '../../core/messages/help.js';
import type { Account } from '../../lms/gradebooks/account.js';
import { renderExport } from '../../report/terminal/export.js';
import type { Context } from '../context.js';

export interface ExportFlags {
  readonly out: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

export function addExportFlags(command: Command): Command {
  return command
    .option('--force', 'go on despite judge errors, whose students get no grade, or other doubts')
    .option('--json', helpMessages.en.flags.json);
}

/** `what` is what the export holds for each student, such as `grades`. */
export function printAccount({ terminal }: Context, { out, json }: ExportFlags, what: string, account: Account): void {
  const headline = `${out} holds the ${what} of ${count(account.written, 'student')}.`;
  if (json) terminal.printJson({ format: 1, path: out, ...account });
  else terminal.print(renderExport(terminal.screen, headline, account));
}
