/** Names the causes that a single outcome shows, with no need to compare tests. */

import { nameMistake } from '../core/describe.js';
import { diagnoseForm } from '../core/judge/diagnose-form.js';
import type { Difference, TextPosition } from '../core/model/evidence.js';
import type { Aspect, Finding } from '../core/model/finding.js';
import type { Outcome } from '../core/model/outcome.js';

export interface Cause {
  /** Equal for the programs that belong in one group. */
  readonly key: string;
  readonly title: string;
  /** The answer is wrong too, so the outcome does not show whether this formatting alone would fail the test. */
  readonly isGuess?: boolean;
}

const ASPECT_NAMES: Readonly<Record<Aspect, string>> = {
  spaces: 'spaces',
  'line-breaks': 'line breaks',
  case: 'upper and lower case',
  accents: 'accents',
  separators: 'separators',
  invisible: 'invisible characters',
  'terminal-codes': 'terminal codes',
};

/** A cause that fully explains a failure, such as a missing module. */
export function namedCause(outcome: Outcome, all?: readonly Outcome[]): Cause | undefined {
  const title = nameMistake(outcome, all) ?? outcome.findings.map(titleOf).find(Boolean);
  return title ? titled(title) : undefined;
}

function titleOf(finding: Finding): string | undefined {
  switch (finding.kind) {
    case 'missing-module':
      return `Needs the missing module ${finding.name}`;
    case 'windows-only':
      return finding.harmless ? undefined : `Uses ${finding.name}, which needs Windows`;
    case 'never-called':
      return 'Never calls its main function';
    case 'redirected':
      return `Uses a file in place of ${finding.stream}`;
    case 'second-reader':
      return 'Reads the input with two Scanners';
    case 'scanf-waits':
      return 'Has a scanf that waits for more input';
    case 'exit-status':
      return finding.voidMain ? 'Declares main as void' : undefined;
    default:
      return undefined;
  }
}

/** A slip in formatting. The answer itself may be right or wrong. */
export function formattingCause({ findings, evidence: { difference } }: Outcome): Cause | undefined {
  for (const finding of findings) {
    if (finding.kind === 'prompt') return titled('Prints a prompt that is not expected');
    if (finding.kind === 'other-prompt') return titled('Words a prompt in another way');
    if (finding.kind === 'number-format') return titled('Writes numbers in another way');
    if (finding.kind === 'only-form') return formCause(finding.aspects, difference);
  }
  const finding = difference && formOfLine(difference);
  return finding?.kind === 'only-form' ? { ...formCause(finding.aspects, difference), isGuess: true } : undefined;
}

function formCause(aspects: readonly Aspect[], difference: Difference | undefined): Cause {
  // `[1, 2]` and `1 2` are different slips.
  const line = difference && aspects.includes('separators') ? lineAt(difference.actual) : '';
  const title = `Wrong formatting: ${aspects.map((aspect) => ASPECT_NAMES[aspect]).join(', ')}`;
  return { key: title + [...new Set(line.match(/[,;:|/([{'"]/g))].sort().join(''), title };
}

function titled(title: string): Cause {
  return { key: title, title };
}

/** Compares the formatting of the first lines that differ, as if all their numbers were right. */
function formOfLine({ expected, actual }: Difference): Finding | undefined {
  if ([expected, actual].some(({ cutBefore, cutAfter }) => cutBefore || cutAfter)) return undefined;
  const [want, got] = [expected, actual].map((position) =>
    lineAt(position)
      .replace(/\d/g, '0')
      .replace(/(?<![.0])-?0+/g, '0'),
  );
  return want && got && want !== got ? diagnoseForm(want, got) : undefined;
}

function lineAt({ before, after }: TextPosition): string {
  return before + after;
}
