import { type Command, InvalidArgumentError } from 'commander';
import type { Context } from '../context.js';
import { addExamples, REPORT_ARGUMENT } from '../flags.js';
import { addExportFlags, type ExportFlags, printAccount } from './account.js';

interface Weighted {
  readonly report: string;
  readonly weight: number;
}

export function addExportGradebook(parent: Command, context: Context): void {
  const command = parent
    .command('gradebook')
    .description("write a term's gradebook from several reports")
    .argument('<report[=weight]...>', `${REPORT_ARGUMENT}, with its weight (default: 1)`, addWeighted)
    .requiredOption('--out <file>', 'the CSV to write')
    .action(async (reports: Weighted[], flags: ExportFlags) => {
      const { exportGradebook } = await import('../../workflows/export.js');
      printAccount(context, flags, 'totals', exportGradebook(reports, flags));
    });
  addExamples(addExportFlags(command), 'en', 'aval export gradebook reports/lab1 reports/lab2=2 --out term.csv');
}

function addWeighted(text: string, earlier: readonly Weighted[] = []): Weighted[] {
  const [, report = text, weight = '1'] = /^(.+)=([^=/\\]*)$/s.exec(text) ?? [];
  if (!/^\d{0,6}[.,]?\d{1,6}%?$/.test(weight))
    throw new InvalidArgumentError('A weight is a number, such as 2 or 0.5.');
  return [...earlier, { report, weight: Number.parseFloat(weight.replace(',', '.')) }];
}
