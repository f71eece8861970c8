import { describeTest } from '../../core/describe.js';
import { count } from '../../core/messages/catalogue.js';
import type { TestReport } from '../../core/model/results.js';
import type { HuntResult, ShrinkResult } from '../../probe/hunt-result.js';
import type { Counterexample } from '../../store/grading.js';
import { renderTest } from './failure.js';
import { escapeLine, paragraphs, prose, type Screen } from './screen.js';

export interface HuntView {
  readonly result: HuntResult;
  readonly test?: TestReport;
  readonly shrunk?: ShrinkResult;
  /** The paths of the files that were written. */
  readonly saved: readonly string[];
  /** The keys that the suite's entry for the saved files must copy from the generated tests. */
  readonly keysToCopy?: readonly string[];
}

const CAVEATS: Readonly<Record<ShrinkResult, string>> = {
  fully: '',
  'out-of-time': 'The budget ran out while shrinking, so a smaller input may fail too. Raise --budget.',
  'no-validator':
    "The suite has no validator, so only the generator's own outputs are known to be legal. With one, this input could be cut further.",
};

const MAX_SHOWN = 3;

export function renderHunt(screen: Screen, view: HuntView): string[] {
  const { result, test, shrunk = 'fully', saved, keysToCopy = [] } = view;
  const tried = `${count(result.tries, (test && describeTest(test.result, 'en').input?.label) ?? 'input')} tried, with seed ${result.seed}`;
  if (!test) return [`${screen.paint.green('✓')} Nothing found: ${tried}.`];
  const notes = [
    `Found: ${tried}.`,
    CAVEATS[shrunk],
    saved.length > 0
      ? `Saved as ${saved.join(' and ')}. It is a test once a "files:" entry of the suite matches it.`
      : '',
    saved.length > 0 && keysToCopy.length > 0
      ? `Give that entry the ${keysToCopy.join(', ')} of the suite's generated tests, or the saved answer will be wrong.`
      : '',
  ];
  return paragraphs(
    renderTest(screen, test, { lines: 40 }),
    notes.filter(Boolean).flatMap((note) => prose(note, screen.width)),
  );
}

export function renderClassHunt(screen: Screen, counterexamples: readonly Counterexample[]): string[] {
  const flagged = counterexamples.filter(({ despiteFullMarks }) => despiteFullMarks);
  const ids = flagged.map(({ id }) => id).join(', ');
  const summary = [
    `The hunt found a failing input for ${count(counterexamples.length, 'submission')}.`,
    flagged.length > 0 ? `Wrong despite full marks, with no change of grade: ${ids}` : 'None of them has full marks.',
  ].slice(0, counterexamples.length > 0 ? 2 : 1);
  const shown = flagged
    .slice(0, MAX_SHOWN)
    .map(({ id, test }) => [screen.paint.bold(escapeLine(id)), ...renderTest(screen, test, { lines: 12 })]);
  return paragraphs(
    summary.flatMap((line) => prose(line, screen.width)),
    ...shown,
  );
}
