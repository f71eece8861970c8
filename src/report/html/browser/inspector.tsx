import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { checkMessages } from '../../../core/messages/check.js';
import { formatSize, formatTime } from '../../../core/messages/numbers.js';
import { statusNames } from '../../../core/messages/verdicts.js';
import { entriesOf, inExercise } from '../../../core/model/exercises.js';
import type { TestResult } from '../../../core/model/results.js';
import { visible } from '../../../core/text/visible.js';
import { isFailure, noteOnTest } from '../../test-notes.js';
import type { Row, StudentEvidence } from '../class-data.js';
import { KIND_VIEWS } from '../kind-views.js';
import { type ClassProps, nameOf } from '../selection.js';
import { SIGNS } from '../signs.js';
import { Arithmetic } from '../views/arithmetic.js';
import { Files } from '../views/files.js';
import { PartChecks } from '../views/part-checks.js';
import { Rubric } from '../views/rubric.js';
import { TestEvidence } from '../views/test-evidence.js';
import { Field, Prose, Section } from '../views/text.js';
import { VerdictLabel } from '../views/verdict.js';
import { cellAt } from './cell.js';
import { loadEvidence } from './load-evidence.js';
import { Panel } from './panel.js';

interface Props extends ClassProps {
  readonly row: Row;
  readonly test?: string;
}

/** A dialog that shows one student's grade and evidence. */
export function Inspector({ onClose, ...props }: Props & { onClose(): void }): ComponentChildren {
  const { row, data } = props;
  const [evidence, setEvidence] = useState<StudentEvidence | 'loading' | 'failed'>('loading');
  useEffect(() => void loadEvidence(row.evidence).then((loaded) => setEvidence(loaded ?? 'failed')), [row]);
  const { name, key, section } = row.student;
  const identity = [name && `id ${row.id}`, key && `key ${key}`, section && `section ${section}`].filter(Boolean);
  return (
    <Panel label={`Evidence of ${nameOf(row)}`} onClose={onClose}>
      <header>
        <div>
          <h1>{visible(name || row.id)}</h1>
          <p class="quiet">
            {visible(identity.map((text) => `${text} · `).join(''))}
            <a href={`feedback/${encodeURIComponent(row.page)}`}>the student's page</a>
          </p>
        </div>
        <button type="button" class="close" onClick={onClose} autofocus>
          Close
        </button>
      </header>
      <div class="standing">
        <Standing row={row} maxScore={data.maxScore} />
        {typeof evidence === 'object' && evidence.arithmetic && <Arithmetic {...evidence.arithmetic} />}
      </div>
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
    </Panel>
  );
}

function Standing({ row, maxScore }: { row: Row; maxScore: number }): ComponentChildren {
  const { score, status, passed, counted, lost } = row;
  return (
    <div>
      <p class="figures">
        <span>
          <strong>{score ?? 'No grade'}</strong> {score !== null && `out of ${maxScore}`}
        </span>
        {row.signs && (
          <span>
            <strong>{`${passed}/${counted}`}</strong> tests passed
          </span>
        )}
      </p>
      {lost.length > 0 && <p class="quiet small">{checkMessages.en.lostWithGroup(lost.length)}</p>}
      <dl class="fields">
        {status !== 'graded' && <Field label="status">{statusNames.en[status]}</Field>}
        {row.facts.map(([label, text]) => (
          <Field key={label} label={label}>
            <Prose text={text} />
          </Field>
        ))}
      </dl>
    </div>
  );
}

function Contents({ data, row, test, actions, evidence }: Props & { evidence: StudentEvidence }): ComponentChildren {
  const { result, outcomes, explanations, files, comments, counterexample } = evidence;
  const first =
    result.tests.find(({ id }) => id === test) ??
    result.tests.find(isFailure) ??
    result.tests.find(({ verdict, policy }) => verdict !== 'accepted' && !policy);
  const at = first ? result.tests.indexOf(first) : 0;
  const [chosen, outcome, preview = {}] = [result.tests[at], outcomes[at], data.tests[at]?.preview];
  const place = outcome?.findings.find((finding) => finding.kind === 'exception')?.place;
  return (
    <>
      <div class="strip" role="radiogroup" aria-label="Test">
        {result.tests.map(({ id, verdict }, index) => {
          const cell = cellAt(row, data.tests, index);
          return (
            <label key={id} class={cell?.style} title={cell?.words}>
              <input
                type="radio"
                name="test"
                autocomplete="off"
                aria-label={cell?.words}
                checked={id === chosen?.id}
                onChange={() => actions.inspect(row.id, id)}
              />
              {SIGNS[verdict]}
            </label>
          );
        })}
      </div>
      {chosen && outcome && (
        <section>
          <h2>
            {visible(chosen.id)} <VerdictLabel verdict={chosen.verdict} note={noteOnTest(chosen, 'en')} />
          </h2>
          <p class="quiet small">{figuresOf(chosen)}</p>
          <TestEvidence test={{ result: chosen, preview, outcome }} explanations={explanations[at] ?? []} />
        </section>
      )}
      <PartChecks checks={evidence.checks} />
      <Rubric result={result} comments={comments} />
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
            comments={comments}
            place={
              place && { ...place, file: inExercise(result.tests.find(({ id }) => id === test)?.exercise, place.file) }
            }
            openFirst
          />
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
