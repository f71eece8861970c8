import type { Command } from 'commander';
import type { FeedbackOptions } from '../../workflows/export-feedback.js';
import type { Context } from '../context.js';
import { addExamples, oneOf, REPORT_ARGUMENT } from '../flags.js';
import { addExportFlags, type ExportFlags, printAccount } from './account.js';

export function addExportFeedback(parent: Command, context: Context): void {
  const command = parent
    .command('feedback')
    .description("pack the students' pages for an LMS's bulk upload")
    .argument('<report>', REPORT_ARGUMENT)
    .requiredOption('--for <lms>', 'moodle or canvas', oneOf('en', ['moodle', 'canvas']))
    .requiredOption('--out <file>', 'the zip to upload')
    .option('--like <download>', 'for Canvas: the download that was graded, whose names hold the ids that it needs')
    .action(async (report: string, flags: FeedbackOptions & ExportFlags) => {
      const { exportFeedback } = await import('../../workflows/export-feedback.js');
      printAccount(context, flags, 'feedback', await exportFeedback(report, flags));
    });
  addExamples(
    addExportFlags(command),
    'en',
    'aval export feedback reports/lab11 --for moodle --out feedback.zip',
    'aval export feedback reports/lab11 --for canvas --like submissions.zip --out feedback.zip',
  );
}
