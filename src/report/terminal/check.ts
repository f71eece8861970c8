import { describePartChecks, describeParts, describeSubmission, sayFinding } from '../../core/describe.js';
import { rubricMessages, sayToBeMarked } from '../../core/kinds/rubric/messages.js';
import { checkMessages, type Scope } from '../../core/messages/check.js';
import { evidenceMessages } from '../../core/messages/evidence.js';
import { formatNumber } from '../../core/messages/numbers.js';
import type { Grade, TestReport } from '../../core/model/results.js';
import { withoutRubric } from '../../core/score/score.js';
import { visibleLines } from '../../core/text/visible.js';
import { isFailure, isLostWithGroup } from '../test-notes.js';
import { renderExcerpt, renderTest, testRow } from './failure.js';
import { renderPartChecks } from './part-checks.js';
import { crop, paragraphs, prose, type Screen, table } from './screen.js';
import { renderTestList } from './test-list.js';

/** The result of `aval check`, with only what a student may see. */
export interface CheckView {
  readonly suiteTitle: string;
  /** The path of the file that was run. */
  readonly file: string;
  /** Where each of the program's own files is on the disk. */
  readonly paths: ReadonlyMap<string, string>;
  readonly languageTitle: string;
  readonly grade: Grade;
  readonly scope: Scope;
  /** How many hidden tests were not run. */
  readonly hiddenLeft: number;
  readonly limitsEnforced: boolean;
  /** One view for each exercise, in a suite that has several. The `file` of a missing one is the expected name. */
  readonly exercises?: readonly CheckView[];
  /** Present when the input was the student's own. `compared` is false when no answer was known for it. */
  readonly ownInput?: { readonly compared: boolean; readonly complaint?: string };
}

const LOG_LINES = 16;

/** `again` gives the command that runs one test. */
export function renderCheck(screen: Screen, view: CheckView, again: (test: TestReport) => string): string[] {
  const m = checkMessages[screen.locale];
  const { tests, result } = view.grade;
  if (view.exercises) {
    const each = view.exercises.map((own) => renderCheck(screen, { ...own, limitsEnforced: true }, again));
    const heading = styledProse(screen, screen.paint.bold, `${view.suiteTitle}: ${m.allExercises}`);
    const unenforced = view.limitsEnforced ? [] : styledProse(screen, screen.paint.dim, m.unenforced);
    return paragraphs(...each, [...heading, ...summary(screen, view), ...unenforced]);
  }
  if (result.status === 'missing')
    return styledProse(screen, screen.paint.red, m.notHandedIn(view.suiteTitle, view.file));
  const heading = styledProse(screen, screen.paint.bold, `${view.suiteTitle}: ${view.file} (${view.languageTitle})`);
  const unenforced = view.limitsEnforced ? [] : styledProse(screen, screen.paint.dim, m.unenforced);
  const totals = view.ownInput ? [] : summary(screen, view);
  const shown = describePartChecks(result, screen.locale).filter(({ status }) => !view.ownInput || status === 'failed');
  const checks = renderPartChecks(screen, shown);
  const blocker = tests[0]?.outcome.findings.find(({ kind }) => kind === 'build-failed' || kind === 'missing-tool');
  if (blocker?.kind === 'missing-tool')
    return paragraphs(heading, prose(sayFinding(blocker, screen.locale), screen.width));
  // Calls can work when the whole program does not build, as when it has no `main`.
  if (blocker?.kind === 'build-failed' && tests.every(({ outcome }) => outcome.verdict === 'compile-error'))
    return paragraphs(heading, renderBuildError(screen, tests, blocker.log), checks, totals);
  if (view.ownInput && tests[0])
    return paragraphs(heading, renderOwnInput(screen, tests[0], view.ownInput), checks, unenforced);
  const failures = tests.filter(({ result }) => result.verdict !== 'accepted');
  const first = failures.find(({ outcome }) => outcome.findings.length > 0 || Object.keys(outcome.evidence).length > 0);
  const list = first && tests.length === 1 ? [] : renderTestList(screen, tests);
  const detail = first && renderTest(screen, first, tests.length > 1 ? { again: again(first) } : { lines: 40 });
  const hidden = failures.filter(({ result }) => result.hidden && isFailure(result)).length;
  const hiddenNote = hidden > 0 ? prose(`${m.hiddenFailed(hidden)} ${m.hiddenFailure}`, screen.width) : [];
  return paragraphs(heading, list, detail ?? hiddenNote, checks, [...totals, ...unenforced]);
}

function styledProse(screen: Screen, style: (line: string) => string, text: string): string[] {
  return prose(text, screen.width).map((line) => style(line));
}

function renderBuildError(screen: Screen, tests: readonly TestReport[], log: string): string[] {
  const lines = visibleLines(log);
  const omitted = lines.length - LOG_LINES;
  const more = omitted > 0 ? [screen.paint.dim(evidenceMessages[screen.locale].moreLines(omitted))] : [];
  const verdict = tests.slice(0, 1).map((test) => `${screen.paint.red('✗')} ${testRow(screen, test)[1]}`);
  // A compiler's lines are not wrapped, because its `^` marks must stay under the right column.
  const shown = [...lines.slice(0, LOG_LINES).map((line) => crop(line, 300)), ...more].map((line) => `  ${line}`);
  const causes = (tests[0]?.outcome.findings ?? [])
    .filter(({ kind }) => kind !== 'build-failed')
    .flatMap((finding) => prose(sayFinding(finding, screen.locale), screen.width));
  return paragraphs([...verdict, ...prose(checkMessages[screen.locale].notBuilt, screen.width)], shown, causes);
}

function renderOwnInput(
  screen: Screen,
  test: TestReport,
  { compared, complaint }: NonNullable<CheckView['ownInput']>,
): string[] {
  const m = checkMessages[screen.locale];
  const { verdict, evidence } = test.outcome;
  const note = compared ? [] : prose(complaint === undefined ? m.notCompared : m.illegalInput(complaint), screen.width);
  const finished = verdict === 'accepted' || (verdict === 'wrong-answer' && !compared);
  if (!finished || !evidence.stdout) {
    return paragraphs(
      renderTest(screen, compared ? test : { ...test, preview: { input: test.preview.input } }, { lines: 20 }),
      complaint === undefined ? [] : note,
    );
  }
  const [, , time = ''] = testRow(screen, test);
  const [stdout = [], stderr = []] = [evidence.stdout, evidence.stderr].map((excerpt) =>
    excerpt ? renderExcerpt(screen, excerpt, Infinity, Infinity) : [],
  );
  const messages =
    stderr.length > 0 ? [screen.paint.dim(`${evidenceMessages[screen.locale].labels.stderr}:`), ...stderr] : [];
  return paragraphs(stdout, messages, [...table([compared ? testRow(screen, test) : [m.finished, time]]), ...note]);
}

function summary(screen: Screen, { grade: { result }, scope, hiddenLeft, exercises }: CheckView): string[] {
  const m = checkMessages[screen.locale];
  const number = (value: number): string => formatNumber(value, screen.locale);
  const passed = result.tests.filter((test) => test.verdict === 'accepted').length;
  const { score, maxScore } = withoutRubric(result);
  const sayScore = result.status === 'pending' ? rubricMessages[screen.locale].automatic : m.score;
  // With several exercises, it is said once, in the summary of them all.
  const toBeMarked = scope !== 'chosen' && (exercises || !result.exercises) && sayToBeMarked(result, screen.locale);
  const style = passed === result.tests.length ? screen.paint.green : screen.paint.red;
  const parts = scope !== 'chosen' && passed > 0 && !exercises ? describeParts(result, screen.locale) : [];
  const lost = scope === 'all' ? result.tests.filter(isLostWithGroup).length : 0;
  const rest = [
    lost > 0 ? m.lostWithGroup(lost) : '',
    describeSubmission(result, screen.locale)?.summary ?? '',
    ...parts
      .filter(({ status }) => !status)
      .map(({ title, points, maxPoints }) => m.part(title, number(points), number(maxPoints))),
    scope === 'all' && score !== null ? sayScore(number(score), number(maxScore)) : '',
    hiddenLeft > 0 ? m.hiddenLeft(hiddenLeft) : '',
    toBeMarked || '',
  ];
  return [
    style(m.passed(passed, result.tests.length, scope)),
    ...rest.filter(Boolean).flatMap((line) => prose(line, screen.width)),
  ];
}
