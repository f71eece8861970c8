import type { ComponentChildren } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { verdictNames } from '../../../../core/messages/verdicts.js';
import { countPassed } from '../../../../core/score/test-results.js';
import { visible } from '../../../../core/text/visible.js';
import { isFailure, noteOnTest } from '../../../test-notes.js';
import { KIND_VIEWS } from '../../kind-views.js';
import { SIGNS } from '../../signs.js';
import { PartChecks } from '../../views/part-checks.js';
import { TestEvidence } from '../../views/test-evidence.js';
import { VerdictLabel } from '../../views/verdict.js';
import { KeyButton } from './key-button.js';
import { useKeys } from './keys.js';
import type { WorkProps } from './work-props.js';

export function TestsPane({ evidence, hider }: Pick<WorkProps, 'evidence' | 'hider'>): ComponentChildren {
  const { result, automatic, tests, checks } = evidence;
  const failed = result.tests.flatMap((test, at) => (isFailure(test) ? [at] : []));
  const [at, setAt] = useState(failed[0] ?? 0);
  const pane = useRef<HTMLElement>(null);
  const goOn = (step: number): void => {
    const stops = failed.length > 0 ? failed : [...result.tests.keys()];
    const next =
      step === 1
        ? (stops.find((each) => each > at) ?? stops[0])
        : (stops.findLast((each) => each < at) ?? stops.at(-1));
    const target = pane.current?.contains(document.activeElement) ? (next ?? at) : at;
    setAt(target);
    pane.current?.querySelectorAll('input')[target]?.focus();
  };
  useKeys({ test: ({ step }) => goOn(step) });
  const chosen = useMemo(() => tests[at] && hider.inside(tests[at]), [tests, at, hider]);
  const { passed, counted } = countPassed(result.tests);
  return (
    <section id="tests" ref={pane} tabIndex={-1}>
      <header>
        <h2>
          Tests{' '}
          <span class="quiet total">
            {passed}/{counted} passed · {automatic.points ?? '–'} of {automatic.maxPoints}
          </span>
        </h2>
        <KeyButton hint="t" style="plain" onClick={() => goOn(1)}>
          {failed.length > 1 ? 'failed tests' : 'tests'}
        </KeyButton>
      </header>
      <div class="strip" role="radiogroup" aria-label="Test">
        {result.tests.map(({ id, verdict }, index) => {
          const words = `${visible(id)}: ${verdictNames.en[verdict]}`;
          return (
            <label key={id} class={`sign ${verdict}`} title={words}>
              <input
                type="radio"
                name="test"
                autocomplete="off"
                aria-label={words}
                checked={index === at}
                onChange={() => setAt(index)}
              />
              {SIGNS[verdict]}
            </label>
          );
        })}
      </div>
      {chosen && (
        <>
          <h3>
            {visible(chosen.test.result.id)}{' '}
            <VerdictLabel verdict={chosen.test.result.verdict} note={noteOnTest(chosen.test.result, 'en')} />
          </h3>
          <TestEvidence {...chosen} />
        </>
      )}
      <PartChecks checks={hider.inside(checks)} />
      {KIND_VIEWS.map((view) => view.submission(result, 'class'))}
    </section>
  );
}
