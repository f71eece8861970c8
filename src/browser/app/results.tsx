import type { ComponentChildren } from 'preact';
import { describePartChecks } from '../../core/describe.js';
import { sayToBeMarked } from '../../core/kinds/rubric/messages.js';
import { checkMessages } from '../../core/messages/check.js';
import { exercisesOf, resultsByExercise } from '../../core/model/exercises.js';
import { sum } from '../../core/score/points.js';
import { KIND_VIEWS } from '../../report/html/kind-views.js';
import { useLocale } from '../../report/html/views/locale.js';
import { PartChecks } from '../../report/html/views/part-checks.js';
import { Section } from '../../report/html/views/text.js';
import type { CheckedWork } from '../check/check-work.js';
import type { Difference } from '../check/differences.js';
import { DownloadButton } from './code-pane.js';
import { CauseView } from './explanation.js';
import { useMessages } from './page.js';
import { FileRemarks, isOutdated, Obstacle } from './run-notes.js';
import type { RunProps } from './run-props.js';
import { type Row, rowsOf, statusOf, TestList } from './test-list.js';

type Props = RunProps & { rows: readonly Row[] };

const MAX_CAUTIONS = 3;

/** The open tests, with the results of the latest run. There is no score, because only the course's machine gives one. */
export function Results(props: RunProps): ComponentChildren {
  const { state } = props;
  const locale = useLocale();
  const rows = rowsOf(props);
  const checked = state.phase === 'done' && state.tests.length > 0 ? state.checked : undefined;
  return (
    <div id="results" data-run={state.id} data-phase={state.phase}>
      <div class="progress" aria-hidden="true">
        {rows.map((row) => (
          <span class={statusOf(row)} key={row.test.id} />
        ))}
      </div>
      {/* A screen reader would otherwise read out each step of the count. */}
      <div role="status" aria-busy={state.phase === 'running'}>
        <Obstacle state={state} />
        {checked ? <Summary {...props} rows={rows} checked={checked} /> : <Progress {...props} rows={rows} />}
      </div>
      <FileRemarks {...props} />
      {checked && <Cautions {...props} rows={rows} checked={checked} />}
      {checked && <PartChecks checks={describePartChecks(checked.result, locale)} />}
      <TestList {...props} rows={rows} />
      {/* The figures of a kind would count a test that could not be checked as failed. */}
      {checked?.tests.every(({ cause }) => !cause) &&
        resultsByExercise(checked.result).map((own) => KIND_VIEWS.map((view) => view.submission(own, 'feedback')))}
    </div>
  );
}

function Progress({ state: { phase, tests }, rows, content }: Props): ComponentChildren {
  const m = useMessages();
  const { size } = content.lacks;
  const ready = [size < rows.length && m.ready(rows.length), size > 0 && m.uncheckedCount(size)];
  const texts: Partial<Record<typeof phase, string>> = {
    idle: ready.filter(Boolean).join(' '),
    starting: m.starting,
    running: m.running(tests.length, rows.length),
    stopped: m.stopped(tests.length, rows.length),
  };
  return texts[phase] && <p class="headline quiet">{texts[phase]}</p>;
}

function Summary(props: Props & { checked: CheckedWork }): ComponentChildren {
  const { content, rows, work, checked } = props;
  const m = useMessages();
  const locale = useLocale();
  const [passed = 0, unchecked = 0] = ['accepted', 'unchecked'].map(
    (status) => rows.filter((row) => statusOf(row) === status).length,
  );
  const keepsRules = describePartChecks(checked.result, locale).every(({ status }) => status !== 'failed');
  const isComplete = passed === rows.length && keepsRules && !isOutdated(props);
  const hidden = sum(exercisesOf(content.suite).map(({ withheldTests }) => withheldTests));
  const headline = [
    isComplete && m.allPassed,
    unchecked < rows.length && checkMessages[locale].passed(passed, rows.length, 'open'),
    unchecked > 0 && m.uncheckedCount(unchecked),
    !keepsRules && m.brokenRule,
  ];
  const rest = [hidden > 0 && checkMessages[locale].hiddenLeft(hidden), sayToBeMarked(checked.result, locale)];
  return (
    <div class={isComplete ? 'summary complete' : 'summary'}>
      <p class="headline">{headline.filter(Boolean).join(' ')}</p>
      <p>{[...rest, isComplete && m.handIn].filter(Boolean).join(' ')}</p>
      {isComplete && <DownloadButton work={work} assignment={content.suite.name} />}
    </div>
  );
}

/** A test can also pass because of a difference. So those that no test has as its cause are listed here. */
function Cautions({ rows, checked, ...props }: Props & { checked: CheckedWork }): ComponentChildren {
  const m = useMessages();
  const keyOf = ({ kind, name }: Difference): string => `${kind} ${name}`;
  const cautions = new Map(checked.differences.toReversed().map((each) => [keyOf(each), each]));
  for (const { checked: test } of rows)
    if (test?.cause?.kind === 'difference') cautions.delete(keyOf(test.cause.difference));
  // A test with a missing module already says so.
  const shown = [...cautions.values()].filter(({ kind }) => kind !== 'absent').slice(0, MAX_CAUTIONS);
  if (shown.length === 0) return null;
  return (
    <Section title={m.cautions}>
      {shown.map((difference) => (
        <CauseView {...props} cause={{ kind: 'difference', difference }} key={difference} />
      ))}
    </Section>
  );
}
