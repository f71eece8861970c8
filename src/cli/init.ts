import { type Command, Option } from 'commander';
import { escapeLine } from '../report/terminal/screen.js';
import { commandLine } from './command-line.js';
import type { Context } from './context.js';
import { addExamples } from './flags.js';

export function addInit(aval: Command, { terminal }: Context): void {
  const command = aval
    .command('init')
    .description('create an example suite to edit')
    .argument('[dir]', 'where to write it; no file is overwritten', '.')
    .option('--template <name>', 'the kind of suite, such as calls or unit-tests; an unknown name lists them all')
    .addOption(new Option('--interactive', 'the same as --template interactive').conflicts('template'))
    .addOption(
      new Option('--from <name>', 'a private copy of a bundled suite, with new hidden tests').conflicts([
        'interactive',
        'template',
      ]),
    )
    .action(async (folder: string, flags: { template?: string; interactive?: boolean; from?: string }) => {
      const { init } = await import('../workflows/init.js');
      const paths = await init(folder, flags.interactive ? { template: 'interactive' } : flags);
      const names = new Set(paths.map((path) => path.replace(/\/.*/, '/')));
      terminal.print([
        `Wrote a suite in ${escapeLine(folder)}:`,
        ...[...names].map((name) => `  ${name}`),
        `Next: ${escapeLine(commandLine(['aval', 'verify', folder]))}`,
      ]);
    });
  addExamples(command, 'en', 'aval init lab01', 'aval init lab02 --template interactive', 'aval init lab11 --from fit');
}
