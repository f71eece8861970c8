import type { Command } from 'commander';
import { count } from '../messages/catalogue.js';
import { helpMessages } from '../messages/help.js';
import { escapeLine, paragraphs, prose } from '../report/terminal/screen.js';
import type { FeedbackOptions } from '../workflows/export-feedback.js';
import type { Context } from './context.js';
import { addExamples, oneOf } from './flags.js';

export function addExportFeedback(parent: Command, context: Context): void {
  const { terminal } = context;
  const command = parent
    .command('feedback')
    .description("pack the students' pages for an LMS's bulk upload")
    .argument('<report>', 'an output folder of "aval grade"')
    .requiredOption('--for <lms>', 'moodle or canvas', oneOf('en', ['moodle', 'canvas']))
    .requiredOption('--out <file>', 'the zip to upload')
    .option('--like <download>', 'for Canvas: the download that was graded, whose names hold the ids that it needs')
    .option('--json', helpMessages.en.flags.json)
    .action(async (report: string, flags: FeedbackOptions & { json?: boolean }) => {
      const { exportFeedback } = await import('../workflows/export-feedback.js');
      const packed = await exportFeedback(report, flags);
      if (flags.json) return terminal.printJson({ format: 1, path: flags.out, ...packed });
      terminal.print(
        paragraphs(
          [`${escapeLine(flags.out)} holds the feedback of ${count(packed.written, 'student')}.`],
          packed.skipped.map(({ id, reason }) => escapeLine(`Left out: ${id} (${reason})`)),
          packed.notes.flatMap((note) => prose(note, terminal.screen.width)),
        ),
      );
    });
  addExamples(
    command,
    'en',
    'aval export feedback reports/lab11 --for moodle --out feedback.zip',
    'aval export feedback reports/lab11 --for canvas --like submissions.zip --out feedback.zip',
  );
}
