import { Command, CommanderError } from 'commander';
import { LOCALES } from '../core/messages/catalogue.js';
import { commandMessages } from '../core/messages/commands.js';
import { AvalError, describeError, errorCode, InputError } from '../core/messages/errors.js';
import { helpMessages } from '../core/messages/help.js';
import { VERSION } from '../node/files/package.js';
import { listenForInterrupts } from '../node/interrupts.js';
import { addCheck } from './check.js';
import { type Context, EXIT } from './context.js';
import { addCourse } from './course.js';
import { addDoctor } from './doctor.js';
import { addExport } from './export.js';
import { addExamples, oneOf } from './flags.js';
import { addGrade } from './grade.js';
import { addHunt } from './hunt.js';
import { addInit } from './init.js';
import { addMark } from './mark.js';
import { addPack } from './pack.js';
import { addPlay } from './play.js';
import { warnOfRepeatedFlags } from './repeated-flags.js';
import { addRestore } from './restore.js';
import { addServe } from './serve.js';
import { addShow } from './show.js';
import { addSimilar } from './similar.js';
import { Terminal } from './terminal.js';
import { addVerify } from './verify.js';
import { addWorker } from './worker.js';

const STUDENT_COMMANDS = [addCheck, addPlay, addDoctor];
const INSTRUCTOR_COMMANDS = [
  addGrade,
  addServe,
  addCourse,
  addMark,
  addShow,
  addRestore,
  addSimilar,
  addExport,
  addWorker,
  addInit,
  addVerify,
  addHunt,
  addPack,
];

export async function main(args: readonly string[]): Promise<void> {
  const terminal = new Terminal(args);
  // EPIPE is not an error: it means that the reader has stopped, as in `aval ... | head`.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (errorCode(error) !== 'EPIPE') process.exitCode = EXIT.judgeError;
    });
  }
  const context: Context = {
    terminal,
    signal: listenForInterrupts(),
    exitWith(status) {
      process.exitCode = Math.max(status, Number(process.exitCode ?? 0));
    },
  };
  try {
    await defineCommands(context).parseAsync(args, { from: 'user' });
  } catch (error) {
    context.exitWith(reportError(error, context));
    if (args.includes('--debug') && error instanceof Error) terminal.note(error.stack ?? '');
  }
}

function defineCommands(context: Context): Command {
  const { terminal } = context;
  const { locale } = terminal.screen;
  const help = helpMessages[locale];
  const titles = new Map(Object.entries(help.titles));
  const aval = new Command('aval')
    .description(help.aval)
    .version(VERSION, '-V, --version', help.flags.version)
    .helpOption('-h, --help', help.flags.help)
    .showHelpAfterError(commandMessages[locale].seeHelp)
    .exitOverride()
    .configureHelp({ styleTitle: (title) => titles.get(title) ?? title, subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: (text) => terminal.note(commandMessages[locale].usage(text)) });
  aval.commandsGroup(help.forStudents);
  for (const add of STUDENT_COMMANDS) add(aval, context);
  aval.helpCommand('help', help.flags.help);
  aval.commandsGroup(help.forInstructors);
  for (const add of INSTRUCTOR_COMMANDS) add(aval, context);
  // `Terminal` has already read these flags. They are added here to be validated and listed in the help.
  const addGlobalFlags = (command: Command): void => {
    command
      .option('--locale <language>', help.flags.locale, oneOf(locale, LOCALES))
      .option('--color', help.flags.color)
      .option('--no-color', help.flags.noColor)
      .option('--debug', help.flags.debug);
    command.commands.forEach(addGlobalFlags);
  };
  addGlobalFlags(aval);
  warnOfRepeatedFlags(aval, context.terminal);
  return addExamples(aval, locale, 'aval check fit lab11.py', 'aval grade lab11/ submissions/', 'aval check --help');
}

/** Says what went wrong, and returns the exit status for it. */
function reportError(error: unknown, { terminal, signal }: Context): number {
  const { locale } = terminal.screen;
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (signal.aborted) {
    terminal.note(commandMessages[locale].interrupted);
    return EXIT.interrupted;
  }
  terminal.error(
    error instanceof AvalError ? error.text[locale] : commandMessages[locale].internal(describeError(error)),
  );
  return error instanceof InputError ? EXIT.badInput : EXIT.judgeError;
}
