import type { Command } from 'commander';
import { count } from '../core/messages/catalogue.js';
import { helpMessages } from '../core/messages/help.js';
import { formatSize } from '../core/messages/numbers.js';
import { escapeLine } from '../report/terminal/screen.js';
import type { Context } from './context.js';
import { addExamples, addRunFlags, type RunFlags, runOptions } from './flags.js';

export function addPack(aval: Command, context: Context): void {
  const { terminal } = context;
  const command = aval
    .command('pack')
    .description("make the students' bundle, or their self-check page")
    .argument('<suite>', helpMessages.en.suite)
    .requiredOption('--out <path>', 'a new folder, a .zip file, or an .html file for the self-check page')
    .action(async (suite: string, flags: RunFlags & { out: string }) => {
      if (/\.html?$/i.test(flags.out)) return writePage(suite, flags, context);
      const { pack } = await import('../workflows/pack.js');
      const packed = await pack(suite, flags.out, runOptions(flags, context));
      if (flags.json) return terminal.printJson({ format: 1, ...packed });
      const listed = packed.files.filter((path) => !path.startsWith('tests/'));
      terminal.print([
        `${escapeLine(packed.path)} holds ${count(packed.openTests, 'open test')}, and leaves out ${count(packed.hiddenTests, 'hidden test')}. Also in it:`,
        ...listed.map((path) => `  ${escapeLine(path)}`),
      ]);
    });
  addRunFlags(command, 'en');
  addExamples(command, 'en', 'aval pack lab11/ --out lab11.zip', 'aval pack lab11/ --out lab11.html');
}

async function writePage(suite: string, flags: RunFlags & { out: string }, context: Context): Promise<void> {
  const { packPage } = await import('../workflows/pack-page.js');
  const page = await packPage(suite, flags.out, runOptions(flags, context));
  if (flags.json) return context.terminal.printJson({ format: 1, ...page });
  const { path, bytes, openTests, hiddenTests, notInBrowser, python } = page;
  const runnable =
    notInBrowser.length > 0 ? ` A browser can run ${openTests - notInBrowser.length} of the open tests.` : '';
  const course = python.course
    ? ` It warns about code that this machine's Python ${python.course} may run differently.`
    : '';
  context.terminal.print([
    `${escapeLine(path)} (${formatSize(bytes, 'en')}) holds ${count(openTests, 'open test')}, and leaves out ${count(hiddenTests, 'hidden test')}.${runnable}`,
    `Students open it in a browser, where it runs Python ${python.page}.${course}`,
  ]);
}
