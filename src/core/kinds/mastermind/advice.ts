import type { Finding } from '../../model/finding.js';
import { fittingSecrets, type Turn } from './codemaker.js';
import type { Mastermind } from './model.js';
import { replyTo } from './rules.js';

export function repeatedGuess(turns: readonly Turn[]): Finding[] {
  const index = turns.findIndex(({ guess }, at) => turns.findIndex((turn) => turn.guess === guess) < at);
  const turn = turns[index];
  return turn ? [{ kind: 'repeated-guess', turn: index + 1, guess: turn.guess }] : [];
}

/**
 * Whether a lost game looks like that of a solver that reads replies by the classic rule. There are two signs. It gave
 * up exactly when no secret fitted the classic rule any more. Or all its guesses fitted the classic rule, and two of
 * them did not fit the real one.
 */
export function playedByClassicRule(game: Mastermind, turns: readonly Turn[], gaveUp: boolean): boolean {
  if (game.rule === 'classic' || fittingSecrets(game, turns).length === 0) return false;
  const classic: Mastermind = { ...game, rule: 'classic' };
  const cornered = turns.findIndex((_, at) => fittingSecrets(classic, turns.slice(0, at + 1)).length === 0);
  if (gaveUp && cornered !== -1 && cornered === turns.length - 1) return true;
  const fits = (at: number, rule: Mastermind['rule']): boolean =>
    turns.slice(0, at).every(({ guess, reply }) => replyTo(guess, turns[at]?.guess ?? '', rule) === reply);
  const free = [...turns.keys()].slice(0, cornered === -1 ? undefined : cornered + 1);
  return free.every((at) => fits(at, 'classic')) && free.filter((at) => !fits(at, 'course')).length >= 2;
}
