import { once } from '../../once.js';
import { toBytes } from '../../text/bytes.js';
import { compareText } from '../../text/natural-order.js';
import { sha256 } from '../../text/sha256.js';
import type { Mastermind } from './model.js';

export const COURSE_GAME: Mastermind = {
  name: 'mastermind',
  length: 4,
  digits: 6,
  rule: 'course',
  maxGuesses: 30,
  endings: 'optional',
};

/** The evaluator keeps every code that still fits, so a game may have no more than this. */
export const MAX_CODES = 100_000;

type Shape = Pick<Mastermind, 'length' | 'digits'>;

const codeLists = new Map<string, readonly string[]>();

/** Every code, lowest first. */
export function allCodes({ length, digits }: Shape): readonly string[] {
  const key = `${length} ${digits}`;
  const alphabet = [...'123456789'.slice(0, digits)];
  const extend = (prefix: string): string[] =>
    prefix.length === length ? [prefix] : alphabet.flatMap((digit) => extend(prefix + digit));
  return once(codeLists, key, () => extend(''));
}

export function isCode(text: string, { length, digits }: Shape): boolean {
  return text.length === length && [...text].every((digit) => digit >= '1' && digit <= String(digits));
}

export function winningReply({ length }: Shape): string {
  return `${length}0`;
}

/**
 * The counts of good and regular digits, as two characters. By the course's rule, a digit of the guess that is not
 * good is regular if the secret has it anywhere. By the classic rule each digit of the secret is matched only once.
 */
export function replyTo(guess: string, secret: string, rule: Mastermind['rule']): string {
  let good = 0;
  let regular = 0;
  let used = 0;
  for (let at = 0; at < guess.length; at++) {
    if (guess[at] === secret[at]) {
      good++;
      continue;
    }
    for (let other = 0; other < secret.length; other++) {
      if (secret[other] !== guess[at]) continue;
      if (rule === 'classic' && (secret[other] === guess[other] || used & (1 << other))) continue;
      used |= 1 << other;
      regular++;
      break;
    }
  }
  return `${good}${regular}`;
}

export function isFixedSecret(secret: string): boolean {
  return secret !== 'adversary' && secret !== 'impossible';
}

/** Up to `count` different secrets. Codes are ordered by a hash, so a seed gives the same ones in every version of aval. */
export function drawSecrets(game: Mastermind, count: number, seed: number): string[] {
  return allCodes(game)
    .map((code) => ({ code, rank: sha256(toBytes(`${seed}:${code}`)) }))
    .sort((a, b) => compareText(a.rank, b.rank))
    .slice(0, count)
    .map(({ code }) => code);
}
