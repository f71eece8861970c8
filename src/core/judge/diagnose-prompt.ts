import type { TextComparison } from '../model/comparison.js';
import type { Finding } from '../model/finding.js';
import type { Program } from '../model/program.js';
import { readSources } from '../source/search.js';
import { findMismatch, linesOf } from './compare.js';
import { shorten } from './difference.js';

/** Finds a prompt: the text of an `input("...")` call in the output, or a "Something:" before the right output. */
export function diagnosePrompt(
  expected: string,
  actual: string,
  comparison: TextComparison,
  program: Program,
): Finding | undefined {
  const source = readSources(program)
    .flatMap(({ provided, text }) => (provided ? [] : text))
    .join('\n');
  const asked = Array.from(source.matchAll(/\binput\(\s*(["'])(.{1,200}?)\1\s*\)/g), (call) =>
    (call[2] ?? '').replaceAll('\\n', '\n'),
  );
  const printed = [...new Set(asked)]
    .filter((text) => /\S\s*\S|\S /.test(text) && actual.includes(text) && !expected.includes(text))
    .slice(0, 20);
  if (printed[0]) {
    const rest = printed.reduce((text, each) => text.replaceAll(each, ''), actual);
    const alone = !findMismatch(expected, rest, comparison);
    const other = alone ? undefined : otherPrompt(expected, actual, comparison, printed);
    return other ?? { kind: 'prompt', text: shorten(printed[0]), alone };
  }
  const [want, got] = [linesOf(expected).join('\n'), linesOf(actual).join('\n')];
  const lead = want && got.endsWith(want) ? got.slice(0, -want.length) : '';
  const asks = /[:?>=] *$/.test(lead.slice(-20)) || (lead.endsWith(' ') && source.includes(`("${lead}"`));
  return asks && /\p{L}/u.test(lead) ? { kind: 'prompt', text: shorten(lead), alone: true } : undefined;
}

/** The output is right when each prompt is replaced by the one that the expected output has in the same place. */
function otherPrompt(
  expected: string,
  actual: string,
  comparison: TextComparison,
  prompts: readonly string[],
): Finding | undefined {
  const anyPrompt = new RegExp(prompts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), 'g');
  let first: Finding | undefined;
  let shift = 0;
  const replaced = actual.replace(anyPrompt, (prompt: string, at: number) => {
    const shape = prompt.endsWith('\n') ? /^[^\n:?>]*[:?>] *\n?/ : /^[^\n:?>]*[:?>] */;
    const wanted = shape.exec(expected.slice(at + shift, at + shift + 200))?.[0];
    // Text with a number in it may be part of the answer.
    if (!wanted || /\d/.test(wanted)) return prompt;
    shift += wanted.length - prompt.length;
    first ??= { kind: 'other-prompt', expected: shorten(wanted), actual: shorten(prompt) };
    return wanted;
  });
  return findMismatch(expected, replaced, comparison) ? undefined : first;
}
