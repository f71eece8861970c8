import { count } from '../../messages/catalogue.js';
import { statusNames, verdictNames } from '../../messages/verdicts.js';
import type { Results, SubmissionResult } from '../../model/results.js';
import { VERDICTS } from '../../model/verdict.js';
import { crop, escapeLine, paragraphs, prose, type Screen, table, widthOf } from './screen.js';

/** A line a student, then the class in a few figures. */
export function renderClass(screen: Screen, results: Results): string[] {
  const { paint } = screen;
  const { submissions, counts } = results;
  const withGames = submissions.some((submission) => submission.games);
  const header = ['id', 'score', 'passed', ...(withGames ? ['guesses'] : [])];
  const rows = submissions.map(({ id, score, tests, games, efficiency }) => [
    crop(escapeLine(id), 30),
    score === null ? '-' : score.toFixed(2),
    tests.length > 0 ? `${tests.filter((test) => test.verdict === 'accepted').length}/${tests.length}` : '-',
    ...(withGames ? [(efficiency?.meanGuesses ?? games?.mean)?.toFixed(2) ?? '-'] : []),
  ]);
  const [head = '', ...lines] = table([header, ...rows], [1, 2, 3]);
  const room = Math.max(20, screen.width - widthOf(head) - 3);
  const noted = submissions.map((submission, at) => {
    const style = submission.status === 'graded' ? paint.dim : paint.yellow;
    return `${lines[at]}   ${style(crop(noteOn(submission), room))}`.trimEnd();
  });
  const scores = submissions.flatMap(({ score }) => score ?? []);
  const mean = scores.reduce((total, score) => total + score, 0) / scores.length;
  const statuses = Object.entries(statusNames.en).flatMap(([status, name]) => {
    const n = submissions.filter((submission) => submission.status === status).length;
    return n > 0 ? [`${n} ${name}`] : [];
  });
  const figures = [
    `${count(submissions.length, 'student')}: ${statuses.join(', ')}.${scores.length > 0 ? ` Mean score ${mean.toFixed(2)} of ${submissions[0]?.maxScore}.` : ''}`,
    `${count(counts.ran, 'test')} run, ${counts.reused} reused.`,
  ];
  return paragraphs(
    [paint.bold(escapeLine(results.suite.title ?? results.suite.name)), paint.dim(head), ...noted],
    renderReasons(screen, submissions),
    figures,
  );
}

function noteOn({ status, tests }: SubmissionResult): string {
  if (status !== 'graded') return statusNames.en[status];
  const failures = VERDICTS.filter((verdict) => verdict !== 'accepted').flatMap((verdict) => {
    const n = tests.filter((test) => test.verdict === verdict).length;
    return n === 0 ? [] : [verdict === 'compile-error' ? verdictNames.en[verdict] : `${n} ${verdictNames.en[verdict]}`];
  });
  return failures.join(', ');
}

/** Why some have no grade, each reason once. */
function renderReasons(screen: Screen, submissions: readonly SubmissionResult[]): string[] {
  const idsByReason = new Map<string, string[]>();
  for (const { id, reason } of submissions)
    if (reason) idsByReason.set(reason, [...(idsByReason.get(reason) ?? []), id]);
  return [...idsByReason].flatMap(([reason, ids]) => [
    screen.paint.yellow(crop(escapeLine(ids.join(', ')), screen.width)),
    ...prose(reason, screen.width - 2).map((line) => `  ${line}`),
  ]);
}
