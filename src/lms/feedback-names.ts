/** The names under which an LMS takes a zip of feedback files, and hands each to its student. */
import type { SubmissionResult } from '../core/model/results.js';
import { fileNameOf } from '../core/text/path.js';

/** A student's name in the zip, or why there can be none. */
export type FeedbackName = (result: SubmissionResult) => { readonly path: string } | { readonly reason: string };

/**
 * Moodle cuts a folder's name at underscores, and goes by the second piece alone: the participant id. Before 4.1 it
 * also demands the last underscore.
 */
export const moodleName: FeedbackName = ({ id, student }) => {
  if (!/^[1-9]\d*$/.test(id)) return { reason: 'not a Moodle participant id' };
  const words = student?.name?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['Participant'];
  return { path: `${words.slice(0, 8).join(' ')}_${id}_assignsubmission_file_/feedback.html` };
};

/**
 * Canvas takes a file only if its name has both the user's id and the id of a file that the user handed in, and only
 * the download tells the second. They are the first two numbers between underscores, or what follows `anon`.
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
