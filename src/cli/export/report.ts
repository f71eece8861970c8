/** The exports that read the output folder of `aval grade`. */
import { type Command, InvalidArgumentError } from 'commander';
import { count } from '../../core/messages/catalogue.js';
import { helpMessages } from '../../core/messages/help.js';
import type { FillOptions } from '../../lms/gradebooks/fill.js';
import type { ColumnChoice } from '../../lms/gradebooks/mark-columns.js';
import type { ExportSummary } from '../../lms/gradebooks/summary.js';
import type { TermOptions } from '../../lms/gradebooks/term.js';
import type { ExportOptions } from '../../report/exportable.js';
import { renderExport } from '../../report/terminal/export.js';
import type { FeedbackOptions } from '../../workflows/export-feedback.js';
import type { Context } from '../context.js';
import { addExamples, oneOf, REPORT_ARGUMENT, repeatable, wholeNumber } from '../flags.js';

interface ExportFlags extends ExportOptions {
  readonly json?: boolean;
}

interface Weighted {
  readonly report: string;
  readonly weight: number;
}

export function addReportExports(parent: Command, { terminal }: Context): void {
  const onWarning = (warning: string): void => terminal.warn(warning);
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
    .option('--keep-existing', 'keep the grades and comments that the worksheet already has')
    .action(async (report: string, worksheet: string, flags: ExportFlags & FillOptions) => {
      const { exportMoodle } = await import('../../workflows/export-grades.js');
      printSummary(flags, 'grades', await exportMoodle(report, worksheet, { ...flags, onWarning }));
    });
  addFlagsAndExamples(moodle, 'aval export moodle reports/lab11 worksheet.csv --out upload.csv');

  const canvas = parent
    .command('canvas')
    .description("fill in one assignment's column of Canvas's gradebook")
    .argument('<report>', REPORT_ARGUMENT)
    .argument('<gradebook>', 'the CSV that Canvas exports from its gradebook')
    .requiredOption('--out <file>', 'the file to import')
    .option('--keep-existing', 'keep the grades that the column already has')
    .option('--column <name>', "the assignment's title or id (default: the only one, or the one named as the suite is)")
    .action(async (report: string, gradebook: string, flags: ExportFlags & FillOptions & { column?: string }) => {
      const { exportCanvas } = await import('../../workflows/export-grades.js');
      printSummary(flags, 'grades', await exportCanvas(report, gradebook, { ...flags, onWarning }));
    });
  addFlagsAndExamples(canvas, 'aval export canvas reports/lab11 grades.csv --column "Lab 11" --out upload.csv');

  const gradebook = parent
    .command('gradebook')
    .description("write a term's gradebook from several reports")
    .argument('<report[=weight]...>', `${REPORT_ARGUMENT}, with its weight (default: 1)`, addWeighted)
    .requiredOption('--out <file>', 'the CSV to write')
    .option('--marks <sheet>', 'other marks, such as exams, as CSV or .xlsx; may be repeated', repeatable)
    .option(
      '--column <name[/max][=weight]>',
      'a column of marks that counts (default: all); may be repeated',
      addColumn,
    )
    .option(
      '--drop-lowest <n>',
      "leave out up to n grades: those that lower the student's total most",
      wholeNumber('en', 999),
    )
    .option(
      '--keep <name>',
      'a report, a column or a sheet of marks that is never dropped; may be repeated',
      repeatable,
    )
    .action(async (reports: Weighted[], flags: ExportFlags & TermOptions) => {
      const { exportGradebook } = await import('../../workflows/export-grades.js');
      printSummary(flags, 'totals', await exportGradebook(reports, { ...flags, onWarning }));
    });
  addFlagsAndExamples(
    gradebook,
    'aval export gradebook reports/lab1 reports/lab2=2 --out term.csv',
    'aval export gradebook reports/lab* --marks exams.xlsx --column "Exam 1/10=4" --drop-lowest 1 --keep exams.xlsx --out term.csv',
  );

  const feedback = parent
    .command('feedback')
    .description("pack the students' pages for an LMS's bulk upload")
    .argument('<report>', REPORT_ARGUMENT)
    .requiredOption('--for <lms>', 'moodle or canvas', oneOf('en', ['moodle', 'canvas']))
    .requiredOption('--out <file>', 'the zip to upload')
    .option(
      '--like <file>',
      "what holds the LMS's ids: Canvas's download that was graded (may be repeated), or Moodle's worksheet",
      repeatable,
    )
    .action(async (report: string, flags: FeedbackOptions & ExportFlags) => {
      const { exportFeedback } = await import('../../workflows/export-feedback.js');
      printSummary(flags, 'feedback', await exportFeedback(report, { ...flags, onWarning }));
    });
  addFlagsAndExamples(
    feedback,
    'aval export feedback reports/lab11 --for moodle --out feedback.zip',
    'aval export feedback reports/lab11 --for canvas --like submissions.zip --out feedback.zip',
  );

  const marking = parent
    .command('marking')
    .description('divide the class among markers, with a sheet for each')
    .argument('<report>', REPORT_ARGUMENT)
    .requiredOption('--markers <names>', "the markers' names, with commas between them", addNames)
    .requiredOption('--out <dir>', 'the folder for the sheets')
    .option('--json', helpMessages.en.flags.json)
    .action(async (report: string, flags: ExportFlags & { markers: string[] }) => {
      const { exportMarking } = await import('../../workflows/export-marking.js');
      printSummary(flags, 'marking sheets', exportMarking(report, { ...flags, onWarning }));
    });
  addExamples(marking, 'en', 'aval export marking reports/lab11 --markers m1,m2 --out marks/lab11');

  const sources = parent
    .command('sources')
    .description("write each student's code to a folder, for similarity tools")
    .argument('<report>', REPORT_ARGUMENT)
    .requiredOption('--out <path>', 'a new folder, or a file that ends in .zip')
    .action(async (report: string, flags: ExportFlags) => {
      const { exportSources } = await import('../../workflows/export-sources.js');
      printSummary(flags, 'sources', exportSources(report, { ...flags, onWarning }));
    });
  addFlagsAndExamples(sources, 'aval export sources reports/lab11 --out sources/');
}

function addFlagsAndExamples(command: Command, ...examples: string[]): void {
  command
    .option('--force', 'export even if a check fails; a student with a judge error gets no grade')
    .option('--json', helpMessages.en.flags.json);
  addExamples(command, 'en', ...examples);
}

function addNames(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(',').flatMap((name) => name.trim().normalize('NFC') || [])];
}

function addWeighted(text: string, earlier: readonly Weighted[] = []): Weighted[] {
  const { name, weight = 1 } = splitWeight(text);
  return [...earlier, { report: name, weight }];
}

function addColumn(text: string, earlier: readonly ColumnChoice[] = []): ColumnChoice[] {
  const choice = splitWeight(text);
  return [...earlier.filter(({ name, weight }) => name !== choice.name || weight !== choice.weight), choice];
}

/** Reads `NAME` or `NAME=WEIGHT`. */
function splitWeight(text: string): { name: string; weight?: number } {
  const [, name = text, weight] = /^(.+)=([^=/\\]*)$/s.exec(text) ?? [];
  if (weight === undefined) return { name };
  if (!/^\d{0,6}[.,]?\d{1,6}%?$/.test(weight))
    throw new InvalidArgumentError('A weight is a number, such as 2 or 0.5.');
  return { name, weight: Number.parseFloat(weight.replace(',', '.')) };
}
