import type { ComponentChildren } from 'preact';
import { checkMessages } from '../../core/messages/check.js';
import { evidenceMessages } from '../../core/messages/evidence.js';
import type { Test } from '../../core/model/test.js';
import { toText } from '../../core/text/bytes.js';
import { visible } from '../../core/text/visible.js';
import { stderrToShow } from '../../report/evidence.js';
import { ExchangeView } from '../../report/html/views/exchange.js';
import { useLocale } from '../../report/html/views/locale.js';
import { ExcerptView, Field } from '../../report/html/views/text.js';
import type { CheckedTest } from '../check/check-work.js';
import { CauseView, Explanation } from './explanation.js';
import { useMessages } from './page.js';
import { FileRemarks, Obstacle } from './run-notes.js';
import type { RunProps } from './run-props.js';
import { StatusLabel } from './test-list.js';

interface Own {
  /** The test that gives the arguments, the data files and the limits. */
  readonly base: Test;
  readonly text: string;
}

type Props = { bases: readonly Test[]; own: Own; examples?: readonly string[]; onChange: (own: Own) => void };

export function OwnInput({ bases, own, examples, onChange }: Props): ComponentChildren {
  const m = useMessages();
  const choose = (base = own.base): void => onChange({ base, text: toText(base.input) });
  return (
    <div class="own-input">
      <div class="bar">
        <label for="own-input">{m.input}</label>
        {bases.length > 1 && (
          <label class="quiet small">
            {m.startFrom}{' '}
            <select value={own.base.id} onChange={({ currentTarget }) => choose(bases[currentTarget.selectedIndex])}>
              {bases.map(({ id }) => (
                <option value={id} key={id}>
                  {visible(id)}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      <textarea
        id="own-input"
        rows={Math.min(10, own.text.split('\n', 10).length + 1)}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        aria-invalid={examples !== undefined}
        value={own.text}
        onInput={({ currentTarget }) => onChange({ ...own, text: currentTarget.value })}
      />
      {examples && (
        <p class="notice warning" role="alert">
          {m.illegalInput(examples.join(', '))}
        </p>
      )}
    </div>
  );
}

export function OwnResult(props: RunProps): ComponentChildren {
  const m = useMessages();
  const { state } = props;
  const [test] = state.tests;
  const isBusy = state.phase === 'starting' || state.phase === 'running';
  return (
    <div id="own-result" data-run={state.id} data-phase={state.phase}>
      <FileRemarks {...props} />
      <div role="status">
        <Obstacle state={state} />
        {isBusy && <p class="headline quiet">{m.runningOwn}</p>}
        {!isBusy && test && <OwnOutcome {...props} test={test} />}
      </div>
    </div>
  );
}

/** A plain run was compared with an empty output, so its verdict means nothing unless the program failed to finish. */
function OwnOutcome({ test: { report, cause }, ...props }: RunProps & { test: CheckedTest }): ComponentChildren {
  const m = useMessages();
  const locale = useLocale();
  const { verdict, evidence, findings } = report.outcome;
  if (findings.some(({ kind }) => kind === 'not-handed-in')) return <p class="notice warning">{m.emptyExercise}</p>;
  const { stdout, exchange } = evidence;
  if (!stdout || (verdict !== 'accepted' && verdict !== 'wrong-answer')) {
    const test = { report: { ...report, preview: {} }, cause };
    return (
      <>
        <p class="headline">
          <StatusLabel checked={test} />
        </p>
        <Explanation {...props} test={test} />
      </>
    );
  }
  const stderr = stderrToShow(report.outcome);
  const isAboutAnswer = cause?.kind === 'error-text' || cause?.kind === 'last-digits';
  return (
    <>
      <p class="headline">{m.output}</p>
      {exchange ? <ExchangeView exchange={exchange} /> : <ExcerptView excerpt={stdout} />}
      {stderr && (
        <dl class="fields">
          <Field label={evidenceMessages[locale].labels.stderr}>
            <ExcerptView excerpt={stderr} />
          </Field>
        </dl>
      )}
      <p class="quiet small">{checkMessages[locale].notCompared}</p>
      {cause && !isAboutAnswer && <CauseView {...props} cause={cause} />}
    </>
  );
}
