import type { SuiteDraft } from '../core/model/suite.js';
import type { Generated, TestDraft } from '../core/model/test.js';
import { fingerprint } from '../node/files/fingerprint.js';

/** The generator is known to work for sizes from `least` to `most`. A hunt asks for no size above `ceiling`. */
export interface Sizes {
  readonly least: number;
  readonly most: number;
  readonly ceiling: number;
}

const DEFAULT_SIZE = 10;
const SMALL = 100;
const GROWTH = 1.15;
/** Large inputs are slow and rarely find more bugs, so only one draw in this many may be larger than `SMALL`. */
const LARGE_EVERY = 8;

/**
 * A draw is the seed and the size for one run of the generator. In a hunt, the first size is 0, and later sizes come
 * from a range that grows with `index`.
 */
export function drawAt(huntSeed: number, index: number, { ceiling }: Sizes): Generated {
  const top = Math.min(index % LARGE_EVERY === 0 ? ceiling : Math.min(ceiling, SMALL), 1 + GROWTH ** index);
  const spread = seedFrom(huntSeed, index, 'size') / 2 ** 31;
  return { seed: seedFrom(huntSeed, index), size: index === 0 ? 0 : Math.round(top ** Math.sqrt(spread)) };
}

/** Smaller draws to try after the program has failed on one. The smallest sizes come first. */
export function* smallerDraws({ seed, size }: Generated, seedsEach: number): Generator<Generated> {
  for (let smaller = 1; ; smaller = Math.min(size, Math.ceil(smaller * 1.4))) {
    for (let n = 0; n < seedsEach; n++) yield { seed: n === 0 ? seed : seedFrom(seed, smaller, n), size: smaller };
    if (smaller >= size) return;
  }
}

export function sizesOf({ tests }: SuiteDraft): Sizes {
  const sizes = [...new Set(tests.flatMap((test) => drawOf(test)?.size ?? []))];
  if (sizes.length === 0) return { least: DEFAULT_SIZE, most: DEFAULT_SIZE, ceiling: SMALL };
  return { least: Math.min(...sizes), most: Math.max(...sizes), ceiling: Math.max(...sizes) };
}

/** The generator's arguments for a test, if it is a generated one. */
export function drawOf({ input }: TestDraft): Generated | undefined {
  return input instanceof Uint8Array ? undefined : input;
}

/** The seed is below 2^31, so that a generator in any language can read it. */
function seedFrom(...parts: readonly (number | string)[]): number {
  return Number.parseInt(fingerprint(parts).slice(0, 8), 16) >>> 1;
}
