/** Converts the results of check, grade and verify to one shape, from which the JUnit and GitHub reports are made. */

import { describePartChecks } from '../core/describe.js';
import { mapLazily } from '../core/map-lazily.js';
import type { Locale } from '../core/messages/catalogue.js';
import { reasonOf } from '../core/messages/reasons.js';
import { statusNames, verdictNames } from '../core/messages/verdicts.js';
import { type CompactResult, fullResult } from '../core/model/compact-result.js';
import type { SourcePlace } from '../core/model/finding.js';
import type { Results, SubmissionResult, TestResult } from '../core/model/results.js';
import type { Verdict } from '../core/model/verdict.js';
import type { Verification } from '../probe/verify/verification.js';
import type { CheckView } from './terminal/check.js';
import { renderTest } from './terminal/failure.js';
import { renderPartDetails } from './terminal/part-checks.js';
import { plainScreen } from './terminal/screen.js';

/** `checked` contains only what a student may see. */
export type CiSource =
  | { readonly checked: CheckView }
  | { readonly results: Results<CompactResult> }
  | { readonly verification: Verification };

export interface CiSuite {
  readonly name: string;
  readonly cases: readonly CiCase[];
}

/** The texts are untrusted, and are not escaped yet. */
export interface CiCase {
  readonly name: string;
  readonly status: 'passed' | 'warning' | 'failed' | 'judge-error' | 'skipped';
  /** One line. */
  readonly message: string;
  readonly detail?: string;
  readonly ms?: number | null;
  /**
   * Where to put the annotation. A failed case without a place gets no annotation, but a judge error always gets one.
   */
  readonly place?: { readonly file: string; readonly line?: number };
}

const STATUSES: Readonly<Partial<Record<Verdict, CiCase['status']>>> = {
  accepted: 'passed',
  skipped: 'skipped',
  'judge-error': 'judge-error',
};

/** The suites of a class are made one at a time, each time that they are read. */
export function ciSuites(source: CiSource, locale: Locale): Iterable<CiSuite> {
  if ('checked' in source) return (source.checked.exercises ?? [source.checked]).map((each) => ofCheck(each, locale));
  if ('results' in source) return mapLazily(source.results.submissions, (each) => ofSubmission(fullResult(each)));
  return source.verification.suites.map(({ name, path, checks }) => ({
    name,
    cases: checks.map(({ subject, status, detail }) => ({
      name: subject,
      status,
      message: detail.split('\n', 1).join(''),
      detail,
      place: { file: path },
    })),
  }));
}

function ofCheck({ suiteTitle, file, paths, grade }: CheckView, locale: Locale): CiSuite {
  const screen = plainScreen(locale);
  const cases = grade.tests.map((test): CiCase => {
    const thrown = test.outcome.findings.find((finding) => finding.kind === 'exception')?.place;
    return {
      ...ofTest(test.result, locale),
      ...(grade.result.status === 'missing' && { status: 'failed' }),
      ...(test.result.verdict !== 'accepted' && { detail: renderTest(screen, test, { lines: 20 }).join('\n') }),
      place: thrown ? { file: paths.get(thrown.file) ?? file, line: thrown.cell ? undefined : thrown.line } : { file },
    };
  });
  const checks = ofPartChecks(grade.result, locale, (place) =>
    place ? { file: paths.get(place.file) ?? file, line: place.cell ? undefined : place.line } : { file },
  );
  return { name: suiteTitle, cases: [...cases, ...checks] };
}

function ofSubmission(result: SubmissionResult): CiSuite {
  const { id, status, reason, tests } = result;
  if (tests.length > 0)
    return { name: id, cases: [...tests.map((test) => ofTest(test, 'en')), ...ofPartChecks(result, 'en')] };
  const message = statusNames.en[status];
  const caseStatus = status === 'judge-error' || status === 'needs-review' ? 'judge-error' : 'skipped';
  return { name: id, cases: [{ name: 'submission', status: caseStatus, message, detail: reasonOf({ id, reason }) }] };
}

/** A failure that costs nothing is a warning. */
function ofPartChecks(
  result: SubmissionResult,
  locale: Locale,
  locate?: (place: SourcePlace | undefined) => CiCase['place'],
): CiCase[] {
  return describePartChecks(result, locale).map(({ id, label, status, points, details = [] }) => ({
    name: id,
    status: status === 'failed' && points === 0 ? 'warning' : status,
    message: label,
    ...(details.length > 0 && { detail: [label, ...renderPartDetails(plainScreen(locale), { details })].join('\n') }),
    place: locate?.(details.flatMap(({ places = [] }) => places)[0]),
  }));
}

function ofTest({ id, verdict, wallMs }: TestResult, locale: Locale): CiCase {
  return { name: id, status: STATUSES[verdict] ?? 'failed', message: verdictNames[locale][verdict], ms: wallMs };
}
