/** The file names that an LMS requires in a zip of feedback, so that it can give each file to its student. */
import type { SubmissionResult } from '../core/model/results.js';
import { fileNameOf } from '../core/text/path.js';

/** The path of a student's feedback file in the zip, or the reason why it cannot have one. */
export type FeedbackName = (result: SubmissionResult) => { readonly path: string } | { readonly reason: string };

/**
 * Moodle splits a folder's name at underscores and uses only the second piece, which is the participant id. Versions
 * before 4.1 also require the final underscore.
 */
export const moodleName: FeedbackName = ({ id, student }) => {
  if (!/^[1-9]\d*$/.test(id)) return { reason: 'not a Moodle participant id' };
  const words = student?.name?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['Participant'];
  return { path: `${words.slice(0, 8).join(' ')}_${id}_assignsubmission_file_/feedback.html` };
};

/**
 * Canvas accepts a file only if its name has the user's id and the id of a file that the user handed in. The second id
 * can only be found in the download. There, the ids are the first two numbers between underscores, or the two pieces
 * after `anon`.
 */
export function canvasNames(downloaded: readonly string[]): FeedbackName {
  const paths = new Map<string, string>();
  for (const path of downloaded) {
    const pieces = fileNameOf(path)
      .split('_')
      .filter((piece) => piece !== 'LATE');
    const anonymous = pieces[0] === 'anon';
    const [user, file = ''] = anonymous ? pieces.slice(1) : pieces.filter((piece) => /^\d+$/.test(piece));
    if (user === undefined || !/^\d+$/.test(file) || paths.has(user)) continue;
    const name = /^\d+$/.test(pieces[0] ?? '') ? 'student' : pieces[0];
    paths.set(user, `${name}_${user}_${file}_feedback.html`);
  }
  return ({ id }) => {
    const path = paths.get(id);
    return path === undefined ? { reason: 'no file in the download' } : { path };
  };
}
