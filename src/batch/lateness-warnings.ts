import { count } from '../core/messages/catalogue.js';
import type { Results, SubmissionScore } from '../core/model/results.js';
import { listed } from '../core/text/listed.js';
import type { WorksheetTime } from '../lms/worksheet.js';
import type { Batch } from './batch.js';

const MAX_UNKNOWN = 10;

/** Says whose lateness is unknown, and whom the times in Moodle's worksheet made late. */
export function warningsOnLateness({ intake, policy }: Batch, { submissions }: Results): string[] {
  const times = new Map(intake.submissions.map(({ id, worksheet }) => [id, worksheet]));
  // Lateness does not change a grade that the policy sets.
  const affected = submissions.filter(
    ({ status, adjustments }) => status !== 'excused' && adjustments[0]?.kind !== 'set',
  );
  const unknown = affected.filter(({ lateness, score }) => lateness?.state === 'unknown' && score !== null);
  const unreadable = unknown.filter(({ id }) => times.get(id));
  const fromWorksheet = (state: string, test: (time: WorksheetTime, id: string) => boolean): SubmissionScore[] =>
    affected.filter(({ id, lateness }) => {
      const time = times.get(id);
      return time && lateness?.state === state && !policy.students.get(id)?.submitted && test(time, id);
    });
  const hasExtension = (id: string): boolean => policy.students.get(id)?.extension !== undefined;
  const late = fromWorksheet('late', () => true);
  const resubmitted = new Set(intake.submissions.flatMap((each) => (each.resubmitted ? [each.id] : [])));
  const zone = policy.deadline?.zoneName;
  const warn = (results: readonly SubmissionScore[], say: (who: string) => string, most = Infinity): string[] => {
    const ids = results.map(({ id }) => id);
    return ids.length > 0 ? [say(`${count(ids.length, 'student')} (${listed(ids, most)})`)] : [];
  };
  return [
    ...warn(
      unknown.filter(({ id }) => !times.get(id)),
      (who) =>
        `lateness is unknown for ${who}, so no penalty was applied. The download has no times: give "submitted" in the policy${intake.layouts.includes('Moodle') ? ', or a new grading worksheet as --roster' : ''}`,
      MAX_UNKNOWN,
    ),
    ...warn(
      unreadable,
      (who) =>
        `lateness is unknown for ${who}, so no penalty was applied. aval cannot read times such as "${times.get(unreadable[0]?.id ?? '')?.text}": use the worksheet as Moodle writes it in English or Portuguese, or give "submitted" in the policy`,
      MAX_UNKNOWN,
    ),
    ...(late.length > 0
      ? [
          `the worksheet's times, read as ${zone}, make ${count(late.length, 'student')} late: ${late.map(withDays).join(', ')}`,
        ]
      : []),
    ...warn(
      fromWorksheet('late', (time, id) => time.hasExtension && !hasExtension(id)),
      (who) => `Moodle shows an extension for ${who}, and aval has not applied it. Add "extension" to the policy`,
    ),
    ...warn(
      fromWorksheet('on-time', (_, id) => resubmitted.has(id)),
      (who) =>
        `a later download has new work from ${who}, on time by the worksheet. If the worksheet is older than that download, download it again`,
    ),
    ...warn(
      fromWorksheet('on-time', (time, id) => time.late && !hasExtension(id) && !policy.grace),
      (who) => `Moodle marks ${who} late, but by the policy they are on time. Check its "deadline" and "timeZone"`,
    ),
  ];
}

function withDays({ id, lateness }: SubmissionScore): string {
  return lateness?.state === 'late' ? `${id} (${count(lateness.days, 'day')})` : id;
}
