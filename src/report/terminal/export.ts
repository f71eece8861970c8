import { visible } from '../../core/text/visible.js';
import type { Account } from '../../lms/gradebooks/account.js';
import { nameOf } from '../../lms/name-of.js';
import { paragraphs, prose, type Screen } from './screen.js';
import { titledList } from './titled-list.js';

export function renderExport(screen: Screen, headline: string, { notes, skipped, unmatchedRows }: Account): string[] {
  const { paint, width } = screen;
  const who = ({ id, name }: { id: string; name?: string }): string => visible(nameOf({ id, student: { name } }));
  return paragraphs(
    [headline, ...notes].flatMap((line) => prose(visible(line), width)),
    titledList(
      screen,
      paint.yellow('Nothing written for'),
      skipped.map((each) => `${who(each)}: ${each.reason}`),
    ),
    titledList(
      screen,
      paint.yellow('Rows that match nobody'),
      unmatchedRows.map((row) => `line ${row.line}: ${who(row)}`),
    ),
  );
}
