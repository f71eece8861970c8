/** Finds the passages that two works share. Longer passages are taken first, and each token is in at most one. */
import { once } from '../../core/once.js';
import { GRAM_TOKENS } from './grams.js';
import type { Match } from './model.js';
import type { Profile } from './profile.js';

/** Equal grams in a row. `a` and `b` are the positions of the first one. */
interface Run {
  readonly a: number;
  readonly b: number;
  readonly grams: number;
}

/** These bound the work on a program that repeats one line thousands of times. */
const MAX_PLACES = 20;
const MAX_RUN = 2000;
const MAX_MATCHES = 100;
/** Shorter passages are in most programs by chance. */
const MIN_TOKENS = GRAM_TOKENS + 4;

/** `counts` says whether a gram is evidence. Starter code and common code are not. */
export function findMatches(a: Profile, b: Profile, counts: (gram: number) => boolean): Match[] {
  const [takenInA, takenInB] = [new Uint8Array(a.grams.length), new Uint8Array(b.grams.length)];
  const matches: Match[] = [];
  for (const run of runsOf(a.grams, b.grams).sort((one, other) => other.grams - one.grams)) {
    if (matches.length === MAX_MATCHES) break;
    const offsets: number[] = [];
    let evidenceEnd = 0;
    for (let offset = 0; offset < run.grams + GRAM_TOKENS - 1; offset++) {
      if (offset < run.grams && counts(a.grams[run.a + offset] ?? 0)) evidenceEnd = offset + GRAM_TOKENS;
      if (offset < evidenceEnd && !takenInA[run.a + offset] && !takenInB[run.b + offset]) offsets.push(offset);
    }
    if (offsets.length < MIN_TOKENS) continue;
    const take = ({ lines }: Profile, taken: Uint8Array, start: number): number[] => {
      for (const offset of offsets) taken[start + offset] = 1;
      return [...new Set(offsets.map((offset) => lines[start + offset] ?? 0))].sort((one, other) => one - other);
    };
    matches.push({ a: take(a, takenInA, run.a), b: take(b, takenInB, run.b) });
  }
  return matches;
}

function runsOf(a: Uint32Array, b: Uint32Array): Run[] {
  const places = new Map<number, number[]>();
  b.forEach((gram, at) => {
    const own = once(places, gram, () => []);
    if (gram !== 0 && own.length < MAX_PLACES) own.push(at);
  });
  const runs: Run[] = [];
  /** For each distance between a place in `a` and one in `b`, where in `a` the last run ended. */
  const ends = new Map<number, number>();
  a.forEach((gram, start) => {
    for (const place of places.get(gram) ?? []) {
      if (start < (ends.get(place - start) ?? 0)) continue;
      let grams = 1;
      while (a[start + grams] && a[start + grams] === b[place + grams] && grams < MAX_RUN) grams++;
      ends.set(place - start, start + grams);
      runs.push({ a: start, b: place, grams });
    }
  });
  return runs;
}
