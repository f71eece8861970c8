/**
 * Splits the failures of a class into patterns, one for each mistake.
 *
 * A cell is one section of one test. A pattern holds what one mistake does in each cell that it spoils. The profiles are
 * taken from the most common to the rarest. Each is explained with the patterns found so far, and what is left of it
 * becomes a new pattern. Once all are known, a pattern that two others explain is dropped, and each profile is
 * explained again.
 */

import { MAX_SECTIONS } from '../core/judge/answer-digests.js';
import { once } from '../core/once.js';
import { type Cell, type Failures, fitPatterns } from './fit-patterns.js';
import { type Symptom, UNKNOWN } from './symptoms.js';

/** The programs that have the same symptoms on every test. */
export interface Profile {
  readonly symptoms: readonly (Symptom | undefined)[];
  readonly programs: number;
}

export interface Pattern<P> {
  /** The profile that the pattern was taken from, and the positions of the tests on which it shows there. */
  readonly source: P;
  readonly tests: readonly number[];
  /** Those of the tests on which the source shows nothing else. */
  readonly clearTests: readonly number[];
  readonly members: readonly P[];
}

type FailuresOf<P> = Failures & { readonly source: P };

/** These two limits keep the work for one profile independent of the size of the class. */
const MAX_PATTERNS_PER_KEY = 24;
const MAX_CANDIDATES = 6;

export function findPatterns<P extends Profile>(profiles: readonly P[]): Pattern<P>[] {
  const all = failuresOf(profiles).sort((a, b) => b.programs - a.programs || a.cells.size - b.cells.size);
  const patterns = new Map<P, FailuresOf<P>>();
  const byCell = new Map<number, Map<string, readonly P[]>>();
  const explain = (failures: Failures, maxCells = Infinity): FailuresOf<P>[] => {
    const hits = new Map<P, number>();
    for (const [at, { key }] of failures.cells)
      for (const source of byCell.get(at)?.get(key) ?? []) hits.set(source, (hits.get(source) ?? 0) + 1);
    const rank = ({ source, cells }: FailuresOf<P>): number => (hits.get(source) ?? 0) ** 2 / cells.size;
    const candidates = [...hits.keys()]
      .flatMap((source) => patterns.get(source) ?? [])
      .filter(({ cells }) => cells.size <= maxCells);
    return fitPatterns(failures, candidates.sort((a, b) => rank(b) - rank(a)).slice(0, MAX_CANDIDATES));
  };

  for (const failures of all) {
    const [first, second] = explain(failures);
    const rest = [...failures.cells].filter(([at, { key }]) => key !== UNKNOWN && first?.cells.get(at)?.key !== key);
    if (second || rest.length === 0) continue;
    patterns.set(failures.source, rest.length < failures.cells.size ? { ...failures, cells: new Map(rest) } : failures);
    const alone = [failures.source];
    for (const [at, { key }] of rest) {
      const byKey = once(byCell, at, () => new Map<string, readonly P[]>());
      const sources = byKey.get(key);
      if (!sources) byKey.set(key, alone);
      else if (sources.length < MAX_PATTERNS_PER_KEY) byKey.set(key, sources.concat(alone));
    }
  }
  for (const failures of all.toReversed()) {
    const own = patterns.get(failures.source);
    patterns.delete(failures.source);
    if (own && explain(failures, failures.cells.size - 1).length < 2) patterns.set(failures.source, own);
  }

  const members = new Map([...patterns.keys()].map((source) => [source, new Set([source])]));
  for (const failures of all) for (const { source } of explain(failures)) members.get(source)?.add(failures.source);
  return all.flatMap(({ source, cells }) => {
    const pattern = patterns.get(source);
    if (!pattern) return [];
    const tests = testsOf([...pattern.cells.keys()]);
    const mixed = new Set(testsOf([...cells.keys()].filter((at) => !pattern.cells.has(at))));
    const clearTests = tests.filter((test) => !mixed.has(test));
    return { source, tests, clearTests, members: [...(members.get(source) ?? [])] };
  });
}

function testsOf(cells: readonly number[]): number[] {
  return [...new Set(cells.map((at) => Math.floor(at / MAX_SECTIONS)))];
}

function failuresOf<P extends Profile>(profiles: readonly P[]): FailuresOf<P>[] {
  const sections: number[] = [];
  const firstTests = new Map<string, number>();
  const onSeveralTests = new Set<string>();
  for (const { symptoms } of profiles) {
    for (const [test, { keys = [] } = {}] of symptoms.entries()) {
      sections[test] = Math.max(sections[test] ?? 1, keys.length);
      const [key = ''] = keys;
      if (keys.length === 1 && once(firstTests, key, () => test) !== test) onSeveralTests.add(key);
    }
  }
  const kindOf = (key: string, { crash }: Symptom): Cell['kind'] => {
    if (crash || key === UNKNOWN) return 'crash';
    // A whole answer that is given to several tests is probably one of the few that are possible.
    return onSeveralTests.has(key) ? 'choice' : 'answer';
  };
  return profiles.map((source) => {
    const repeats = new Map<string, number>();
    for (const key of source.symptoms.flatMap((symptom) => symptom?.keys ?? []))
      repeats.set(key, (repeats.get(key) ?? 0) + 1);
    const cells = new Map<number, Cell>();
    // A program may fail a thousand tests in the same way, so equal cells share an object.
    const byKey = new Map<string, Cell>();
    for (const [test, symptom] of source.symptoms.entries()) {
      for (let section = 0; symptom && section < (sections[test] ?? 1); section++) {
        const key = symptom.keys[symptom.keys.length > 1 ? section : 0];
        if (!key) continue;
        const weight = symptom.crash ? 1 : 1 / Math.sqrt(repeats.get(key) ?? 1);
        cells.set(
          test * MAX_SECTIONS + section,
          once(byKey, key, () => ({ key, kind: kindOf(key, symptom), weight })),
        );
      }
    }
    return { source, cells, programs: source.programs };
  });
}
