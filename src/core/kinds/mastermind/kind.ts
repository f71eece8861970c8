import { runDialogue } from '../../dialogue/run-dialogue.js';
import { sayByKind, translate } from '../../messages/catalogue.js';
import { formatNumber } from '../../messages/numbers.js';
import type { Finding } from '../../model/finding.js';
import type { Outcome } from '../../model/outcome.js';
import { once } from '../../once.js';
import { toText } from '../../text/bytes.js';
import type { TestKind } from '../kind.js';
import { gameFindingMessages, VIOLATION_TITLES } from './finding-messages.js';
import { gameFormat } from './format.js';
import { gameMessages } from './messages.js';
import {
  type GameFinding,
  GameFindingSchema,
  GameResultSchema,
  GameSummarySchema,
  type GameTask,
  GameTaskSchema,
  type ViolationFinding,
} from './model.js';
import { Referee } from './referee.js';
import { drawSecrets } from './rules.js';
import { summarizeGames } from './summary.js';

const classicPlayers = new WeakMap<readonly Outcome[], boolean>();

export const mastermind: TestKind<GameTask> = {
  name: 'game',
  taskSchema: GameTaskSchema,
  findingSchema: GameFindingSchema,
  testFields: { game: GameResultSchema.optional() },
  submissionFields: { games: GameSummarySchema.optional() },
  format: gameFormat,
  async run(context, { task, input, limits }) {
    const referee = new Referee(task.game, toText(input));
    const outcome = await runDialogue(context, limits, (channel) => referee.start(channel));
    const violation = violationIn(outcome)?.violation;
    return { ...outcome, game: { ...referee.result(), ...(violation && { violation }) } };
  },
  canWalk: true,
  identify: ({ task, input }) => ({ ...task, secret: toText(input) }),
  builtInInputs: {
    keys: { one: 'secret', many: 'secrets' },
    noInputFile: translate(gameMessages, (m) => m.noInputFile),
    draw: ({ game }, count, seed) => drawSecrets(game, count, seed),
  },
  summarize: summarizeGames,
  sayFinding: (finding, locale) =>
    isGameFinding(finding) ? sayByKind(gameFindingMessages[locale], finding) : undefined,
  describeTest({ game, findings = [] }, locale) {
    const m = gameMessages[locale];
    return (
      game && {
        input: game.secret ? { label: m.secret, text: game.secret } : undefined,
        figure: { title: m.guessesTitle, value: game.guesses, text: m.guesses(game.guesses) },
        faultyLine: violationIn({ findings })?.line?.number,
        pairsReplies: true,
      }
    );
  },
  describeSubmission({ games, efficiency }, locale) {
    if (!games) return undefined;
    const [mean, best] = [games.mean, games.bestMean].map((value) => (value ? formatNumber(value, locale) : undefined));
    const m = gameMessages[locale];
    return {
      summary: mean && m.meanGuesses(mean, best),
      column: { title: m.guessesTitle, value: efficiency?.meanGuesses ?? games.mean ?? undefined },
    };
  },
  nameMistake(outcome, all) {
    // This one misunderstanding makes a program lose in several different ways.
    const playsClassic = once(classicPlayers, all, () =>
      all.some(({ findings }) => findings.some(({ kind }) => kind === 'classic-rule')),
    );
    if (outcome.game && playsClassic) return 'Plays by the classic reply rule';
    const found = violationIn(outcome);
    return found && VIOLATION_TITLES[found.violation];
  },
};

function violationIn({ findings }: Pick<Outcome, 'findings'>): ViolationFinding | undefined {
  return findings.find((finding) => finding.kind === 'violation');
}

function isGameFinding(finding: Finding): finding is GameFinding {
  return finding.kind in gameFindingMessages.en;
}
