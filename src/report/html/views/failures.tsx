import type { ComponentChildren } from 'preact';
import { sayFindings } from '../../../core/describe.js';
import { checkMessages } from '../../../core/messages/check.js';
import { feedbackMessages } from '../../../core/messages/feedback.js';
import type { Grade } from '../../../core/model/results.js';
import { visible } from '../../../core/text/visible.js';
import { isFailure } from '../../test-notes.js';
import { useLocale } from './locale.js';
import { TestEvidence } from './test-evidence.js';
import { Section } from './text.js';
import { VerdictLabel } from './verdict.js';

/** How many failures are shown with their evidence, and how many of those are expanded when the page opens. */
const MAX_EXPLAINED = 20;
const INITIALLY_OPEN = 1;

/** The failed tests of one exercise, from the student's view. */
export function Failures({ grade, reveal }: { grade: Grade; reveal: boolean }): ComponentChildren {
  const locale = useLocale();
  const m = feedbackMessages[locale];
  const { tests } = grade;
  const [exercise] = grade.result.exercises ?? [];
  const title = exercise ? `${visible(exercise.title ?? exercise.id)}: ${m.failures}` : m.failures;
  // Judge errors are left out, because their details may quote the suite's own programs.
  const failures = tests.filter(({ result }) => isFailure(result));
  const [first] = failures;
  if (!first) return null;
  if (
    first.outcome.findings.some(({ kind }) => kind === 'build-failed') &&
    failures.every(({ result }) => result.verdict === 'compile-error') &&
    tests.every(({ result }) => result.verdict !== 'accepted')
  ) {
    return (
      <Section title={title}>
        <TestEvidence test={{ ...first, preview: {} }} explanations={sayFindings(first.outcome, locale)} />
      </Section>
    );
  }
  const shown = failures.filter(({ result }) => reveal || !result.hidden);
  const hidden = failures.length - shown.length;
  return (
    <Section title={title}>
      {shown.slice(0, MAX_EXPLAINED).map((test, at) => (
        <details class="card failure" open={at < INITIALLY_OPEN} key={test.result.id}>
          <summary>
            <strong>{visible(test.result.id)}</strong> <VerdictLabel verdict={test.result.verdict} />
          </summary>
          <TestEvidence test={test} explanations={sayFindings(test.outcome, locale)} />
        </details>
      ))}
      {shown.length > MAX_EXPLAINED && <p class="quiet">{m.moreFailures(shown.length - MAX_EXPLAINED)}</p>}
      {hidden > 0 && (
        <p>
          {checkMessages[locale].hiddenFailed(hidden)} {checkMessages[locale].hiddenFailure}
        </p>
      )}
    </Section>
  );
}
