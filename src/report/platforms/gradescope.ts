/** The `results.json` that Gradescope reads. Every text has the format `text`, because the others would render HTML. */

import { describeParts } from '../../core/describe.js';
import { checkMessages } from '../../core/messages/check.js';
import { platformMessages } from '../../core/messages/platforms.js';
import { verdictNames } from '../../core/messages/verdicts.js';
import { pointsByTest } from '../../core/score/score.js';
import { renderCheck } from '../terminal/check.js';
import { renderTest } from '../terminal/failure.js';
import { escapeLine, prose, type Screen } from '../terminal/screen.js';
import type { PlatformReport } from './platform-report.js';
import type { Visibility } from './visibility.js';

interface GradescopeTest {
  readonly name: string;
  readonly status: 'passed' | 'failed';
  readonly score?: number;
  readonly max_score?: number;
  readonly output?: string;
  readonly visibility: Visibility;
}

interface Content {
  readonly score?: number;
  readonly output: string;
  readonly tests?: readonly GradescopeTest[];
}

/** Any further failures show only their verdict. This keeps the page of a large suite small. */
const MAX_EXPLAINED = 30;

/** `hidden` says when students can see the verdicts of hidden tests, and therefore the score. */
export function gradescopeResults(screen: Screen, report: PlatformReport, hidden: Visibility): string {
  const results = {
    ...contentOf(screen, report, hidden),
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    visibility: 'visible',
    stdout_visibility: 'hidden',
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}

function contentOf(screen: Screen, report: PlatformReport, hidden: Visibility): Content {
  switch (report.kind) {
    case 'graded':
      return gradedContent(screen, report, hidden);
    case 'refused':
      return { score: 0, output: prose(report.reason[screen.locale], screen.width).join('\n') };
    case 'judge-error':
      // Gradescope requires a score. It treats results without one as a failure of the autograder, and gives no grade.
      return { output: platformMessages[screen.locale].notGraded };
  }
}

function gradedContent(screen: Screen, report: PlatformReport & { kind: 'graded' }, hidden: Visibility): Content {
  const { view, scoredTogether } = report;
  const { result } = view.grade;
  const [m, check] = [platformMessages[screen.locale], checkMessages[screen.locale]];
  const score = result.score ?? undefined;
  if (result.tests.every(({ verdict }) => verdict === 'compile-error'))
    return { score, output: renderCheck(screen, view, () => '').join('\n') };
  const open = view.grade.tests.filter((test) => !test.result.hidden);
  const failures = open.filter((test) => test.result.verdict !== 'accepted');
  const explained = new Set(failures.filter((test) => test.result.verdict !== 'skipped').slice(0, MAX_EXPLAINED));
  const tests = pointsByTest(view.grade).map(
    ({ test, points, maxPoints }): GradescopeTest => ({
      name: escapeLine(test.result.id),
      status: test.result.verdict === 'accepted' ? 'passed' : 'failed',
      // In a group that is scored together, the points of an open test would reveal the results of the hidden tests.
      ...((test.result.hidden || !scoredTogether.has(test.result.group)) && { score: points, max_score: maxPoints }),
      output: explained.has(test)
        ? renderTest(screen, test, { lines: 20 }).join('\n')
        : verdictNames[screen.locale][test.result.verdict],
      visibility: test.result.hidden ? hidden : 'visible',
    }),
  );
  const output = [
    ...(view.exercises ?? [view]).map(({ suiteTitle, file, languageTitle, grade }) =>
      escapeLine(
        grade.result.status === 'missing'
          ? check.notHandedIn(suiteTitle, file)
          : `${grade.result.entry} (${languageTitle})`,
      ),
    ),
    ...(open.length > 0 ? [check.passed(open.length - failures.length, open.length, 'open')] : []),
    ...(tests.some((test) => test.score === undefined) ? [m.scoredTogether] : []),
  ].join('\n');
  const parts = describeParts(result, screen.locale).map(
    ({ title, points, maxPoints }): GradescopeTest => ({
      name: title,
      status: points === maxPoints ? 'passed' : 'failed',
      score: points,
      max_score: maxPoints,
      visibility: open.length < tests.length ? hidden : 'visible',
    }),
  );
  return { score, output, tests: [...tests, ...parts] };
}
