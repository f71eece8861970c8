import type { Command } from 'commander';
import type { Log } from '../course/model.js';
import { escapeLine } from '../report/terminal/screen.js';
import { DEFAULT_HOST, DEFAULT_PORT } from '../server/site/defaults.js';
import type { ServeOptions } from '../server/site/serve.js';
import { commandLine } from './command-line.js';
import type { Context } from './context.js';
import { addExamples, addJobFlags, COURSE_ARGUMENT, DATA_FLAG, wholeNumber } from './flags.js';

type ServeFlags = Pick<ServeOptions, 'port' | 'host' | 'data' | 'queue' | 'jobs' | 'isolation' | 'cold'>;

export function addServe(aval: Command, context: Context): void {
  const command = aval
    .command('serve')
    .description("run the course's site, where students hand in their work")
    .argument('<course>', COURSE_ARGUMENT)
    .option(
      '--port <n>',
      `the port to listen on; 0 takes a free one (default: ${DEFAULT_PORT})`,
      wholeNumber('en', 65_535, 0),
    )
    .option('--host <address>', `the address to listen on (default: ${DEFAULT_HOST})`)
    .option('--data <dir>', DATA_FLAG)
    .option('--queue <url>', 'run the submissions on the workers of this Redis (see "aval worker")')
    .action((course: string, flags: ServeFlags) => runServe(course, flags, context));
  addJobFlags(command, 'en', 'sandbox');
  addExamples(command, 'en', 'aval serve course.yaml', 'aval serve course.yaml --port 9000 --data /var/lib/aval');
}

async function runServe(course: string, flags: ServeFlags, { terminal, signal }: Context): Promise<void> {
  const { serveCourse } = await import('../server/site/serve.js');
  (await import('./tune-v8.js')).collectGarbageSooner();
  const links = commandLine(['aval', 'course', 'links', course, ...(flags.data ? ['--data', flags.data] : [])]);
  await serveCourse(course, {
    ...flags,
    signal,
    log: writeLog,
    // The links are secrets, and a service's output is usually kept in a log.
    onReady: ({ running, origin, address }) =>
      terminal.print([
        `${escapeLine(running.course.title)} is at ${origin}${origin === address ? '' : `, and listens at ${address}`}`,
        `For the personal links, run: ${escapeLine(links)}`,
        'Press Ctrl-C to stop.',
      ]),
  });
}

/** One line of JSON on stderr. JSON does not escape the characters above ASCII that control a terminal, so this does. */
const writeLog: Log = (level, event, fields) => {
  const line = JSON.stringify({ time: new Date().toISOString(), level, event, ...fields });
  const asEscapes = (text: string): string =>
    text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  process.stderr.write(`${line.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, asEscapes)}\n`);
};
