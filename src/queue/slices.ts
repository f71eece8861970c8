import { MB } from '../core/model/limits.js';
import type { Test, Unit } from '../core/model/test.js';
import { sum } from '../core/score/points.js';

/** Each job builds the program again. With this many tests the build is a small share, and a lost job costs little. */
const MAX_TESTS = 100;
/** A worker holds the files of all its jobs in memory. */
const MAX_BYTES = 64 * MB;

/** About how many jobs a submission with this many tests is split into. */
export function jobsFor(tests: number): number {
  return Math.max(1, Math.ceil(tests / MAX_TESTS));
}

/** Splits units, in order, into one slice for each job. It is deterministic, so a resumed batch gets the same jobs. */
export function slicesOf(units: readonly Unit<Test>[]): Unit<Test>[][] {
  const total = units.flat().length;
  const evenShare = Math.ceil(total / jobsFor(total));
  const slices: { units: Unit<Test>[]; tests: number; bytes: number }[] = [];
  for (const unit of units) {
    const bytes = sum(unit.map(bytesOf));
    const last = slices.at(-1);
    if (last && last.tests + unit.length <= evenShare && last.bytes + bytes <= MAX_BYTES) {
      last.units.push(unit);
      last.tests += unit.length;
      last.bytes += bytes;
    } else slices.push({ units: [unit], tests: unit.length, bytes });
  }
  return slices.map((slice) => slice.units);
}

function bytesOf({ input, expected, data, outputFiles }: Test): number {
  return input.length + expected.length + sum([...data, ...outputFiles].map((file) => file.content.length));
}
