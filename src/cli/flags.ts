import { type Command, InvalidArgumentError } from 'commander';
import type { Locale } from '../core/messages/catalogue.js';
import { commandMessages } from '../core/messages/commands.js';
import { helpMessages } from '../core/messages/help.js';
import { ISOLATION_SETTINGS, type IsolationSetting } from '../core/runner.js';
import type { RunOptions } from '../suite/run-options.js';
import type { Context } from './context.js';

export interface RunFlags {
  readonly json?: boolean;
  readonly jobs?: number;
  readonly test?: string[];
  readonly time?: number;
  readonly isolation?: IsolationSetting;
  readonly cold?: boolean;
}

/** The flags of every command that runs programs. */
export function addRunFlags(command: Command, locale: Locale, isolation: IsolationSetting = 'auto'): Command {
  return addJobFlags(command.option('--json', helpMessages[locale].flags.json), locale, isolation);
}

/** Like `addRunFlags`, but without `--json`, for a command whose output has its own format. */
export function addJobFlags(command: Command, locale: Locale, isolation: IsolationSetting = 'auto'): Command {
  const { flags } = helpMessages[locale];
  return command
    .option('-j, --jobs <n>', flags.jobs, wholeNumber(locale, 1024))
    .option('--isolation <kind>', flags.isolation(isolation), oneOf(locale, ISOLATION_SETTINGS))
    .option('--cold', flags.cold);
}

/** The flags of every command that runs a suite's tests. */
export function addTestFlags(command: Command, locale: Locale): Command {
  const { flags } = helpMessages[locale];
  return command.option('--test <glob>', flags.test, repeatable).option('--time <limit>', flags.time, duration(locale));
}

/** Most flags have the same name as their option, and are passed on as they are. */
export function runOptions<Flags extends RunFlags>(flags: Flags, { terminal, signal }: Context): Flags & RunOptions {
  return {
    ...flags,
    tests: flags.test,
    timeMs: flags.time,
    signal,
    locale: terminal.screen.locale,
    onWarning: (warning) => terminal.warn(warning),
    onProgress: (done, total) => terminal.progress(done, total),
  };
}

export function addExamples(command: Command, locale: Locale, ...examples: string[]): Command {
  return command.addHelpText(
    'after',
    `\n${helpMessages[locale].examples}\n${examples.map((line) => `  ${line}`).join('\n')}`,
  );
}

export function wholeNumber(locale: Locale, max: number, least = 1): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(commandMessages[locale].expectedCount(max));
  };
}

/** Parses a duration into milliseconds. A number with no unit is in seconds. */
export function duration(locale: Locale): (text: string) => number {
  return (text) => {
    const [, amount = '', unit = 's'] = /^(\d*[.,]?\d+) ?(ms|s|min)?$/.exec(text) ?? [];
    const ms = Math.round(Number(amount.replace(',', '.')) * (unit === 'ms' ? 1 : unit === 's' ? 1000 : 60_000));
    if (ms >= 1 && ms <= 86_400_000) return ms;
    throw new InvalidArgumentError(commandMessages[locale].expectedTime);
  };
}

export function oneOf<Choice extends string>(locale: Locale, choices: readonly Choice[]): (text: string) => Choice {
  return (text) => {
    const choice = choices.find((each) => each.toLowerCase() === text.toLowerCase());
    if (choice) return choice;
    throw new InvalidArgumentError(commandMessages[locale].expectedOneOf(choices.join(', ')));
  };
}

/** `earlier` is false after the flag's `--no-` form. */
export function repeatable(value: string, earlier: readonly string[] | false = []): string[] {
  return [...new Set([...(earlier || []), value])];
}

export const REPORT_ARGUMENT = 'an output folder of "aval grade"';
export const COURSE_ARGUMENT = 'the course file, or the folder that has course.yaml';
export const DATA_FLAG = "the site's data folder (default: data, beside the course file)";
