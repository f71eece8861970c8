import { type Command, Option } from 'commander';
import { escapeLine } from '../report/terminal/screen.js';
import { commandLine } from './command-line.js';
import type { Context } from './context.js';
import { addExamples } from './flags.js';

export function addInit(aval: Command, { terminal }: Context): void {
  const command = aval
    .command('init')
    .description('start a suite that works, to change into your own')
    .argument('[dir]', 'where to write it; no file is overwritten', '.')
    .option('--interactive', "a suite whose interactor converses with the student's program")
    .addOption(
      new Option('--from <name>', 'a private copy of a bundled suite, with new hidden tests').conflicts('interactive'),
    )
    .action(async (folder: string, flags: { interactive?: boolean; from?: string }) => {
      const { init } = await import('../workflows/init.js');
      const paths = await init(folder, flags);
      const names = new Set(paths.map((path) => path.replace(/\/.*/, '/')));
      terminal.print([
        `Wrote a suite in ${escapeLine(folder)}:`,
        ...[...names].map((name) => `  ${name}`),
        `Next: ${escapeLine(commandLine(['aval', 'verify', folder]))}`,
      ]);
    });
  addExamples(command, 'en', 'aval init lab01', 'aval init lab02 --interactive', 'aval init lab11 --from fit');
}
