/** The exports that read the output folder of `aval grade`. */
import { type Command, InvalidArgumentError } from 'commander';
import { count } from '../../core/messages/catalogue.js';
import { helpMessages } from '../../core/messages/help.js';
import type { ExportSummary } from '../../lms/gradebooks/summary.js';
import { renderExport } from '../../report/terminal/export.js';
import type { ExportOptions } from '../../store/exportable.js';
import type { FeedbackOptions } from '../../workflows/export-feedback.js';
import type { Context } from '../context.js';
import { addExamples, oneOf, REPORT_ARGUMENT } from '../flags.js';

interface ExportFlags extends ExportOptions {
  readonly json?: boolean;
}

interface Weighted {
  readonly report: string;
  readonly weight: number;
}

export function addReportExports(parent: Command, { terminal }: Context): void {
  /** `what` is what the export holds for each student, such as `grades`. */
  const printSummary = ({ out, json }: ExportFlags, what: string, summary: ExportSummary): void => {
    const headline = `${out} holds the ${what} of ${count(summary.written, 'student')}.`;
    if (json) terminal.printJson({ format: 1, path: out, ...summary });
    else terminal.print(renderExport(terminal.screen, headline, summary));
  };

  const moodle = parent
    .command('moodle')
    .description("fill in Moodle's grading worksheet")
    .argument('<report>', REPORT_ARGUMENT)
    .argument('<worksheet>', 'the CSV from "Download grading worksheet"')
    .requiredOption('--out <file>', 'the filled copy, to upload')
    .action(async (report: string, worksheet: string, flags: ExportFlags) => {
      const { exportMoodle } = await import('../../workflows/export-grades.js');
      printSummary(flags, 'grades', exportMoodle(report, worksheet, flags));
    });
  addFlagsAndExamples(moodle, 'aval export moodle reports/lab11 worksheet.csv --out upload.csv');

  const canvas = parent
    .command('canvas')
    .description("fill in one assignment's column of Canvas's gradebook")
    .argument('<report>', REPORT_ARGUMENT)
    .argument('<gradebook>', 'the CSV that Canvas exports from its gradebook')
    .requiredOption('--out <file>', 'the filled copy, to import')
    .option('--column <name>', "the assignment's title or id (default: the only one, or the one named as the suite is)")
    .action(async (report: string, gradebook: string, flags: ExportFlags & { column?: string }) => {
      const { exportCanvas } = await import('../../workflows/export-grades.js');
      printSummary(flags, 'grades', exportCanvas(report, gradebook, flags));
    });
  addFlagsAndExamples(canvas, 'aval export canvas reports/lab11 grades.csv --column "Lab 11" --out upload.csv');

  const gradebook = parent
    .command('gradebook')
    .description("write a term's gradebook from several reports")
    .argument('<report[=weight]...>', `${REPORT_ARGUMENT}, with its weight (default: 1)`, addWeighted)
    .requiredOption('--out <file>', 'the CSV to write')
    .action(async (reports: Weighted[], flags: ExportFlags) => {
      const { exportGradebook } = await import('../../workflows/export-grades.js');
      printSummary(flags, 'totals', exportGradebook(reports, flags));
    });
  addFlagsAndExamples(gradebook, 'aval export gradebook reports/lab1 reports/lab2=2 --out term.csv');

  const feedback = parent
    .command('feedback')
    .description("pack the students' pages for an LMS's bulk upload")
    .argument('<report>', REPORT_ARGUMENT)
    .requiredOption('--for <lms>', 'moodle or canvas', oneOf('en', ['moodle', 'canvas']))
    .requiredOption('--out <file>', 'the zip to upload')
    .option('--like <download>', 'for Canvas: the download that was graded, whose names hold the ids that it needs')
    .action(async (report: string, flags: FeedbackOptions & ExportFlags) => {
      const { exportFeedback } = await import('../../workflows/export-feedback.js');
      printSummary(flags, 'feedback', await exportFeedback(report, flags));
    });
  addFlagsAndExamples(
    feedback,
    'aval export feedback reports/lab11 --for moodle --out feedback.zip',
    'aval export feedback reports/lab11 --for canvas --like submissions.zip --out feedback.zip',
  );

  const sources = parent
    .command('sources')
    .description('write a clean folder of code a student, for similarity tools')
    .argument('<report>', REPORT_ARGUMENT)
    .requiredOption('--out <path>', 'a new folder, or a file that ends in .zip')
    .action(async (report: string, flags: ExportFlags) => {
      const { exportSources } = await import('../../workflows/export-sources.js');
      printSummary(flags, 'sources', exportSources(report, flags));
    });
  addFlagsAndExamples(sources, 'aval export sources reports/lab11 --out sources/');
}

function addFlagsAndExamples(command: Command, ...examples: string[]): void {
  command
    .option('--force', 'go on despite judge errors, whose students get no grade, or other doubts')
    .option('--json', helpMessages.en.flags.json);
  addExamples(command, 'en', ...examples);
}

function addWeighted(text: string, earlier: readonly Weighted[] = []): Weighted[] {
  const [, report = text, weight = '1'] = /^(.+)=([^=/\\]*)$/s.exec(text) ?? [];
  if (!/^\d{0,6}[.,]?\d{1,6}%?$/.test(weight))
    throw new InvalidArgumentError('A weight is a number, such as 2 or 0.5.');
  return [...earlier, { report, weight: Number.parseFloat(weight.replace(',', '.')) }];
}
