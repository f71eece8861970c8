import type { Command } from 'commander';
import type { Context } from '../context.js';
import { addExamples, REPORT_ARGUMENT } from '../flags.js';
import { addExportFlags, type ExportFlags, printAccount } from './account.js';

export function addExportCanvas(parent: Command, context: Context): void {
  const command = parent
    .command('canvas')
    .description("fill in one assignment's column of Canvas's gradebook")
    .argument('<report>', REPORT_ARGUMENT)
    .argument('<gradebook>', 'the CSV that Canvas exports from its gradebook')
    .requiredOption('--out <file>', 'the filled copy, to import')
    .option('--column <name>', "the assignment's title or id (default: the only one, or the one named as the suite is)")
    .action(async (report: string, gradebook: string, flags: ExportFlags & { column?: string }) => {
      const { exportCanvas } = await import('../../workflows/export.js');
      printAccount(context, flags, 'grades', exportCanvas(report, gradebook, flags));
    });
  addExamples(
    addExportFlags(command),
    'en',
    'aval export canvas reports/lab11 grades.csv --column "Lab 11" --out upload.csv',
  );
}
