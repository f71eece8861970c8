/** The file names that an LMS requires in a zip of feedback, so that it can give each file to its student or team. */
import { InputError } from '../core/messages/errors.js';
import type { Results, SubmissionScore } from '../core/model/results.js';
import { fileNameOf } from '../core/text/path.js';
import { chooseReadings } from './canvas-names.js';
import { ownerDoubts } from './gradebooks/fill.js';
import { matchWorksheet } from './gradebooks/moodle.js';
import { idAt } from './match-rows.js';
import { findColumn, GROUP, PARTICIPANT } from './people-columns.js';
import type { Authors } from './teams/authors.js';
import { DEFAULT_GROUP } from './teams/moodle.js';

/** The path of a page in the zip, or the reason why it cannot have one. */
export type FeedbackName = (authors: Authors) => { readonly path: string } | { readonly reason: string };

/**
 * Moodle splits a folder's name at underscores and uses only the second piece. In a team assignment that is a group's
 * id, and otherwise a participant's. Versions before 4.1 also require the final underscore.
 */
export function moodleNames(isTeamAssignment: boolean): FeedbackName {
  return ({ team, members: [first] }) => {
    if (isTeamAssignment && !team) return { reason: 'no team folder in the download' };
    if (team?.id === DEFAULT_GROUP) return { reason: 'Moodle takes no feedback file for its default group' };
    return team ? moodleName(team.id, team.name) : moodleName(first.id, first.student?.name);
  };
}

/** For work that did not come from Moodle's download. The worksheet gives each student's number. */
export async function worksheetNames(path: string, results: Results, force = false): Promise<FeedbackName> {
  const { sheet, owners } = await matchWorksheet(path, results, { hasOwnIds: true });
  if (findColumn(sheet, GROUP) >= 0) {
    throw new InputError(
      `${path} is the worksheet of a team assignment. Moodle then needs the teams' numbers, which only its download has`,
    );
  }
  const rows = new Map([...owners.ids].map(([row, id]) => [id, row]));
  const doubtAbout = ownerDoubts(sheet);
  return ({ members: [first] }) => {
    const row = rows.get(first.id);
    if (!row) return { reason: 'no row in the worksheet' };
    const reason = force ? undefined : doubtAbout(row, first);
    return reason ? { reason } : moodleName(idAt(sheet, row, findColumn(sheet, PARTICIPANT)), first.student?.name);
  };
}

function moodleName(id: string, name: string | undefined): ReturnType<FeedbackName> {
  if (!/^[1-9]\d*$/.test(id)) return { reason: 'not a Moodle participant id' };
  const words = name?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['Participant'];
  return { path: `${words.slice(0, 8).join(' ')}_${id}_assignsubmission_file_/feedback.html` };
}

/**
 * Canvas takes the first two numbers between underscores as the user's id and the id of a file that the user handed in.
 * The second can only be found in the download. It gives a group member's page to the whole group.
 */
export function canvasNames(downloaded: readonly string[], results: readonly SubmissionScore[]): FeedbackName {
  const people = new Map(results.map(({ id, student, team }) => [id, { name: student?.name, group: team?.name }]));
  const files = downloaded.flatMap((path) => {
    const { readings } = chooseReadings(fileNameOf(path), people);
    return readings.length === 1 ? readings.filter(({ fileId }) => fileId !== undefined) : [];
  });
  return ({ members }) => {
    const file = files.find((each) => members.some(({ id }) => id === each.id));
    if (!file) return { reason: 'no file in the download' };
    const label = file.label?.replaceAll('_', '').replace(/^\d*$|^anon$/, 'student') ?? 'anon';
    return { path: `${label}_${file.id}_${file.fileId}_feedback.html` };
  };
}
