import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import type { Command } from 'commander';
import type { Locale } from '../core/messages/catalogue.js';
import { ciMessages } from '../core/messages/ci.js';
import { describeError } from '../core/messages/errors.js';
import type { CiSource } from '../report/ci-suites.js';
import type { Context } from './context.js';

export interface CiFlags {
  readonly junit?: string;
  readonly json?: boolean;
}

const onGitHub = process.env.GITHUB_ACTIONS === 'true';

/**
 * GitHub runs workflow commands that appear anywhere in the log, even in a program's output. aval turns them off with
 * `stop-commands`, and this token turns them on again.
 */
const RESUME_TOKEN = onGitHub ? randomUUID() : '';

export function addCiFlags(command: Command, locale: Locale, context: Context): Command {
  return command.option('--junit <file>', ciMessages[locale].junit).hook('preAction', () => {
    if (onGitHub) toLog(context, command.opts(), [`::stop-commands::${RESUME_TOKEN}`]);
  });
}

/** Writes the JUnit file and GitHub's reports. Call it after everything else has been printed. */
export async function reportToCi(context: Context, flags: CiFlags, source: CiSource): Promise<void> {
  if (flags.junit === undefined && !onGitHub) return;
  const { locale } = context.terminal.screen;
  const suites = (await import('../report/ci-suites.js')).ciSuites(source, locale);
  if (flags.junit !== undefined) {
    const { writeAtomically } = await import('../node/files/write.js');
    writeAtomically(flags.junit, (await import('../report/junit.js')).junitXml(suites));
  }
  if (!onGitHub) return;
  const { annotations, jobSummary } = await import('../report/github.js');
  const { GITHUB_WORKSPACE: root = '.', GITHUB_STEP_SUMMARY: summary } = process.env;
  toLog(context, flags, [`::${RESUME_TOKEN}::`, ...annotations(suites, root)]);
  try {
    if (summary) appendFileSync(summary, jobSummary(suites, locale));
  } catch (error) {
    context.terminal.warn(describeError(error));
  }
}

/**
 * GitHub reads stdout and stderr, but keeps the order of lines only within each. So these lines go to stdout, like the
 * results, unless `--json` needs stdout for itself.
 */
function toLog({ terminal }: Context, { json }: CiFlags, lines: readonly string[]): void {
  if (json) terminal.note(lines.join('\n'));
  else terminal.print(lines);
}
