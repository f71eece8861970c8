import { rubricMessages } from '../core/kinds/rubric/messages.js';
import type { Locale } from '../core/messages/catalogue.js';
import { formatNumber } from '../core/messages/numbers.js';
import type { MarkerComment, SubmissionResult } from '../core/model/results.js';
import { compareText } from '../core/text/natural-order.js';
import { findCommentedLine, sourceLines } from '../marks/commented-lines.js';

export interface ShownComment extends Pick<MarkerComment, 'text' | 'place'> {
  /** Where its line is now. Absent when that line is gone, or its file is not shown. */
  readonly line?: number;
  /** Its deduction, in words. */
  readonly cost?: string;
}

/** The markers' comments in the order in which they are read: those on the whole work, and then by file and line. */
export function shownComments(
  { markerComments = [], parts }: SubmissionResult,
  files: readonly { readonly path: string; readonly text?: string }[],
  locale: Locale,
): ShownComment[] {
  const m = rubricMessages[locale];
  const linesOf = new Map(files.map(({ path, text }) => [path, text === undefined ? [] : sourceLines(text)]));
  return markerComments
    .map(({ text, place, deduction }) => {
      const title = parts.find(({ id }) => id === deduction?.criterion)?.rubric?.title;
      const cost = deduction && title && m.deduction(formatNumber(deduction.points, locale), title);
      return {
        text,
        place,
        line: place && findCommentedLine(linesOf.get(place.file) ?? [], place),
        cost: cost && deduction?.repeated ? `${cost}, ${m.repeatedDeduction}` : cost,
      };
    })
    .sort((a, b) => compareText(a.place?.file ?? '', b.place?.file ?? '') || (a.line ?? 0) - (b.line ?? 0));
}
