import type { Command } from 'commander';
import type { Locale } from '../core/messages/catalogue.js';
import { commandMessages } from '../core/messages/commands.js';

/**
 * When a flag is repeated, commander keeps the last value and drops the others. This makes that an error, in a command
 * and all its subcommands. A flag may still repeat its value, or collect its values in a list.
 */
export function refuseRepeatedFlags(command: Command, locale: Locale): void {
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
        command.error(`error: ${commandMessages[locale].repeatedFlag(earlier.typed, typed)}`);
      }
      given.set(attribute, earlier);
    });
  }
  for (const subcommand of command.commands) refuseRepeatedFlags(subcommand, locale);
}
