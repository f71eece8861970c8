import { count } from '../../core/messages/catalogue.js';
import { sayReason } from '../../core/messages/reasons.js';
import { visible } from '../../core/text/visible.js';
import type { Intake } from '../../lms/intake.js';
import { nameOf } from '../../lms/name-of.js';
import type { Submission } from '../../lms/submission.js';
import { paragraphs, prose, type Screen, titledList } from './screen.js';

const STATES = { ready: 'ready', repaired: 'repaired', 'needs-review': 'to review', missing: 'missing' } as const;
const MAX_UNMATCHED = 20;

/** Prints the totals, and then lists the students who are not simply ready, and the files that match no student. */
export function renderIntake(screen: Screen, { layouts, submissions, unmatched }: Intake): string[] {
  const { paint, width } = screen;
  const counts = Object.entries(STATES).flatMap(([state, name]) => {
    const n = submissions.filter((submission) => submission.state === state).length;
    return n > 0 ? [`${n} ${name}`] : [];
  });
  const repaired = submissions.flatMap((each) =>
    each.state === 'repaired' ? [`${who(each)}: ${visible(each.repairs.join('; '))}`] : [],
  );
  const toReview = submissions.flatMap((each) =>
    each.state === 'needs-review' ? [`${who(each)}: ${withoutId(sayReason(each.reason, each.id), each.id)}`] : [],
  );
  const missing = submissions.filter(({ state }) => state === 'missing').map(who);
  const more = unmatched.length - MAX_UNMATCHED;
  const teams = new Set(submissions.flatMap(({ team }) => team?.id ?? [])).size;
  const size = count(submissions.length, 'student') + (teams > 0 ? `, with work from ${count(teams, 'team')}` : '');
  return paragraphs(
    prose(`${size} (${visible(layouts.join('; '))}): ${counts.join(', ')}.`, width),
    titledList(screen, paint.bold('Repaired'), repaired),
    titledList(screen, paint.yellow('Needs review'), toReview),
    titledList(screen, paint.yellow('Missing'), missing),
    titledList(screen, paint.yellow('Files that match nobody'), [
      ...unmatched.slice(0, MAX_UNMATCHED).map(visible),
      ...(more > 0 ? [`and ${more} more`] : []),
    ]),
  );
}

function who(submission: Submission): string {
  return visible(nameOf(submission));
}

function withoutId(reason: string, id: string): string {
  return reason.startsWith(`${id}: `) ? reason.slice(id.length + 2) : reason;
}
