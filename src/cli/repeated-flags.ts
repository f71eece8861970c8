import type { Command } from 'commander';
import { commandMessages } from '../core/messages/commands.js';
import type { Terminal } from './terminal.js';

/**
 * When a flag is repeated, commander keeps the last value and drops the others. Scripts rely on that to override a
 * default, so it stays, with a warning. A flag may repeat its value, or collect its values in a list, with no warning.
 */
export function warnOfRepeatedFlags(command: Command, terminal: Terminal): void {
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
      if (earlier.value !== value && !(Array.isArray(earlier.value) && Array.isArray(value)))
        terminal.warn(messages.overriddenFlag(earlier.typed, typed));
      given.set(attribute, { typed, value });
    });
  }
  for (const subcommand of command.commands) warnOfRepeatedFlags(subcommand, terminal);
}
