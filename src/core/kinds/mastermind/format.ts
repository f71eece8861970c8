import { quote } from '../../../node/yaml/problems.js';
import { everySetting, type Layers } from '../../../suite/layers.js';
import type { SuiteSettings, TestEntry } from '../../../suite/schema.js';
import { field, items, type Stated } from '../../../suite/stated.js';
import type { Efficiency, Game } from '../../model/suite.js';
import { isFixedSecret } from '../../model/suite.js';
import { suggest } from '../../text/suggest.js';
import { allCodes, COURSE_GAME, isCode, MAX_CODES } from './rules.js';
import { drawSecrets } from './secrets.js';

/** There is no game when the suite names none, or when its shape is in doubt and has been reported. */
export function readGame(layers: Layers): { readonly game?: Game; readonly efficiency?: Efficiency } {
  const stated = everySetting(layers, 'game');
  const place = stated.at(-1)?.place;
  if (!place) return {};
  const isFaulty = (key: string): boolean => stated.some((each) => each.place.at(key).isFaulty());
  let merged: NonNullable<SuiteSettings['game']> = {};
  for (const { value } of stated) merged = { ...merged, ...value };
  const { efficiency, ...settings } = merged;
  if (!settings.name && !isFaulty('name')) place.reportKey('the game has no name', 'add "name: mastermind"');
  if (efficiency && efficiency.zero <= efficiency.full) {
    const zero = stated.findLast(({ value }) => value.efficiency)?.place.at('efficiency', 'zero');
    zero?.report('"zero" must be more than "full"', 'fewer guesses earn more: "full" is the lower mean');
  }
  const game = { ...COURSE_GAME, ...settings };
  if (efficiency && efficiency.zero > game.maxGuesses) {
    const zero = stated.findLast(({ value }) => value.efficiency)?.place.at('efficiency', 'zero');
    const message = `a lost game counts as ${game.maxGuesses} guesses, so a program that loses them all would earn points`;
    zero?.report(message, 'make "zero" at most "maxGuesses"');
  }
  const codes = game.digits ** game.length;
  if (codes > MAX_CODES) {
    place.reportKey(`this game has ${codes} codes, more than the limit of ${MAX_CODES}`, 'lower "length" or "digits"');
  }
  return codes > MAX_CODES || isFaulty('length') || isFaulty('digits')
    ? {}
    : { game, ...(efficiency && { efficiency }) };
}

export function readSecrets(entry: Stated<TestEntry>, game: Game): readonly string[] {
  const { value, place } = entry;
  const { secrets } = value;
  if (secrets === 'all') return allCodes(game);
  if (secrets && !Array.isArray(secrets)) {
    const codes = allCodes(game).length;
    if (secrets.random <= codes) return drawSecrets(game, secrets.random, secrets.seed ?? 1);
    place.at('secrets', 'random').report(`this game has only ${codes} secrets`, 'write "secrets: all"');
    return [];
  }
  const listed = items(secrets ? { ...entry, value: secrets, place: place.at('secrets') } : field(entry, 'secret'));
  for (const { value: secret, place } of listed) {
    if (!isFixedSecret(secret) || isCode(secret, game)) continue;
    const near = suggest(secret, ['adversary', 'impossible']);
    const rule = `a secret is ${game.length} digits from 1 to ${game.digits}, or adversary, or impossible`;
    const advice = secret === 'all' ? 'write "secrets: all"' : near ? `did you mean "${near}"?` : rule;
    place.report(`${quote(secret)} is not a legal secret`, advice);
  }
  return listed.map((secret) => secret.value);
}
