import { MB } from '../core/model/limits.js';
import type { Test } from '../core/model/test.js';
import type { Unit } from '../core/model/units.js';

/** Each job builds the program anew, so a job is large enough to dwarf a build, and small enough to lose without regret. */
const MAX_TESTS = 100;
/** A worker holds the files of all its jobs in memory. */
const MAX_BYTES = 64 * MB;

/** Cuts units, in order, into the slices of one job each. The cuts depend on nothing else, so a restart makes the same. */
export function slicesOf(units: readonly Unit<Test>[]): Unit<Test>[][] {
  const total = units.reduce((sum, unit) => sum + unit.length, 0);
  const evenShare = Math.ceil(total / Math.ceil(total / MAX_TESTS));
  const slices: { units: Unit<Test>[]; tests: number; bytes: number }[] = [];
  for (const unit of units) {
    const bytes = unit.flatMap(contentsOf).reduce((sum, content) => sum + content.length, 0);
    const last = slices.at(-1);
    if (last && last.tests + unit.length <= evenShare && last.bytes + bytes <= MAX_BYTES) {
      last.units.push(unit);
      last.tests += unit.length;
      last.bytes += bytes;
    } else slices.push({ units: [unit], tests: unit.length, bytes });
  }
  return slices.map((slice) => slice.units);
}

function contentsOf({ input, expected, data, outputFiles }: Test): Uint8Array[] {
  return [input, expected, ...[...data, ...outputFiles].map((file) => file.content)];
}
