import type { Command } from 'commander';
import type { Mastermind } from '../core/kinds/mastermind/model.js';
import { playMessages } from '../core/kinds/mastermind/play-messages.js';
import { helpMessages } from '../core/messages/help.js';
import { resultsOf } from '../core/score/score.js';
import { renderAllGames, renderGame } from '../report/mastermind/terminal.js';
import { serializeResults } from '../report/results-document.js';
import { commandLine } from './command-line.js';
import { type Context, statusOfTests } from './context.js';
import { addExamples, addRunFlags, duration, oneOf, type RunFlags, runOptions, wholeNumber } from './flags.js';

interface PlayFlags extends RunFlags, Partial<Omit<Mastermind, 'name'>> {
  readonly all?: boolean;
}

const GAME_FLAGS = { length: 'length', digits: 'digits', rule: 'rule', endings: 'endings', maxGuesses: 'max-guesses' };

export function addPlay(aval: Command, context: Context): void {
  const { locale } = context.terminal.screen;
  const { help } = playMessages[locale];
  const command = aval
    .command('play')
    .description(help.about)
    .argument('<program>', help.program)
    .argument('[secret]', help.secret)
    .option('--all', help.all)
    .option('--max-guesses <n>', help.maxGuesses, wholeNumber(locale, 99))
    .option('--length <n>', help.length, wholeNumber(locale, 9))
    .option('--digits <n>', help.digits, wholeNumber(locale, 9))
    .option('--rule <rule>', help.rule, oneOf(locale, ['course', 'classic']))
    .option('--endings <rule>', help.endings, oneOf(locale, ['optional', 'required']))
    .option('--time <limit>', helpMessages[locale].flags.time, duration(locale))
    .action((program: string, secret: string | undefined, flags: PlayFlags) =>
      runPlay(program, secret, flags, context),
    );
  addRunFlags(command, locale);
  addExamples(command, locale, 'aval play mastermind.py 1334', 'aval play mastermind.py --all', 'aval6 ./a.out');
}

async function runPlay(path: string, secret: string | undefined, flags: PlayFlags, context: Context): Promise<void> {
  const { terminal } = context;
  const { play } = await import('../workflows/play.js');
  if (flags.all) (await import('./tune-v8.js')).tuneV8();
  const game = Object.fromEntries(Object.entries(flags).filter(([key]) => key in GAME_FLAGS));
  const { grade, secrets } = await play(path, { ...runOptions(flags, context), secret, game });
  const repeated = Object.entries(GAME_FLAGS).map(([key, flag]) => key in game && `--${flag}=${game[key]}`);
  const rerunCommand = (played: string): string =>
    commandLine(['aval', 'play', path, played, ...repeated, flags.time !== undefined && `--time=${flags.time}ms`]);
  const results = resultsOf({ name: 'mastermind' }, [grade.result]);
  const [test] = grade.tests;
  const [played = ''] = secrets;
  if (flags.json) terminal.write(serializeResults(results));
  else if (flags.all || !test) terminal.print(renderAllGames(terminal.screen, grade, rerunCommand));
  else terminal.print(renderGame(terminal.screen, test, played, rerunCommand(played)));
  const stderr = flags.all ? undefined : test?.outcome.evidence.stderr;
  if (stderr) terminal.note(`\n${playMessages[terminal.screen.locale].stderr}\n${stderr.text}`);
  context.exitWith(statusOfTests(results));
}
