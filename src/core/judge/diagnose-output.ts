import type { TextComparison } from '../model/comparison.js';
import type { Finding } from '../model/finding.js';
import type { Program } from '../model/program.js';
import { linesOf } from './compare.js';
import { diagnoseForm } from './diagnose-form.js';
import { diagnosePrompt } from './diagnose-prompt.js';
import { shorten } from './difference.js';
import { type Grid, isTransposed } from './grid.js';

/** Longer outputs get a verdict and their first difference, but no diagnosis. */
export const DIAGNOSIS_CHARACTERS = 1_000_000;

/** The explanation of a wrong output, if there is one. Except for a prompt, it must explain the whole difference. */
export function diagnoseOutput(
  expected: string,
  actual: string,
  comparison: TextComparison,
  program: Program,
  grids: readonly [Grid, Grid] | undefined,
  file?: string,
): Finding | undefined {
  if (actual.trim() === '' && expected.trim() !== '') return { kind: 'no-output', ...(file && { file }) };
  if (Math.max(expected.length, actual.length) > DIAGNOSIS_CHARACTERS) return undefined;
  return (
    (file ? undefined : diagnosePrompt(expected, actual, comparison, program)) ??
    (grids && isTransposed(...grids) ? { kind: 'transposed' } : undefined) ??
    diagnoseForm(expected, actual) ??
    wholeLines(linesOf(expected), linesOf(actual))
  );
}

function wholeLines(expected: readonly string[], actual: readonly string[]): Finding | undefined {
  const count = Math.abs(actual.length - expected.length);
  if (count === 0)
    return expected.toSorted().join('\n') === actual.toSorted().join('\n') ? { kind: 'line-order' } : undefined;
  if (actual.length < expected.length)
    return firstExtra(actual, expected) === -1 ? undefined : { kind: 'missing-lines', count };
  const extra = firstExtra(expected, actual);
  if (extra === -1) return undefined;
  if (extra === expected.length) return { kind: 'extra-lines', count };
  return { kind: 'stray-lines', count, line: extra + 1, text: shorten(actual[extra] ?? '') };
}

/** The first line of `longer` that `shorter` lacks; -1 unless all of `shorter` is in `longer`, in order. */
function firstExtra(shorter: readonly string[], longer: readonly string[]): number {
  let matched = 0;
  let first = -1;
  for (const [index, line] of longer.entries()) {
    if (line === shorter[matched]) matched++;
    else if (first === -1) first = index;
  }
  return matched === shorter.length ? first : -1;
}
