/** Accepts or refuses a student's upload. A refused upload leaves no trace, and uses no attempt. */
import { type Catalogue, translate } from '../../core/messages/catalogue.js';
import { InputError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import { compareText } from '../../core/text/natural-order.js';
import { digest, fingerprint } from '../../node/files/fingerprint.js';
import { pointsOutside, portableName } from '../../node/files/zip.js';
import type { CourseContext } from '../context.js';
import { addAttempt } from '../data/attempts.js';
import { saveFile } from '../data/files.js';
import type { Assignment } from '../model.js';
import { type Standing, standingOf } from '../standing.js';
import type { UploadChecker } from './checker.js';
import { refusalMessages } from './messages.js';

export const MAX_UPLOADED_FILES = 100;

/** For an assignment with no limit of its own, and for attempts that are free. It bounds one student's use of the disk. */
const MAX_UPLOADS_OVER_LIMIT = 200;

/** With `files`, other files would be accepted. */
export class RefusedUpload extends InputError {
  constructor(
    readonly about: 'time' | 'attempts' | 'files',
    say: ((messages: typeof refusalMessages.en) => string) | Catalogue<string>,
  ) {
    super(typeof say === 'function' ? translate(refusalMessages, say) : say);
  }
}

export interface Upload {
  readonly student: string;
  /** When its last byte arrived. */
  readonly arrivedAt: number;
  readFiles(): Promise<readonly NamedFile[]>;
}

/** `isRepeat` means that the files equal those of the last attempt, so no attempt was added. */
export interface Accepted {
  readonly attempt: number;
  readonly isRepeat: boolean;
}

/** Call it as soon as the upload has arrived. When it returns, the attempt would survive a crash. */
export function handIn(
  context: CourseContext,
  checker: UploadChecker,
  assignment: Assignment,
  upload: Upload,
): Promise<Accepted> {
  const { student, arrivedAt } = upload;
  // The grades may be released while the upload waits. That does not close the window in which it arrived.
  const { window } = standingOf(context, assignment, student, arrivedAt);
  const standingNow = (): Standing => ({ ...standingOf(context, assignment, student), window });
  return context.arrivals.handle(student, () => accept(context, checker, assignment, upload, standingNow));
}

async function accept(
  context: CourseContext,
  checker: UploadChecker,
  assignment: Assignment,
  { student, arrivedAt, readFiles }: Upload,
  standingNow: () => Standing,
): Promise<Accepted> {
  const before = standingNow();
  const named = (await readFiles())
    .map((file) => ({ ...file, path: portableName(file.path) }))
    .sort((a, b) => compareText(a.path, b.path));
  const files = named.map(({ path, content }) => ({ path, bytes: content.length, sha256: digest(content) }));
  // A student whose receipt was lost on the way sends the same files again, perhaps after the deadline.
  const last = before.attempts.at(-1);
  if (last && fingerprint(last.files) === fingerprint(files)) return { attempt: last.id, isRepeat: true };
  checkAllowed(assignment, before);
  checkFiles(named);
  const notes = await checker.check(before.suiteVersion, student, named);
  if ('refusal' in notes) throw new RefusedUpload('files', notes.refusal);
  for (const { content } of named) await saveFile(context.data.path, content);

  const { db } = context.data;
  return db.transaction(() => {
    const standing = standingNow();
    checkAllowed(assignment, standing);
    const number = standing.attempts.length + 1;
    const attempt = addAttempt(db, { assignment: assignment.id, student, number, arrivedAt, files, notes });
    return { attempt, isRepeat: false };
  });
}

function checkAllowed(assignment: Assignment, { window, attemptsLeft, attempts, decisions }: Standing): void {
  if (window.state === 'not-open') throw new RefusedUpload('time', (m) => m.notOpen);
  if (window.state === 'closed') throw new RefusedUpload('time', (m) => m.closed);
  if (attemptsLeft === 0) throw new RefusedUpload('attempts', (m) => m.noAttemptsLeft);
  const most = (assignment.attempts ?? 0) + decisions.extraAttempts + MAX_UPLOADS_OVER_LIMIT;
  if (attempts.length >= most) throw new RefusedUpload('attempts', (m) => m.tooManyUploads(most));
}

/** `files` is sorted. */
function checkFiles(files: readonly NamedFile[]): void {
  if (files.length === 0) throw new RefusedUpload('files', (m) => m.noFiles);
  if (files.length > MAX_UPLOADED_FILES) throw new RefusedUpload('files', (m) => m.tooManyFiles(MAX_UPLOADED_FILES));
  if (files.every(({ content }) => content.length === 0)) throw new RefusedUpload('files', (m) => m.emptyFiles);
  for (const [at, { path }] of files.entries()) {
    if (/^\.?$|\p{Cc}|\/$/u.test(path) || pointsOutside(path))
      throw new RefusedUpload('files', (m) => m.badName(path.slice(0, 80)));
    if (path === files[at - 1]?.path) throw new RefusedUpload('files', (m) => m.sameName(path.slice(0, 80)));
  }
}
