import { type Command, InvalidArgumentError } from 'commander';
import { helpMessages } from '../core/messages/help.js';
import { TEST_KINDS } from '../core/registry.js';
import { renderHunt } from '../report/terminal/hunt.js';
import { type Context, EXIT } from './context.js';
import { addExamples, addRunFlags, duration, type RunFlags, runOptions } from './flags.js';

interface HuntFlags extends RunFlags {
  readonly seed?: number;
  readonly budget?: number;
  readonly save?: string;
}

export function addHunt(aval: Command, context: Context): void {
  const inputSources = ['generator', ...TEST_KINDS.filter((kind) => kind.builtInInputs).map((kind) => kind.name)];
  const command = aval
    .command('hunt')
    .description('find a smallest input on which a program is wrong')
    .argument('<suite>', `a suite with a ${inputSources.join(' or a ')}, or a bundled name`)
    .argument('<program>', 'a source file or a folder')
    .option('--seed <n>', 'the same seed tries the same inputs (default: 1)', seed)
    .option('--budget <time>', 'how long to search and shrink, as in 30s (default: 10s)', duration('en'))
    .option('--save <path>', 'write what is found as a test: PATH.in and PATH.out')
    .option('--time <limit>', helpMessages.en.flags.time, duration('en'))
    .action(async (suite: string, program: string, flags: HuntFlags) => {
      const { terminal } = context;
      const { huntProgram } = await import('../workflows/hunt.js');
      const view = await huntProgram(suite, program, { ...runOptions(flags, context), budgetMs: flags.budget });
      if (flags.json) terminal.printJson(view.result);
      else terminal.print(renderHunt(terminal.screen, view));
      if (view.result.found) context.exitWith(EXIT.failed);
    });
  addRunFlags(command, 'en');
  addExamples(
    command,
    'en',
    'aval hunt fit lab11.py',
    'aval hunt lab11/ s017.py --budget 1min --save lab11/closed/found',
  );
}

function seed(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a whole number of up to 15 digits.');
}
