import type { Command } from 'commander';
import type { Context } from './context.js';
import { addExportGradescope } from './export/gradescope.js';
import { addReportExports } from './export/report.js';
import { addExportResults } from './export/results.js';
import { addExamples } from './flags.js';

export function addExport(aval: Command, context: Context): void {
  const command = aval.command('export').description('write files for an LMS or another tool').helpCommand(false);
  for (const add of [addReportExports, addExportGradescope, addExportResults]) add(command, context);
  addExamples(
    command,
    'en',
    'aval export moodle reports/lab11 worksheet.csv --out upload.csv',
    'aval export moodle --help',
  );
}
