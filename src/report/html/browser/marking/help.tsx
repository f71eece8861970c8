import type { ComponentChildren } from 'preact';
import { Dialog } from './dialog.js';
import { COMMANDS } from './keys.js';

export function Help({ onClose }: { onClose(): void }): ComponentChildren {
  const commands = Object.values(COMMANDS);
  return (
    <Dialog title="Keys" style="wide" onClose={onClose}>
      <div class="help">
        {[...new Set(commands.map(({ group }) => group))].map((group) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {commands
                .filter((command) => command.group === group)
                .map((command) => (
                  <div key={command.does}>
                    <dt>
                      {('shown' in command ? command.shown : command.keys).map((key) => (
                        <kbd key={key}>{key}</kbd>
                      ))}
                    </dt>
                    <dd>{command.does}</dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
