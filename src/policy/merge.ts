/** Several policy files make one policy. No file has priority: two different values for one setting are an error. */
import type { Place } from '../core/format/stated.js';

export interface Placed<Value> {
  readonly value: Value;
  readonly place: Place;
}

/** The value that all the statements of a setting agree on. */
export function agreed<Value>(setting: string, statements: readonly Placed<Value | undefined>[]): Value | undefined {
  const [first, ...others] = statements.filter(({ value }) => value !== undefined);
  const different = others.find(({ value }) => JSON.stringify(value) !== JSON.stringify(first?.value));
  if (first && different) reportConflict(`${setting} has two different values`, first.place, different.place);
  return first?.value;
}

/** Reports at both places, so that the error shows both lines. */
export function reportConflict(message: string, one: Place, other: Place, advice = 'keep only one of them'): void {
  one.reportKey(`${message}: here, and in ${other.file}`, advice);
  other.reportKey(`${message}: here, and in ${one.file}`, advice);
}
