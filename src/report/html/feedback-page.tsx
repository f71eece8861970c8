import type { ComponentChildren } from 'preact';
import { describePartChecks, sayFindings } from '../../core/describe.js';
import { checkMessages, type Scope } from '../../core/messages/check.js';
import { feedbackMessages } from '../../core/messages/feedback.js';
import { formatNumber } from '../../core/messages/numbers.js';
import { statusNames } from '../../core/messages/verdicts.js';
import { entriesOf, gradesByExercise } from '../../core/model/exercises.js';
import type { SubmissionResult } from '../../core/model/results.js';
import { countPassed } from '../../core/score/test-results.js';
import { studentView } from '../../core/student-view.js';
import { visible } from '../../core/text/visible.js';
import type { Grading } from '../../store/grading.js';
import type { StoredSubmission } from '../../store/gradings.js';
import { arithmeticOf } from '../arithmetic.js';
import { shownComments } from '../marker-comments.js';
import { isLostWithGroup } from '../test-notes.js';
import { renderDocument } from './document.js';
import { KIND_VIEWS } from './kind-views.js';
import { sourceFiles } from './source-files.js';
import { Arithmetic } from './views/arithmetic.js';
import { Failures } from './views/failures.js';
import { Files } from './views/files.js';
import { useLocale } from './views/locale.js';
import { PartChecks } from './views/part-checks.js';
import { Rubric } from './views/rubric.js';
import { TestEvidence } from './views/test-evidence.js';
import { TestTable } from './views/test-table.js';
import { Prose, Section } from './views/text.js';

type HeadingProps = { title: string; scope: Scope; result: SubmissionResult };

/** One student's page: a single file, with no script. */
export function feedbackPage(grading: Grading, stored: StoredSubmission): string {
  const { locale = 'en', reveal = false } = grading.feedback ?? {};
  const m = feedbackMessages[locale];
  const ids = new Map(grading.tests.map(({ id, publicId }) => [id, publicId]));
  const { result, tests } = studentView(stored.grade, ids, reveal);
  const found = grading.counterexamples?.find(({ id, despiteFullMarks }) => id === result.id && !despiteFullMarks);
  const [counterexample] = found ? studentView({ result, tests: [found.test] }, ids, reveal).tests : [];
  const title = grading.results.suite.title ?? grading.results.suite.name;
  const arithmetic = arithmeticOf(result, locale);
  const files = sourceFiles(stored.files, entriesOf(result));
  const comments = shownComments(result, files, locale);
  return renderDocument(
    { locale, title: `${title}: ${result.student?.name ?? result.id}`, style: 'feedback-style.css' },
    <main>
      <Heading title={title} scope={grading.given?.tests ? 'chosen' : 'all'} result={result} />
      {result.comment && (
        <Section title={m.comment}>
          <Prose text={result.comment} />
        </Section>
      )}
      {arithmetic && (
        <Section title={m.grade}>
          <Arithmetic {...arithmetic} />
        </Section>
      )}
      <Rubric result={result} comments={comments} />
      {gradesByExercise({ result, tests }).map((own) => (
        <Failures grade={own} reveal={reveal} key={own.result.exercises?.[0]?.id} />
      ))}
      <PartChecks checks={describePartChecks(result, locale)} />
      {counterexample && (
        <Section title={m.counterexample}>
          <TestEvidence test={counterexample} explanations={sayFindings(counterexample.outcome, locale)} />
        </Section>
      )}
      {KIND_VIEWS.map((view) => view.submission(result, 'feedback'))}
      {tests.length > 0 && (
        <Section title={m.tests}>
          <TestTable result={result} />
        </Section>
      )}
      {stored.files.length > 0 && (
        <Section title={m.files}>
          <Files files={files} entries={entriesOf(result)} comments={comments} />
        </Section>
      )}
    </main>,
  );
}

/** The result's `reason` is not shown. It is written for the staff, and may name their files or another student. */
function Heading({ title, scope, result }: HeadingProps): ComponentChildren {
  const locale = useLocale();
  const m = feedbackMessages[locale];
  const { id, student, status, score, tests } = result;
  const { passed, counted } = countPassed(tests);
  const wasRun = status === 'graded' || status === 'pending';
  const lost = wasRun ? tests.filter(isLostWithGroup).length : 0;
  const awaitsGrade = score === null && status !== 'missing' && status !== 'excused';
  return (
    <header>
      <div>
        <h1>{visible(title)}</h1>
        <p class="quiet">
          {visible([student?.name, ...new Set([id, student?.key]), student?.section].filter(Boolean).join(' · '))}
        </p>
        <p>
          {wasRun && tests.length > 0 && checkMessages[locale].passed(passed, counted, scope)}
          {lost > 0 && ` ${checkMessages[locale].lostWithGroup(lost)}`}
          {status !== 'graded' &&
            (score === null || status === 'missing') &&
            `${wasRun ? ' ' : ''}${m.statuses[status]}`}
          {awaitsGrade && ` ${m.noGradeYet}`}
        </p>
      </div>
      <p class="grade">
        {score !== null && <strong>{formatNumber(score, locale)}</strong>}{' '}
        {score === null ? statusNames[locale][status] : m.outOf(formatNumber(result.maxScore, locale))}
      </p>
    </header>
  );
}
