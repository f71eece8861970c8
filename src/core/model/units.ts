import type { Group } from './suite.js';

/** The tests that are scheduled together: one test, or all the tests that run in order in one working folder. */
export type Unit<T> = readonly T[];

export function unitsOf<T extends { readonly group?: string }>(
  tests: readonly T[],
  groups: readonly Group[],
): Unit<T>[] {
  const shared = new Set(groups.filter((group) => group.folder === 'shared').map((group) => group.name));
  const units = new Map<unknown, T[]>();
  for (const test of tests) {
    const key = test.group !== undefined && shared.has(test.group) ? test.group : test;
    const unit = units.get(key) ?? [];
    unit.push(test);
    units.set(key, unit);
  }
  return [...units.values()];
}
