import { compareText } from '../../text/natural-order.js';
import type { Mastermind } from './model.js';
import { allCodes, isFixedSecret, replyTo, winningReply } from './rules.js';

export interface Turn {
  readonly guess: string;
  readonly reply: string;
}

/** The secrets that would have given these replies. */
export function fittingSecrets(game: Mastermind, turns: readonly Turn[]): readonly string[] {
  return turns.reduce(
    (codes, { guess, reply }) => codes.filter((code) => replyTo(guess, code, game.rule) === reply),
    allCodes(game),
  );
}

/** The evaluator's reply to a guess, given a code, `adversary` or `impossible` as the secret. */
export function chooseReply(game: Mastermind, secret: string, turns: readonly Turn[], guess: string): string {
  if (isFixedSecret(secret)) return replyTo(guess, secret, game.rule);
  const honest = repliesBySize(game, guess, fittingSecrets(game, turns));
  if (secret === 'adversary') return honest[0] ?? winningReply(game);
  // From the second turn on, give the first reply that is possible by itself but contradicts the earlier ones.
  const sound = repliesBySize(game, guess, allCodes(game)).filter((reply) => reply !== winningReply(game));
  const lie = turns.length > 0 ? sound.find((reply) => !honest.includes(reply)) : undefined;
  return lie ?? honest.find((reply) => reply !== winningReply(game)) ?? '00';
}

/**
 * The replies that these secrets give, ordered by how many secrets each leaves, most first. In a tie, a win comes last.
 */
function repliesBySize(game: Mastermind, guess: string, secrets: readonly string[]): string[] {
  const sizes = new Map<string, number>();
  for (const secret of secrets) {
    const reply = replyTo(guess, secret, game.rule);
    sizes.set(reply, (sizes.get(reply) ?? 0) + 1);
  }
  return [...sizes].sort(([a, sizeA], [b, sizeB]) => sizeB - sizeA || compareText(a, b)).map(([reply]) => reply);
}
