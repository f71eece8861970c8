import { once } from 'node:events';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { count } from '../core/messages/catalogue.js';
import { escapeLine } from '../report/terminal/screen.js';
import type { MarkOptions, RunningPage } from '../server/marking/start.js';
import { commandLine } from './command-line.js';
import type { Context } from './context.js';
import { addExamples, REPORT_ARGUMENT, repeatable, wholeNumber } from './flags.js';

interface MarkFlags extends MarkOptions {
  readonly open: boolean;
}

export function addMark(aval: Command, context: Context): void {
  const command = aval
    .command('mark')
    .description("mark the students' code by a rubric, in a browser")
    .argument('<report>', REPORT_ARGUMENT)
    .option('--marker <name>', 'your name; your marks go to NAME.json (default: your login name)')
    .option('--marks <path>', 'also show these sheets or files, or a folder of them; may be repeated', repeatable)
    .option('--out <dir>', "the folder of the markers' files (default: <report>/marks)")
    .option('--hide-names', "start with the students' names hidden")
    .option('--port <n>', 'the port to listen on, at 127.0.0.1 (default: a free one)', wholeNumber('en', 65_535))
    .option('--no-open', 'print the address, and open no browser')
    .action((report: string, flags: MarkFlags) => runMark(report, flags, context));
  addExamples(
    command,
    'en',
    'aval mark reports/lab11',
    'aval mark reports/lab11 --marker m1 --out marks/ --hide-names',
  );
}

async function runMark(report: string, flags: MarkFlags, { terminal, signal }: Context): Promise<void> {
  const { startMarking } = await import('../server/marking/start.js');
  const { openBrowser } = await import('../server/marking/open-browser.js');
  const page = await startMarking(report, { ...flags, onWarning: (warning) => terminal.warn(warning) });
  try {
    terminal.print([
      `Marking as ${page.marker}. Open this address, and keep it private:`,
      '',
      `  ${page.url}`,
      '',
      `Each change is saved at once to ${escapeLine(page.path)}. Press Ctrl-C to stop.`,
      ...(await sayNextStep(report, page, flags)),
    ]);
    if (flags.open) openBrowser(page.url);
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await page.close();
  }
  terminal.print(['', 'The marking page has stopped.', ...(await sayNextStep(report, page, flags))]);
}

/** How far the marking has come, and the command of the last grading with these marks added. */
async function sayNextStep(report: string, page: RunningPage, { marks = [] }: MarkFlags): Promise<string[]> {
  const { marksOf, policiesOf } = await import('../store/grading.js');
  const { shownPath } = await import('../suite/tree.js');
  const { grading, progress } = await page.read();
  const { suitePath, given = { sources: [] }, feedback } = grading;
  const each = (flag: string, values: readonly (string | undefined)[]): string[] =>
    [...new Set(values)].flatMap((value) => (value === undefined ? [] : [flag, value]));
  const allMarks = [...marksOf(given), ...marks, dirname(page.path)].map((path) => shownPath(resolve(path)));
  const command = commandLine([
    ...['aval', 'grade', shownPath(suitePath), ...given.sources.map(shownPath), '--out', report],
    ...each('--roster', [given.roster && shownPath(given.roster)]),
    ...each('--policy', policiesOf(given).map(shownPath)),
    ...each('--pattern', [given.pattern]),
    ...each('--time', [given.timeMs === undefined ? undefined : `${given.timeMs}ms`]),
    ...each('--test', given.tests ?? []),
    feedback?.reveal && '--reveal',
    grading.counterexamples && '--hunt',
    ...each('--marks', allMarks),
  ]);
  const marked = progress.works.filter(({ state }) => state === 'marked').length;
  const disputed = progress.works.filter(({ state }) => state === 'disputed').length;
  return [
    `Marked: ${marked} of ${count(progress.works.length, 'submission')}.`,
    ...(disputed > 0 ? [`Markers disagree on ${count(disputed, 'submission')}. Settle that on the page first.`] : []),
    'Grades change only when you grade again with the marks:',
    '',
    `  ${escapeLine(command)}`,
  ];
}
