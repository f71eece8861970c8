import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { formatSize, formatTime } from '../../../core/messages/numbers.js';
import { statusNames, verdictNames } from '../../../core/messages/verdicts.js';
import { entriesOf, inExercise } from '../../../core/model/exercises.js';
import type { TestResult } from '../../../core/model/results.js';
import { visible } from '../../../core/text/visible.js';
import type { Row, StudentEvidence } from '../class-data.js';
import { KIND_VIEWS } from '../kind-views.js';
import { type ClassProps, nameOf } from '../selection.js';
import { SIGNS } from '../signs.js';
import { Arithmetic } from '../views/arithmetic.js';
import { Files } from '../views/files.js';
import { TestEvidence } from '../views/test-evidence.js';
import { Prose, Section } from '../views/text.js';
import { VerdictLabel } from '../views/verdict.js';
import { loadEvidence } from './load-evidence.js';

interface Props extends ClassProps {
  readonly row: Row;
  readonly test?: string;
}

/** A dialog that shows one student's evidence. */
export function Inspector({ onClose, ...props }: Props & { onClose(): void }): ComponentChildren {
  const { row, data } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const [evidence, setEvidence] = useState<StudentEvidence | 'loading' | 'failed'>('loading');
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => void loadEvidence(row.evidence).then((loaded) => setEvidence(loaded ?? 'failed')), [row]);
  const close = (): void => dialog.current?.close();
  const facts = [
    row.name !== undefined && row.id,
    row.section,
    row.status !== 'graded' && statusNames.en[row.status],
    row.score !== null && `${row.score} of ${data.maxScore}`,
  ];
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a click on the backdrop does what Escape already does
    <dialog
      ref={dialog}
      aria-label={`Evidence of ${nameOf(row)}`}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div>
        <header>
          <div>
            <h1>{nameOf(row)}</h1>
            <p class="quiet">
              {visible(facts.filter(Boolean).join(' · '))} ·{' '}
              <a href={`feedback/${encodeURIComponent(row.page)}`}>the student's page</a>
            </p>
          </div>
          <button type="button" class="close" onClick={close} autofocus>
            Close
          </button>
        </header>
        {row.reason && (
          <div class="finding">
            <Prose text={row.reason} />
          </div>
        )}
        {evidence === 'failed' && (
          <p role="alert">
            The evidence could not be loaded. If the class has been graded again, reload this page. If this page was
            copied, it needs the folder "evidence" beside it.
          </p>
        )}
        {typeof evidence === 'object' && <Contents {...props} evidence={evidence} />}
      </div>
    </dialog>
  );
}

function Contents({ data, row, test, actions, evidence }: Props & { evidence: StudentEvidence }): ComponentChildren {
  const { result, outcomes, explanations, files, arithmetic, counterexample } = evidence;
  const at = Math.max(
    0,
    result.tests.findIndex(({ id, verdict }) => (test === undefined ? verdict !== 'accepted' : id === test)),
  );
  const [chosen, outcome, preview = {}] = [result.tests[at], outcomes[at], data.tests[at]?.preview];
  const place = outcome?.findings.find((finding) => finding.kind === 'exception')?.place;
  return (
    <>
      <div class="strip" role="radiogroup" aria-label="Test">
        {result.tests.map(({ id, verdict }) => (
          <label key={id} class={`sign ${verdict}`} title={`${visible(id)}: ${verdictNames.en[verdict]}`}>
            <input
              type="radio"
              name="test"
              aria-label={`${visible(id)}: ${verdictNames.en[verdict]}`}
              checked={id === chosen?.id}
              onChange={() => actions.inspect(row.id, id)}
            />
            {SIGNS[verdict]}
          </label>
        ))}
      </div>
      {chosen && outcome && (
        <section>
          <h2>
            {visible(chosen.id)} <VerdictLabel verdict={chosen.verdict} />
          </h2>
          <p class="quiet small">{figuresOf(chosen)}</p>
          <TestEvidence test={{ result: chosen, preview, outcome }} explanations={explanations[at] ?? []} />
        </section>
      )}
      {counterexample && (
        <Section title="A smallest input on which it fails">
          <TestEvidence {...counterexample} />
        </Section>
      )}
      {KIND_VIEWS.map((view) => view.submission(result, 'class'))}
      {files.length > 0 && (
        <Section title="Source">
          <Files
            files={files}
            entries={entriesOf(result)}
            place={
              place && { ...place, file: inExercise(result.tests.find(({ id }) => id === test)?.exercise, place.file) }
            }
            openFirst
          />
        </Section>
      )}
      {(arithmetic || result.comment) && (
        <Section title="Grade">
          {arithmetic && <Arithmetic {...arithmetic} />}
          {result.comment && <Prose text={result.comment} />}
        </Section>
      )}
    </>
  );
}

function figuresOf({ hidden, weight, credit, cpuMs, wallMs, memoryKb }: TestResult): string {
  return [
    hidden ? 'hidden' : 'open',
    `weight ${weight}`,
    credit > 0 && credit < 1 && `${Math.floor(100 * credit)}% of the credit`,
    cpuMs !== null && `${formatTime(cpuMs, 'en')} of CPU`,
    wallMs !== null && `${formatTime(wallMs, 'en')} on the clock`,
    memoryKb !== null && `${formatSize(memoryKb * 1024, 'en')} of memory`,
  ]
    .filter(Boolean)
    .join(' · ');
}
