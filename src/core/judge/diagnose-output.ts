import type { TextComparison } from '../model/comparison.js';
import type { Finding } from '../model/finding.js';
import type { Program } from '../model/program.js';
import { NO_BYTES, toText } from '../text/bytes.js';
import { findMismatch, linesOf } from './compare.js';
import { diagnoseForm } from './diagnose-form.js';
import { detach } from './difference.js';
import { type Grid, isTransposed } from './grid.js';

/** Longer outputs get a verdict and their first difference, but no diagnosis. */
export const DIAGNOSIS_CHARACTERS = 1_000_000;

const QUOTED_CHARACTERS = 60;

/** The explanation of a wrong output, if there is one. Except for a prompt, it must explain the whole difference. */
export function diagnoseOutput(
  expected: string,
  actual: string,
  comparison: TextComparison,
  program: Program,
  grids: readonly [Grid, Grid] | undefined,
): Finding | undefined {
  if (actual.trim() === '' && expected.trim() !== '') return { kind: 'no-output' };
  if (Math.max(expected.length, actual.length) > DIAGNOSIS_CHARACTERS) return undefined;
  return (
    prompt(expected, actual, comparison, program) ??
    (grids && isTransposed(...grids) ? { kind: 'transposed' } : undefined) ??
    diagnoseForm(expected, actual) ??
    wholeLines(linesOf(expected), linesOf(actual))
  );
}

/** Finds a prompt: the text of an `input("...")` call in the output, or a "Something:" before the right output. */
function prompt(expected: string, actual: string, comparison: TextComparison, program: Program): Finding | undefined {
  const source = toText(program.files.find((file) => file.path === program.entry)?.content ?? NO_BYTES);
  const asked = Array.from(source.matchAll(/\binput\(\s*(["'])(.{1,200}?)\1\s*\)/g), (call) =>
    (call[2] ?? '').replaceAll('\\n', '\n'),
  );
  const printed = [...new Set(asked)]
    .filter((text) => /\S\s*\S|\S /.test(text) && actual.includes(text) && !expected.includes(text))
    .slice(0, 20);
  const rest = printed.reduce((text, each) => text.replaceAll(each, ''), actual);
  if (printed[0]) return { kind: 'prompt', text: quote(printed[0]), alone: !findMismatch(expected, rest, comparison) };
  const [want, got] = [linesOf(expected).join('\n'), linesOf(actual).join('\n')];
  const lead = want && got.endsWith(want) ? got.slice(0, -want.length) : '';
  const asks = /[:?>=] *$/.test(lead.slice(-20)) || (lead.endsWith(' ') && source.includes(`("${lead}"`));
  return asks && /\p{L}/u.test(lead) ? { kind: 'prompt', text: quote(lead), alone: true } : undefined;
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
  return { kind: 'stray-lines', count, line: extra + 1, text: quote(actual[extra] ?? '') };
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

function quote(text: string): string {
  const start = [...text.slice(0, 2 * QUOTED_CHARACTERS)].slice(0, QUOTED_CHARACTERS).join('');
  return detach(start.length < text.length ? `${start}…` : start);
}
