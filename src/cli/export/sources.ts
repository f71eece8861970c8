import type { Command } from 'commander';
import type { Context } from '../context.js';
import { addExamples, REPORT_ARGUMENT } from '../flags.js';
import { addExportFlags, type ExportFlags, printAccount } from './account.js';

export function addExportSources(parent: Command, context: Context): void {
  const command = parent
    .command('sources')
    .description('write a clean folder of code a student, for similarity tools')
    .argument('<report>', REPORT_ARGUMENT)
    .requiredOption('--out <path>', 'a new folder, or a file that ends in .zip')
    .action(async (report: string, flags: ExportFlags) => {
      const { exportSources } = await import('../../workflows/export.js');
      printAccount(context, flags, 'sources', exportSources(report, flags));
    });
  addExamples(addExportFlags(command), 'en', 'aval export sources reports/lab11 --out sources/');
}
