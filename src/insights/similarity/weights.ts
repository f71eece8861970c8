/**
 * Weighs each gram by how rare it is in the class. A gram that most of the class has weighs nothing.
 *
 * Copies must not make their own code look common. So works that are nearly the same are first put into one family,
 * and a gram is counted once for each family that has it.
 */
import { once } from '../../core/once.js';
import { type GramIndex, sharedWithLater, totalsOf } from './gram-index.js';
import { languageOfGram, MIN_GRAMS, mix } from './grams.js';
import { LANGUAGE_COUNT } from './languages.js';

/** Fewer families than this are never "most of the class". */
const MIN_COMMON = 5;
/** The share of their grams that two works of a family have in common. */
const FAMILY_SHARE = 0.6;
/** Code in this share of the class is probably starter code. With a lower share, it may be one copied program. */
const NEARLY_ALL = 0.9;
/** A work adds little to the common code when the rest is below this share of it. */
const LITTLE_SHARE = 0.25;

/** How many families have a gram, and how many have any code in its language. */
type Weigh = (holders: number, families: number) => number;

export function weighGrams(index: GramIndex): Float64Array {
  return weighBy(index, familiesOf(index), (holders, families) =>
    isCommon(holders, families, 0.5) ? 0 : Math.log((families + 1) / Math.max(1, holders - 1)) / Math.log(families + 1),
  );
}

function isCommon(holders: number, families: number, share: number): boolean {
  return holders >= MIN_COMMON && holders > share * families;
}

/** For each work, the number of the first work of its family. */
function familiesOf(index: GramIndex): number[] {
  const firstWith = new Map<number, number>();
  const twins = index.gramsOf.map((grams, work) => once(firstWith, grams.reduce(mix, 1), () => work));
  const without = (share: number): Float64Array =>
    weighBy(index, twins, (holders, families) => Number(!isCommon(holders, families, share)));
  const uncommon = without(0.5);
  const beyondStarter = totalsOf(index, without(NEARLY_ALL));
  const addsLittle = totalsOf(index, uncommon).map(
    (own, work) => own < Math.max(MIN_GRAMS, LITTLE_SHARE * (beyondStarter[work] ?? 0)),
  );
  const families: (number | undefined)[] = twins.map(() => undefined);
  const gather = (weights: Float64Array, takesPart: (work: number) => boolean): void => {
    const totals = totalsOf(index, weights);
    for (const [first, total] of totals.entries()) {
      if (families[first] !== undefined || !takesPart(first)) continue;
      sharedWithLater(index, weights, first).forEach((shared, other) => {
        const isAlike = shared > 0 && 2 * shared >= FAMILY_SHARE * (total + (totals[other] ?? 0));
        if (isAlike && takesPart(other)) families[other] ??= first;
      });
    }
  };
  gather(uncommon, (work) => !addsLittle[work]);
  // If most of the class copied one program, that program is the common code, and each copy adds little to it.
  gather(new Float64Array(uncommon.length).fill(1), (work) => addsLittle[work] === true);
  return families.map((first, work) => first ?? work);
}

function weighBy({ hashes, holders, starts }: GramIndex, familyOf: readonly number[], weigh: Weigh): Float64Array {
  const inLanguage = Array.from({ length: LANGUAGE_COUNT }, () => new Uint8Array(familyOf.length));
  const lastGram = new Int32Array(familyOf.length).fill(-1);
  const counts = hashes.map((hash, gram) => {
    const present = inLanguage[languageOfGram(hash)] ?? [];
    let count = 0;
    for (let at = starts[gram] ?? 0, end = starts[gram + 1] ?? 0; at < end; at++) {
      const family = familyOf[holders[at] ?? 0] ?? 0;
      if (lastGram[family] !== gram) count++;
      lastGram[family] = gram;
      present[family] = 1;
    }
    return count;
  });
  const families = inLanguage.map((present) => present.filter(Boolean).length);
  return new Float64Array(counts).map((count, gram) => weigh(count, families[languageOfGram(hashes[gram] ?? 0)] ?? 0));
}
