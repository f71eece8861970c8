/** One student's stored evidence, for the staff: hidden tests and private reasons are shown in full. */

import { describePartChecks } from '../../core/describe.js';
import { formatSize, formatTime } from '../../core/messages/numbers.js';
import { reasonOf } from '../../core/messages/reasons.js';
import { statusNames, verdictNames } from '../../core/messages/verdicts.js';
import type { NamedFile } from '../../core/model/program.js';
import type { SubmissionResult, TestReport } from '../../core/model/results.js';
import { toText } from '../../core/text/bytes.js';
import { toUtf8 } from '../../core/text/encoding.js';
import { visibleLines } from '../../core/text/visible.js';
import { arithmeticOf } from '../arithmetic.js';
import { sourceFiles } from '../html/source-files.js';
import { type ShownComment, shownComments } from '../marker-comments.js';
import { type StaffFacts, sayStaffFacts } from '../staff-facts.js';
import { isLostWithGroup } from '../test-notes.js';
import { renderTest, testRow } from './failure.js';
import { sayTime } from './gradings.js';
import { renderPartChecks } from './part-checks.js';
import { escapeLine, paragraphs, proseField, type Screen, table, titledList } from './screen.js';

export interface SubmissionView extends StaffFacts {
  readonly result: SubmissionResult;
  readonly gradedAt: string;
  readonly versions?: { readonly aval: string; readonly toolchain: string | null };
  readonly files: readonly NamedFile[];
  /** The tests that the user asked for. */
  readonly tests: readonly TestReport[];
}

export interface Replayed {
  readonly id: string;
  /** Null when the test was not in the grading. */
  readonly stored: TestReport | null;
  readonly replayed: TestReport;
  /** Whether the test has changed in the suite since the grading. */
  readonly testChanged: boolean;
}

const IN_FULL = { lines: Infinity };

/** With `chosen`, every test of the view is shown in full; otherwise only the first failure is. */
export function renderSubmission(screen: Screen, view: SubmissionView, chosen: boolean): string[] {
  const failure = view.tests.find(({ result }) => result.verdict !== 'accepted' && !result.policy);
  const details = chosen
    ? view.tests.map((test) => renderTest(screen, test, IN_FULL))
    : [failure ? renderTest(screen, failure) : []];
  const comments = shownComments(view.result, sourceFiles(view.files, []), screen.locale);
  return paragraphs(
    renderFacts(screen, view),
    renderArithmetic(screen, view.result),
    renderPartChecks(screen, describePartChecks(view.result, screen.locale)),
    titledList(screen, "Markers' comments", comments.map(sayComment)),
    renderTimes(screen, view.tests),
    ...details,
  );
}

export function renderSources({ paint }: Screen, files: readonly NamedFile[]): string[] {
  return paragraphs(
    ...files.map(({ path, content }) => {
      const text = toUtf8(content);
      if (text.encoding === 'binary') return [`${paint.bold(escapeLine(path))} is not text`];
      const lines = visibleLines(toText(text.content).replace(/\r?\n$/, ''));
      return [
        paint.bold(escapeLine(path)),
        ...lines.map((line, at) => `${paint.dim(String(at + 1).padStart(4))}  ${line}`),
      ];
    }),
  );
}

export function renderReplay(screen: Screen, { stored, replayed, testChanged }: Replayed): string[] {
  const before = stored ? verdictNames.en[stored.result.verdict] : 'not run';
  return paragraphs(renderTest(screen, replayed, IN_FULL), [
    `Stored: ${before}. Now: ${verdictNames.en[replayed.result.verdict]}. No grade was changed.`,
    ...(stored && testChanged ? ['This test has changed in the suite since the grading.'] : []),
  ]);
}

function sayComment({ place, line, text, cost }: ShownComment): string {
  return [place && `${place.file}:${line ?? '?'}:`, text, cost && `(${cost})`].filter(Boolean).join(' ');
}

function sayPrograms({ exercises, entry, language, isolation }: SubmissionResult): string {
  const say = (run: Pick<SubmissionResult, 'entry' | 'language'>): string | undefined =>
    run.entry && `${run.entry}, as ${run.language}, with isolation ${isolation}`;
  const lines = exercises?.map((each) => `${each.id}: ${say(each) ?? statusNames.en.missing}`);
  return lines?.join('\n') ?? say({ entry, language }) ?? '';
}

function renderFacts(screen: Screen, view: SubmissionView): string[] {
  const { result, gradedAt, versions, files } = view;
  const { id, student, status } = result;
  const damaged = result.tests.length > 0 && !versions;
  const facts = {
    section: student?.section,
    key: student?.key,
    status: statusNames.en[status] + (result.reason ? `: ${reasonOf(result)}` : ''),
    ...Object.fromEntries(sayStaffFacts(result, view)),
    files: files.map(({ path, content }) => `${path} (${formatSize(content.length, 'en')})`).join(', '),
    ran: sayPrograms(result),
    graded: sayTime(gradedAt),
    versions: versions && `aval ${versions.aval}\n${versions.toolchain ?? 'no toolchain'}`,
    evidence: damaged ? 'damaged: run "aval grade" again to make it anew' : undefined,
  };
  return [
    screen.paint.bold(escapeLine(student?.name ? `${id}  ${student.name}` : id)),
    ...Object.entries(facts).flatMap(([label, text]) => proseField(screen, label, text)),
  ];
}

function renderArithmetic({ locale }: Screen, result: SubmissionResult): string[] {
  const arithmetic = arithmeticOf(result, locale);
  const terms = arithmetic ? [...arithmetic.terms, arithmetic.total] : [];
  return table(
    terms.map(({ label, points }) => [`  ${label}`, points.toFixed(2)]),
    [1],
  );
}

function renderTimes(screen: Screen, tests: readonly TestReport[]): string[] {
  if (tests.length === 0) return [];
  const rows = tests.map((test) => {
    const { cpuMs, wallMs, memoryKb, weight, hidden, policy } = test.result;
    const [name = '', verdict = '', , figure = ''] = testRow(screen, test);
    const times = [cpuMs, wallMs].map((ms) => (ms === null ? '-' : formatTime(ms, 'en')));
    const memory = memoryKb === null ? '-' : formatSize(memoryKb * 1024, 'en');
    const notes = [figure, hidden && 'hidden', policy, isLostWithGroup(test.result) && 'lost with its group']
      .filter(Boolean)
      .join(', ');
    return [name, verdict, String(weight), ...times, memory, notes];
  });
  const header = ['  test', 'verdict', 'weight', 'cpu', 'wall', 'memory'];
  const [head = '', ...lines] = table([header, ...rows], [2, 3, 4, 5]);
  return [screen.paint.dim(head), ...lines];
}
