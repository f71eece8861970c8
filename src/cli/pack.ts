import type { Command } from 'commander';
import { count } from '../core/messages/catalogue.js';
import { helpMessages } from '../core/messages/help.js';
import { escapeLine } from '../report/terminal/screen.js';
import type { Context } from './context.js';
import { addExamples, addRunFlags, type RunFlags, runOptions } from './flags.js';

export function addPack(aval: Command, context: Context): void {
  const { terminal } = context;
  const command = aval
    .command('pack')
    .description("make the students' bundle: statement, starter files and open tests")
    .argument('<suite>', helpMessages.en.suite)
    .requiredOption('--out <path>', 'a new folder, or a file that ends in .zip')
    .action(async (suite: string, flags: RunFlags & { out: string }) => {
      const { pack } = await import('../workflows/pack.js');
      const packed = await pack(suite, flags.out, runOptions(flags, context));
      if (flags.json) return terminal.printJson({ format: 1, ...packed });
      const listed = packed.files.filter((path) => !path.startsWith('tests/'));
      terminal.print([
        `${escapeLine(packed.path)} holds ${count(packed.openTests, 'open test')}, and the count of ${packed.hiddenTests} hidden. Also in it:`,
        ...listed.map((path) => `  ${escapeLine(path)}`),
      ]);
    });
  addRunFlags(command, 'en');
  addExamples(command, 'en', 'aval pack lab11/ --out lab11.zip');
}
