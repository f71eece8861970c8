import { describePartChecks, describeSubmission } from '../../core/describe.js';
import { count } from '../../core/messages/catalogue.js';
import { sayReason } from '../../core/messages/reasons.js';
import { statusNames, verdictNames } from '../../core/messages/verdicts.js';
import { missingExercises } from '../../core/model/exercises.js';
import type { Lateness, Results, SubmissionScore, TestScore } from '../../core/model/results.js';
import { VERDICTS } from '../../core/model/verdict.js';
import { once } from '../../core/once.js';
import { meanScore } from '../../core/score/score.js';
import { countPassed } from '../../core/score/test-results.js';
import { crop, escapeLine, paragraphs, prose, type Screen, table, widthOf } from './screen.js';

const PENDING =
  'Pending work has no grade until its rubric is marked. Use "aval mark" or "aval export marking", and grade again with --marks.';

/** One line for each student, and then a summary of the class. */
export function renderClass(screen: Screen, results: Results): string[] {
  const { paint } = screen;
  const { submissions, counts } = results;
  const columns = submissions.map((result) => describeSubmission(result, 'en')?.column);
  const extra = columns.find(Boolean)?.title.toLowerCase();
  const withNames = submissions.some(({ student }) => student?.name);
  const withLateness = submissions.some(({ lateness }) => lateness);
  const who = withNames ? ['id', 'name'] : ['id'];
  const header = [...who, 'score', 'passed', ...(extra ? [extra] : []), ...(withLateness ? ['late'] : [])];
  const rows = submissions.map(({ id, student, score, tests, lateness }, at) => [
    crop(escapeLine(id), 30),
    ...(withNames ? [crop(escapeLine(student?.name ?? ''), 20)] : []),
    score === null ? '-' : score.toFixed(2),
    sayPassed(tests),
    ...(extra ? [columns[at]?.value?.toFixed(2) ?? '-'] : []),
    ...(withLateness ? [sayLateness(lateness)] : []),
  ]);
  const [head = '', ...lines] = table([header, ...rows], [...header.keys()].slice(who.length));
  const room = Math.max(20, screen.width - widthOf(head) - 3);
  const noted = submissions.map((submission, at) => {
    const style = submission.status === 'graded' && !submission.outdatedMarks ? paint.dim : paint.yellow;
    return `${lines[at]}   ${style(crop(noteOn(submission), room))}`.trimEnd();
  });
  const mean = meanScore(results);
  const statuses = Object.entries(statusNames.en).flatMap(([status, name]) => {
    const n = submissions.filter((submission) => submission.status === status).length;
    return n > 0 ? [`${n} ${name}`] : [];
  });
  const figures = [
    `${count(submissions.length, 'student')}: ${statuses.join(', ')}.${mean !== null ? ` Mean score ${mean.toFixed(2)} of ${submissions[0]?.maxScore}.` : ''}`,
    `${count(counts.ran, 'test')} run, ${counts.reused} reused.`,
    ...(submissions.some(({ status, score }) => status === 'pending' && score === null)
      ? prose(PENDING, screen.width)
      : []),
  ];
  return paragraphs(
    [paint.bold(escapeLine(results.suite.title ?? results.suite.name)), paint.dim(head), ...noted],
    renderReasons(screen, submissions),
    figures,
  );
}

function sayPassed(tests: readonly TestScore[]): string {
  const { passed, counted } = countPassed(tests);
  return tests.length > 0 ? `${passed}/${counted}` : '-';
}

function sayLateness(lateness: Lateness | undefined): string {
  if (!lateness) return '-';
  if (lateness.state === 'unknown') return lateness.markedLate ? 'marked late' : 'unknown';
  return lateness.state === 'late' ? count(lateness.days, 'day') : 'no';
}

function noteOn(result: SubmissionScore): string {
  const { status, tests, adjustments } = result;
  const adjusted = adjustments.map(({ kind, points }) => (kind === 'set' ? 'overridden' : `${kind} ${signed(points)}`));
  if (status !== 'graded' && status !== 'pending') return [statusNames.en[status], ...adjusted].join(', ');
  const marking = result.outdatedMarks
    ? ['marked on other files']
    : status === 'pending' && result.score === null
      ? ['pending']
      : [];
  const missing = missingExercises(result);
  const counted = tests.filter(({ policy, exercise = '' }) => !policy && !missing.includes(exercise));
  const failures = VERDICTS.filter((verdict) => verdict !== 'accepted').flatMap((verdict) => {
    const n = counted.filter((test) => test.verdict === verdict).length;
    return n === 0 ? [] : [verdict === 'compile-error' ? verdictNames.en[verdict] : `${n} ${verdictNames.en[verdict]}`];
  });
  const checks = describePartChecks(result, 'en')
    .filter((check) => check.status === 'failed')
    .map(({ id, points }) => `${escapeLine(id)} ${points < 0 ? signed(points) : 'failed'}`);
  return [...marking, ...adjusted, ...missing.map((id) => `${escapeLine(id)} missing`), ...failures, ...checks].join(
    ', ',
  );
}

export function signed(points: number): string {
  return `${points > 0 ? '+' : ''}${points.toFixed(2)}`;
}

/** Lists each cause of a judge error once. `renderIntake` has already said why other submissions need review. */
function renderReasons(screen: Screen, submissions: readonly SubmissionScore[]): string[] {
  const idsByReason = new Map<string, string[]>();
  for (const { id, status, reason } of submissions)
    if (reason && status === 'judge-error') once(idsByReason, sayReason(reason, id), () => []).push(id);
  return [...idsByReason].flatMap(([reason, ids]) => [
    screen.paint.yellow(crop(escapeLine(ids.join(', ')), screen.width)),
    ...prose(reason, screen.width - 2).map((line) => `  ${line}`),
  ]);
}
