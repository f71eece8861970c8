import type { Command } from 'commander';
import type { Context } from './context.js';
import { addExportCanvas } from './export/canvas.js';
import { addExportFeedback } from './export/feedback.js';
import { addExportGradebook } from './export/gradebook.js';
import { addExportGradescope } from './export/gradescope.js';
import { addExportMoodle } from './export/moodle.js';
import { addExportResults } from './export/results.js';
import { addExportSources } from './export/sources.js';
import { addExamples } from './flags.js';

const KINDS: readonly ((parent: Command, context: Context) => void)[] = [
  addExportMoodle,
  addExportCanvas,
  addExportGradebook,
  addExportFeedback,
  addExportSources,
  addExportGradescope,
  addExportResults,
];

export function addExport(aval: Command, context: Context): void {
  const command = aval.command('export').description('write files for an LMS or another tool').helpCommand(false);
  for (const add of KINDS) add(command, context);
  addExamples(
    command,
    'en',
    'aval export moodle reports/lab11 worksheet.csv --out upload.csv',
    'aval export moodle --help',
  );
}
