/**
 * Compares the works of a class. It knows nothing of folders or pages.
 *
 * Each work is parsed, its dead code is left out, and the rest becomes tokens and then grams. Grams of the starter code
 * are dropped, and the others are weighed by how rare they are. A pair's score is the weighted share of grams that both
 * works have.
 */
import type { SupportFiles } from '../../core/host.js';
import { gramNumberOf, indexGrams } from './gram-index.js';
import { MIN_GRAMS } from './grams.js';
import { findMatches } from './matches.js';
import type { CodeFile, Comparison, Work } from './model.js';
import { type Profile, profileOf } from './profile.js';
import { rankPairs } from './rank.js';
import { weighGrams } from './weights.js';

export interface CompareOptions {
  /** Code that every student was given. */
  readonly starter: readonly CodeFile[];
  /** How many pairs to keep. */
  readonly top: number;
}

/** The ids of the works must differ. */
export async function compareWorks(
  support: SupportFiles,
  works: readonly Work[],
  { starter, top }: CompareOptions,
): Promise<Comparison> {
  const given = await starterProfiles(support, starter);
  const profiles = await profilesOf(support, works, new Set(given.flatMap(({ defined }) => defined)));
  const index = indexGrams(
    profiles.map(({ grams }) => grams),
    new Set(given.flatMap(({ grams }) => [...grams])),
  );
  const weights = weighGrams(index);
  const isEvidence = (gram: number | undefined): boolean => gram !== undefined && weights[gram] !== 0;
  const longEnough = index.gramsOf.map((grams, at) =>
    grams.filter(isEvidence).length >= MIN_GRAMS ? works[at] : undefined,
  );
  const profileById = new Map(works.map(({ id }, at) => [id, profiles[at]]));
  const unparsed = (id: string): readonly string[] => profileById.get(id)?.unparsed ?? [];
  return {
    compared: longEnough.filter(Boolean).length,
    ...rankPairs(index, weights, longEnough, top),
    tooShort: works.flatMap(({ id }, at) => (longEnough[at] || unparsed(id).length > 0 ? [] : id)),
    unread: works.flatMap(({ id }) => unparsed(id).map((path) => ({ id, reason: `${path} could not be parsed` }))),
    matchesOf(pair) {
      const [a, b] = [profileById.get(pair.a), profileById.get(pair.b)];
      return a && b ? findMatches(a, b, (hash) => isEvidence(gramNumberOf(index, hash))) : [];
    },
  };
}

/** A work may have the starter's code with or without its dead parts, and those have different grams. */
async function starterProfiles(support: SupportFiles, starter: readonly CodeFile[]): Promise<Profile[]> {
  const whole = await profileOf(support, starter, 'all');
  return [whole, await profileOf(support, starter, new Set(whole.defined))];
}

/**
 * A function that the assignment asks for may be called only by the tests. Such a name is in the starter code, or most
 * of the class defines it.
 */
async function profilesOf(
  support: SupportFiles,
  works: readonly Work[],
  inStarter: ReadonlySet<string>,
): Promise<Profile[]> {
  const profiles: Profile[] = [];
  for (const { files } of works) profiles.push(await profileOf(support, files, inStarter));
  const definers = new Map<string, number>();
  for (const { defined } of profiles) for (const name of defined) definers.set(name, (definers.get(name) ?? 0) + 1);
  const isRequired = (name: string): boolean => (definers.get(name) ?? 0) > works.length / 2;
  const required = new Set([...inStarter, ...[...definers.keys()].filter(isRequired)]);
  for (const [at, { files }] of works.entries())
    if (profiles[at]?.unused.some(isRequired)) profiles[at] = await profileOf(support, files, required);
  return profiles;
}
