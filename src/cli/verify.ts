import type { Command } from 'commander';
import { renderVerification } from '../report/terminal/verification.js';
import { addCiFlags, type CiFlags, reportToCi } from './ci.js';
import { type Context, EXIT } from './context.js';
import { addExamples, addRunFlags, addTestFlags, type RunFlags, runOptions } from './flags.js';

interface VerifyFlags extends RunFlags, CiFlags {
  readonly mutate?: boolean;
}

export function addVerify(aval: Command, context: Context): void {
  const command = aval
    .command('verify')
    .description('check a suite and its solutions for mistakes')
    .argument('[suite...]', 'default: ./suite.yaml, or the suites under ./suites/')
    .option('--mutate', 'also measure how many small changes to the reference the tests catch')
    .action((suites: string[], flags: VerifyFlags) => runVerify(suites, flags, context));
  addRunFlags(addTestFlags(command, 'en'), 'en');
  addCiFlags(command, 'en', context);
  addExamples(command, 'en', 'aval verify', 'aval verify lab11/ --mutate');
}

async function runVerify(suites: string[], flags: VerifyFlags, context: Context): Promise<void> {
  const { terminal } = context;
  const { verify } = await import('../workflows/verify.js');
  const verification = await verify(suites, runOptions(flags, context));
  if (flags.json) terminal.printJson(verification);
  else terminal.print(renderVerification(terminal.screen, verification));
  await reportToCi(context, flags, { verification });
  const statuses = verification.suites.flatMap((suite) => suite.checks.map((check) => check.status));
  context.exitWith(statuses.includes('judge-error') ? EXIT.judgeError : verification.ok ? EXIT.done : EXIT.failed);
}
