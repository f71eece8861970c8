import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { toText } from '../../core/text/bytes.js';
import { examplesInsteadOf, startingPoints, withOwnInput } from '../check/own-input.js';
import { OwnInput, OwnResult } from './own-input.js';
import { type Page, useMessages } from './page.js';
import { Results } from './results.js';
import { useCheck } from './use-check.js';
import type { Work } from './use-work.js';

/** Starts and stops runs, on the open tests or on the student's own input, and shows their results. */
export function RunPane({ page, work }: { page: Page; work: Work }): ComponentChildren {
  const m = useMessages();
  const { content } = page;
  const checks = { tests: useCheck(page), ownInput: useCheck(page) };
  const [mode, setMode] = useState<keyof typeof checks>('tests');
  const bases = useMemo(() => startingPoints(content), [content]);
  const [own, setOwn] = useState(bases[0] && { base: bases[0], text: toText(bases[0].input) });
  const examples = useMemo(() => own && examplesInsteadOf(own.base, own.text), [own]);
  const check = checks[mode];
  const canRun = mode === 'tests' ? content.lacks.size < content.suite.tests.length : !examples;

  const pane = useRef<HTMLElement>(null);
  const run = useRef(() => {});
  run.current = () => {
    if (!canRun) return;
    // Two runs at once would slow each other down.
    checks[mode === 'tests' ? 'ownInput' : 'tests'].stop();
    void check.start(mode === 'ownInput' && own ? withOwnInput(content, own.base, own.text) : content, work.toHandIn);
    pane.current?.querySelector('[role=status]')?.scrollIntoView({ block: 'nearest' });
  };
  useEffect(() => {
    const runOnKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      run.current();
    };
    addEventListener('keydown', runOnKey);
    return () => removeEventListener('keydown', runOnKey);
  }, []);

  return (
    <section class="pane run" aria-label={m[mode]} ref={pane}>
      <div class="bar">
        {/* One button for both, so that it keeps the keyboard's focus. */}
        <button
          type="button"
          id="run"
          class={check.isBusy ? 'main busy' : 'main'}
          disabled={!canRun && !check.isBusy}
          onClick={() => (check.isBusy ? check.stop() : run.current())}
        >
          <span aria-hidden="true" class="icon" />
          {check.isBusy ? m.stop : mode === 'tests' ? m.run : m.runOwn}
        </button>
        {own && (
          <fieldset class="switch" aria-label={m.mode}>
            {(['tests', 'ownInput'] as const).map((each) => (
              <button type="button" aria-pressed={each === mode} onClick={() => setMode(each)} key={each}>
                {m[each]}
              </button>
            ))}
          </fieldset>
        )}
      </div>
      {mode === 'ownInput' && own ? (
        <>
          <OwnInput bases={bases} own={own} examples={examples} onChange={setOwn} />
          {!examples && <OwnResult content={content} state={check.state} work={work} />}
        </>
      ) : (
        <Results content={content} state={check.state} work={work} />
      )}
    </section>
  );
}
