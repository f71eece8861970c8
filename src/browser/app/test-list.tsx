import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { describeTest } from '../../core/describe.js';
import { reportsOn } from '../../core/grade-submission.js';
import { formatTime } from '../../core/messages/numbers.js';
import { NO_USAGE, type Outcome } from '../../core/model/outcome.js';
import type { Test } from '../../core/model/test.js';
import { visible } from '../../core/text/visible.js';
import { useLocale } from '../../report/html/views/locale.js';
import { Section } from '../../report/html/views/text.js';
import { VerdictLabel } from '../../report/html/views/verdict.js';
import { noteOnTest } from '../../report/test-notes.js';
import type { CheckedTest } from '../check/check-work.js';
import { Explanation } from './explanation.js';
import { useMessages } from './page.js';
import type { RunProps } from './run-props.js';

/** A test, with its result once it has one. */
export interface Row {
  readonly test: Test;
  readonly checked?: CheckedTest;
}

/** With this outcome, the views show only the test itself: its input and its expected output. */
const NOT_RUN: Outcome = { verdict: 'accepted', credit: 0, usage: NO_USAGE, findings: [], evidence: {} };

export function rowsOf({ content: { suite, lacks }, state }: Omit<RunProps, 'work'>): Row[] {
  const byId = new Map(state.tests.map((checked) => [checked.report.result.id, checked]));
  return suite.tests.map((test) => {
    const lack = lacks.get(test.id);
    const [report] = lack ? reportsOn([{ test, outcome: { ...NOT_RUN, verdict: 'skipped' } }]) : [];
    return { test, checked: lack && report ? { report, cause: { kind: 'lack', lack } } : byId.get(test.id) };
  });
}

/** A verdict, `unchecked` or `waiting`. It is also the name of a class in the style. */
export function statusOf({ checked }: Pick<Row, 'checked'>): string {
  return checked ? (checked.cause ? 'unchecked' : checked.report.result.verdict) : 'waiting';
}

/** The first failure is open. If there is none, the first test that could not be checked is. */
export function TestList({ rows, ...props }: RunProps & { rows: readonly Row[] }): ComponentChildren {
  const failure = rows.find((row) => !['accepted', 'skipped', 'unchecked', 'waiting'].includes(statusOf(row)));
  const first = failure ?? rows.find((row) => statusOf(row) === 'unchecked');
  return (
    <Section title={useMessages().tests} id="tests">
      <ul class="test-list">
        {rows.map((row) => (
          <TestRow {...props} {...row} opensByItself={row === first} key={row.test.id} />
        ))}
      </ul>
    </Section>
  );
}

function TestRow(props: RunProps & Row & { opensByItself: boolean }): ComponentChildren {
  const { test, checked, opensByItself, content, state, work } = props;
  // The student's choice lasts until the next run.
  const [choice, setChoice] = useState<{ readonly isOpen: boolean; readonly run: number }>();
  const isOpen = choice && choice.run === state.id ? choice.isOpen : opensByItself;
  const [report] = checked ? [checked.report] : isOpen ? reportsOn([{ test, outcome: NOT_RUN }]) : [];
  return (
    <li data-test={test.id} data-status={statusOf(props)}>
      <button type="button" aria-expanded={isOpen} onClick={() => setChoice({ isOpen: !isOpen, run: state.id })}>
        <strong>{visible(test.id)}</strong> <StatusLabel checked={checked} />
      </button>
      {isOpen && report && (
        <div class="details">
          <Explanation test={{ report, cause: checked?.cause }} content={content} work={work} />
        </div>
      )}
    </li>
  );
}

export function StatusLabel({ checked }: Pick<Row, 'checked'>): ComponentChildren {
  const m = useMessages();
  const locale = useLocale();
  if (!checked || checked.cause) {
    return (
      <span class={checked ? 'verdict' : 'verdict quiet'}>
        <span class={`sign ${statusOf({ checked })}`} aria-hidden="true">
          {checked ? '?' : '·'}
        </span>
        {checked ? m.unchecked : m.notRun}
      </span>
    );
  }
  const { result } = checked.report;
  const time = result.cpuMs !== null && result.verdict !== 'time-limit' && formatTime(result.cpuMs, locale);
  return (
    <>
      <span>
        <VerdictLabel verdict={result.verdict} note={noteOnTest(result, locale)} />
      </span>{' '}
      <span class="quiet small number">{describeTest(result, locale).figure?.text ?? time}</span>
    </>
  );
}
