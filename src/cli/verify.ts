import type { Command } from 'commander';
import { renderVerification } from '../report/terminal/verification.js';
import { type Context, EXIT } from './context.js';
import { addExamples, addRunFlags, addTestFlags, type RunFlags, runOptions } from './flags.js';

export function addVerify(aval: Command, context: Context): void {
  const command = aval
    .command('verify')
    .description('prove that a suite and its solutions hold together')
    .argument('[suite...]', 'default: ./suite.yaml, or the suites under ./suites/')
    .action((suites: string[], flags: RunFlags) => runVerify(suites, flags, context));
  addRunFlags(addTestFlags(command, 'en'), 'en');
  addExamples(command, 'en', 'aval verify', 'aval verify lab11/');
}

async function runVerify(suites: string[], flags: RunFlags, context: Context): Promise<void> {
  const { terminal } = context;
  const { verify } = await import('../workflows/verify.js');
  const verification = await verify(suites, runOptions(flags, context));
  if (flags.json) terminal.printJson(verification);
  else terminal.print(renderVerification(terminal.screen, verification));
  const statuses = verification.suites.flatMap((suite) => suite.checks.map((check) => check.status));
  context.exitWith(statuses.includes('judge-error') ? EXIT.judgeError : verification.ok ? EXIT.done : EXIT.failed);
}
