import type { Command } from 'commander';
import { helpMessages } from '../core/messages/help.js';
import { ISOLATION_SETTINGS } from '../core/runner.js';
import type { WorkerOptions } from '../workflows/worker.js';
import type { Context } from './context.js';
import { addExamples, oneOf, wholeNumber } from './flags.js';

export function addWorker(aval: Command, { terminal, signal }: Context): void {
  const { flags } = helpMessages.en;
  const command = aval
    .command('worker')
    .description('judge jobs for "aval grade --queue", until stopped')
    .requiredOption('--queue <url>', 'the Redis to take jobs from: redis://HOST, or rediss://HOST for TLS')
    .option('--name <name>', "what results call this worker (default: the machine's name)")
    .option('-j, --jobs <n>', flags.jobs, wholeNumber('en', 1024))
    .option('--isolation <kind>', flags.isolation('sandbox'), oneOf('en', ISOLATION_SETTINGS))
    .action(async ({ queue, ...options }: WorkerOptions & { queue: string }) => {
      const { work } = await import('../workflows/worker.js');
      await work(queue, { ...options, signal, onLog: (line) => terminal.note(line) });
    });
  addExamples(command, 'en', 'aval worker --queue redis://queue.example.edu --jobs 8');
}
