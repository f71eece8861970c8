import type { Command } from 'commander';
import { helpMessages } from '../core/messages/help.js';
import type { SimilarOptions } from '../workflows/similar.js';
import type { Context } from './context.js';
import { addExamples, repeatable, wholeNumber } from './flags.js';

const DEFAULT_TOP = 25;

export function addSimilar(aval: Command, { terminal }: Context): void {
  const command = aval
    .command('similar')
    .description('rank the pairs of submissions that have similar code')
    .argument('<source...>', 'what "aval grade" takes as a source, or an output folder')
    .option('--starter <path>', 'code to discount: a file, a folder or a zip; may be repeated', repeatable)
    .option('--earlier <source>', 'an earlier term, whose own pairs are left out; may be repeated', repeatable)
    .option('--top <n>', 'how many pairs to list', wholeNumber('en', 1_000_000), DEFAULT_TOP)
    .option('--out <file.html>', 'also write a page that shows the code side by side')
    .option('--roster <file>', 'the class list of the first source, for names and teams')
    .option('--pattern <pattern>', 'how submissions are named, such as "{id}_{name}_{file}"')
    .option('--json', helpMessages.en.flags.json)
    .action(async (sources: string[], flags: SimilarOptions & { json?: boolean }) => {
      const { similar } = await import('../workflows/similar.js');
      const { renderSimilar } = await import('../report/terminal/similar.js');
      const onWarning = (warning: string): void => terminal.warn(warning);
      const { comparison, summary, names } = await similar(sources, { ...flags, onWarning });
      const { compared, pairs, clusters, tooShort, unread } = comparison;
      if (flags.json) terminal.printJson({ format: 1, compared, pairs, clusters, tooShort, notCompared: unread });
      else terminal.print(renderSimilar(terminal.screen, summary, names, flags.out));
    });
  addExamples(
    command,
    'en',
    'aval similar submissions/ --starter lab11/starter',
    'aval similar reports/lab11 --earlier 2025/reports/lab11 --out similar.html',
  );
}
