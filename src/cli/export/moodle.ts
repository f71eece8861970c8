import type { Command } from 'commander';
import type { Context } from '../context.js';
import { addExamples, REPORT_ARGUMENT } from '../flags.js';
import { addExportFlags, type ExportFlags, printAccount } from './account.js';

export function addExportMoodle(parent: Command, context: Context): void {
  const command = parent
    .command('moodle')
    .description("fill in Moodle's grading worksheet")
    .argument('<report>', REPORT_ARGUMENT)
    .argument('<worksheet>', 'the CSV from "Download grading worksheet"')
    .requiredOption('--out <file>', 'the filled copy, to upload')
    .action(async (report: string, worksheet: string, flags: ExportFlags) => {
      const { exportMoodle } = await import('../../workflows/export.js');
      printAccount(context, flags, 'grades', exportMoodle(report, worksheet, flags));
    });
  addExamples(addExportFlags(command), 'en', 'aval export moodle reports/lab11 worksheet.csv --out upload.csv');
}
