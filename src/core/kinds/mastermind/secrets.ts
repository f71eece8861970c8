import { digest } from '../../../node/files/fingerprint.js';
import type { Mastermind } from '../../model/suite.js';
import { compareText } from '../../text/natural-order.js';
import { allCodes } from './rules.js';

/** `count` different secrets. Codes are shuffled by a hash, so a seed gives the same ones everywhere and for ever. */
export function drawSecrets(game: Mastermind, count: number, seed: number): string[] {
  return allCodes(game)
    .map((code) => ({ code, rank: digest(Buffer.from(`${seed}:${code}`)) }))
    .sort((a, b) => compareText(a.rank, b.rank))
    .slice(0, count)
    .map(({ code }) => code);
}
