import { visible } from '../../core/text/visible.js';
import type { ExportSummary } from '../../lms/gradebooks/summary.js';
import { nameOf } from '../../lms/name-of.js';
import { paragraphs, prose, type Screen, titledList } from './screen.js';

export function renderExport(
  screen: Screen,
  headline: string,
  { notes, skipped, unmatchedRows }: ExportSummary,
): string[] {
  const { paint, width } = screen;
  const who = ({ id, name }: { id: string; name?: string }): string => visible(nameOf({ id, student: { name } }));
  const unwritten = skipped.map((each) => `${who(each)}: ${visible(each.reason)}`);
  const unmatched = unmatchedRows.map(
    (row) => `${row.path ? `${visible(row.path)}:` : 'line '}${row.line}: ${who(row)}`,
  );
  return paragraphs(
    [headline, ...notes].flatMap((line) => prose(visible(line), width)),
    titledList(screen, paint.yellow('Nothing written for'), unwritten),
    titledList(screen, paint.yellow('Rows that match nobody'), unmatched),
  );
}
