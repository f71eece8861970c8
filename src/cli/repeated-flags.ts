import type { Command } from 'commander';
import { commandMessages } from '../core/messages/commands.js';
import type { Terminal } from './terminal.js';

/** These change no grade, and a script may add one after a default. So the last value applies, with a warning. */
const MAY_BE_OVERRIDDEN = ['color', 'jobs', 'locale'];

/**
 * When a flag is repeated, commander keeps the last value and drops the others. This makes that an error, in a command
 * and all its subcommands. A flag may still repeat its value, or collect its values in a list.
 */
export function refuseRepeatedFlags(command: Command, terminal: Terminal): void {
  const messages = commandMessages[terminal.screen.locale];
  // `--policy` and `--no-policy` set the same attribute.
  const given = new Map<string, { typed: string; value: unknown }>();
  for (const option of command.options) {
    const attribute = option.attributeName();
    // Commander's own listener was added first, so the value has been parsed by now.
    command.on(`option:${option.name()}`, (text?: string) => {
      const typed = [option.long, text].filter(Boolean).join(' ');
      const value: unknown = command.getOptionValue(attribute);
      const earlier = given.get(attribute) ?? { typed, value };
      if (earlier.value !== value && !(Array.isArray(earlier.value) && Array.isArray(value))) {
        if (MAY_BE_OVERRIDDEN.includes(attribute)) terminal.warn(messages.overriddenFlag(earlier.typed, typed));
        else command.error(`error: ${messages.repeatedFlag(earlier.typed, typed)}`);
      }
      given.set(attribute, { typed, value });
    });
  }
  for (const subcommand of command.commands) refuseRepeatedFlags(subcommand, terminal);
}
