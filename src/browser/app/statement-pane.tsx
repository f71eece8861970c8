import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Suite } from '../../core/model/suite.js';
import { Statements } from '../../report/html/views/statement.js';
import { download } from '../work/download.js';
import { useMessages } from './page.js';

export function StatementPane({ suite }: { suite: Suite }): ComponentChildren {
  const m = useMessages();
  // The page is drawn again at each key that the student presses.
  return useMemo(
    () => (
      <section class="pane statement" aria-labelledby="statement-title">
        <h2 id="statement-title">{m.statement}</h2>
        <Statements
          suite={suite}
          offer={(file, name) => (
            <button type="button" onClick={() => download(file)}>
              {m.download(name)}
            </button>
          )}
        />
      </section>
    ),
    [suite, m],
  );
}
