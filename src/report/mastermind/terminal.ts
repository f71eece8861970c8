import { sayFinding } from '../../core/describe.js';
import { playMessages } from '../../core/kinds/mastermind/play-messages.js';
import { evidenceMessages } from '../../core/messages/evidence.js';
import { formatNumber } from '../../core/messages/numbers.js';
import { verdictNames } from '../../core/messages/verdicts.js';
import type { Grade, TestReport } from '../../core/model/results.js';
import { visible, visibleLines } from '../../core/text/visible.js';
import { renderTest } from '../terminal/failure.js';
import { CUT, crop, escapeLine, field, fieldWidth, paragraphs, prose, type Screen } from '../terminal/screen.js';

const HARDEST = 8;
const BAR_WIDTH = 50;

/**
 * Shows one game, and then the verdict. The game's lines are those that the course's evaluator prints. Scripts read
 * them, so they are never translated.
 */
export function renderGame(screen: Screen, { outcome }: TestReport, secret: string, again: string): string[] {
  const { locale, paint } = screen;
  const { labels } = playMessages[locale];
  const { game, verdict } = outcome;
  const lines = (outcome.evidence.transcript?.lines ?? []).filter(
    ({ text }) => text.trim() !== '' || game?.violation === 'malformed-guess',
  );
  const transcript = lines.map(
    ({ from, text, cut }) => `${from === 'program' ? 'chute' : 'resp.'}: ${escapeLine(text.trim())}${cut ? CUT : ''}`,
  );
  const style = verdict === 'accepted' ? paint.green : paint.red;
  const findings = outcome.findings.flatMap((finding) =>
    finding.kind === 'build-failed' ? visibleLines(finding.log) : prose(sayFinding(finding, locale), screen.width),
  );
  return paragraphs(
    [
      ` word: ${game?.secret ?? secret}`,
      ...transcript,
      ...(game?.violation === 'malformed-guess' ? ['formato errado'] : []),
    ],
    [
      `${labels.verdict}: ${style(verdictNames[locale][verdict])}${game?.violation ? ` (${game.violation})` : ''}`,
      `${labels.guesses}: ${game?.guesses ?? 0}`,
      ...findings,
      paint.dim(`${evidenceMessages[locale].labels.again}: ${visible(again)}`),
    ],
  );
}

/** Shows the games on all secrets: statistics, a histogram, the hardest secrets and the first game that was lost. */
export function renderAllGames(screen: Screen, { result, tests }: Grade, again: (secret: string) => string): string[] {
  const { locale } = screen;
  const m = playMessages[locale];
  const { games } = result;
  const lost = tests.filter((test) => test.result.verdict !== 'accepted');
  const secretsOf = (some: readonly TestReport[]): string[] => some.flatMap((test) => test.result.game?.secret ?? []);
  const firstLoss = lost
    .slice(0, 1)
    .flatMap((test) => renderTest(screen, test, { again: secretsOf([test]).map(again)[0] }));
  if (!games) return firstLoss;
  const hardest = tests
    .flatMap(({ result: { verdict, game } }) => (verdict === 'accepted' && game ? [game] : []))
    .sort((a, b) => b.guesses - a.guesses)
    .slice(0, HARDEST);
  const best = games.bestMean === undefined ? '' : ` ${m.best(formatNumber(games.bestMean, locale))}`;
  const hardestSecrets = hardest.map((game) => `${game.secret}:${game.guesses}`).join(' ');
  const figures = field(screen, m.labels.wins, [m.of(games.wins, games.played)]);
  if (games.mean !== null) {
    figures.push(
      ...field(screen, m.labels.total, [`${games.total}${lost.length > 0 ? ` ${m.overWins}` : ''}`]),
      ...field(screen, m.labels.mean, [formatNumber(games.mean, locale) + best]),
      ...field(screen, m.labels.worst, [String(games.worst)]),
      ...field(screen, m.labels.hardest, prose(hardestSecrets, fieldWidth(screen))),
    );
  }
  const lostSecrets = secretsOf(lost).slice(0, 40).join(' ');
  if (lostSecrets) figures.push(...field(screen, m.labels.lost, [crop(lostSecrets, fieldWidth(screen))]));
  return paragraphs(figures, renderHistogram(screen, games.histogram, games.worst ?? 0), firstLoss);
}

function renderHistogram(screen: Screen, histogram: Readonly<Record<string, number>>, worst: number): string[] {
  const tallest = Math.max(...Object.values(histogram));
  const bars = Array.from({ length: worst }, (_, at) => {
    const games = histogram[at + 1] ?? 0;
    return `  ${String(at + 1).padStart(7)}  ${String(games).padStart(5)} ${screen.paint.cyan('█'.repeat(Math.ceil((games / tallest) * BAR_WIDTH)))}`.trimEnd();
  });
  return worst > 0 ? [screen.paint.dim(`  ${playMessages[screen.locale].histogram}`), ...bars] : [];
}
