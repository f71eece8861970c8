import { InputError } from '../core/messages/errors.js';
import { ReviewError, sayAttempt } from '../core/messages/reasons.js';
import { sayRepair } from '../core/messages/repairs.js';
import type { AttemptName, Reason } from '../core/model/reason.js';
import type { Student, Team } from '../core/model/results.js';
import type { UploadRules } from '../core/model/suite.js';
import type { Choice, Upload } from '../core/model/upload.js';
import { NOTEBOOK_NAME } from '../core/source/cells.js';
import { choosePrograms } from '../core/upload/choose-programs.js';
import { digest, fingerprint } from '../node/files/fingerprint.js';
import { SUPPORT } from '../node/files/package.js';
import { statOf } from '../node/files/read.js';
import { listedFile, listTree } from '../node/uploads/listing.js';
import { unpack } from '../node/uploads/unpack.js';
import type { Attempt } from './downloads.js';
import type { WorksheetTime } from './worksheet.js';

export type Submission = {
  readonly id: string;
  readonly student?: Student;
  readonly team?: Team;
  /** ISO 8601, with an offset only if the download gives one. It is never taken from a file's modification time. */
  readonly submittedAt?: string;
  /** Canvas gives no time, but says whether the work was late. */
  readonly markedLate?: boolean;
  /** Present if Moodle's worksheet gives a time, which is then the source of `submittedAt`. */
  readonly worksheet?: WorksheetTime;
  /** The attempt that is graded replaces a different one. */
  readonly resubmitted?: boolean;
} & State;

type State =
  | {
      readonly state: 'ready' | 'repaired';
      readonly repairs: readonly string[];
      /** Marks record this. It changes only with the content of the chosen programs, so `withLatestFiles` has none. */
      readonly filesHash?: string;
      read(): Promise<Upload>;
    }
  | { readonly state: 'needs-review'; readonly reason: Reason }
  | { readonly state: 'missing' };

/**
 * Either the file to run from the student's upload, or the absolute path of a corrected copy (a file, a folder or a
 * zip).
 */
export type FileChoice = { readonly entry: string } | { readonly path: string };

/**
 * Reads a student's files to find the submission's state. The files are not kept in memory: `read` loads them again.
 */
export async function examine(
  id: string,
  attempts: readonly Attempt[],
  suite: UploadRules,
  choiceFor: (team: Team | undefined) => FileChoice | undefined,
): Promise<Submission> {
  const { latest, earlier, ties, rule } = rank(attempts);
  const choice = choiceFor(latest?.team);
  const entry = choice && 'entry' in choice ? choice.entry : undefined;
  const named = attempts.find((attempt) => entry !== undefined && namesOf(attempt).includes(entry));
  const { student, team, submittedAt, markedLate } = named ?? latest ?? {};
  const facts = { id, student, team, submittedAt, markedLate };
  if (choice && 'path' in choice) {
    const stats = statOf(choice.path);
    if (!stats) throw new InputError(`${choice.path}: no such file or folder. The policy names it for ${id}`);
    const files = stats.isDirectory() ? listTree(choice.path).files : [listedFile(choice.path)];
    const read = async (): Promise<Upload> => ({ ...(await unpack(id, files)), namedForStudent: true });
    return { ...facts, ...(await stateOf(suite, read, async () => [`${choice.path} is graded, as the policy says`])) };
  }
  if (!latest) return { ...facts, state: 'missing' };
  const doubt = (named ? [named] : [latest, ...ties]).find((attempt) => attempt.doubt)?.doubt;
  // By naming a file or an attempt, the staff accept the files that are there. That does not say whose they are.
  if (doubt && (entry === undefined || doubt.kind !== 'absent-files')) {
    return { ...facts, state: 'needs-review', reason: doubt };
  }
  // An attempt may be one notebook. Naming it also settles the doubts about how it ran.
  const isNotebook = named?.files.some(({ path }) => path === entry && NOTEBOOK_NAME.test(path));
  const chosenByStaff = named && !isNotebook ? undefined : entry;
  const read = async ({ files, namedForStudent }: Attempt): Promise<Upload> => ({
    ...(await unpack(id, files)),
    namedForStudent,
    chosenByStaff,
  });
  const differs = async (attempt: Attempt, choices: readonly Choice[]): Promise<boolean> => {
    const others = await read(attempt)
      .then((upload) => choosePrograms(SUPPORT, suite, upload))
      .catch(reasonFrom);
    const hash = (some: readonly Choice[]): string => fingerprint(some.map(({ program }) => program.files));
    return !Array.isArray(others) || hash(others) !== hash(choices);
  };
  const others: string[] = [];
  const explain = async (choices: readonly Choice[]): Promise<string[]> => {
    if (named) return [`${sayAttempt(named)} is graded, as the policy says`];
    for (const tie of ties) {
      if (await differs(tie, choices)) {
        throw new ReviewError(id, { kind: 'several-submissions', tied: ties.map(attemptName) });
      }
    }
    for (const attempt of earlier) if (await differs(attempt, choices)) others.push(sayAttempt(attempt));
    return others.length > 0 ? [`took ${sayAttempt(latest)}, ${rule}, over ${others.join(', ')}`] : [];
  };
  const state = await stateOf(suite, () => read(named ?? latest), explain);
  if (others.length > 0) return { ...facts, ...state, resubmitted: true };
  if (state.state !== 'needs-review' || earlier.length + ties.length === 0) return { ...facts, ...state };
  const all = [...earlier, ...(ties.length > 0 ? ties : [latest])];
  return { ...facts, ...state, reason: { ...state.reason, attempts: all.map(attemptName) } };
}

/** Like `examine`, but reads no file and looks for no program. So an upload with several programs is ready too. */
export function withLatestFiles(id: string, attempts: readonly Attempt[]): Submission {
  const { latest, ties } = rank(attempts);
  if (!latest) return { id, state: 'missing' };
  const facts = { id, student: latest.student, team: latest.team };
  const reason: Reason | undefined =
    ties.length > 0 ? { kind: 'several-submissions', tied: ties.map(attemptName) } : latest.doubt;
  if (reason) return { ...facts, state: 'needs-review', reason };
  return { ...facts, state: 'ready', repairs: [], read: () => unpack(id, latest.files) };
}

interface Ranking {
  readonly latest?: Attempt;
  readonly earlier: readonly Attempt[];
  /** The attempts that tie for the latest, when several do. */
  readonly ties: readonly Attempt[];
  readonly rule: string;
}

/** Sorts attempts by the LMS's times, if every attempt has one, and then by the order of the sources. */
function rank(attempts: readonly Attempt[]): Ranking {
  const timed = attempts.every(({ submittedAt }) => submittedAt !== undefined);
  const timeOf = ({ submittedAt = '' }: Attempt): number =>
    timed ? Date.parse(submittedAt.replace(/(T\d\d:\d\d:\d\d)$/, '$1Z')) : 0;
  const compare = (a: Attempt, b: Attempt): number => timeOf(a) - timeOf(b) || a.order - b.order;
  const sorted = attempts.toSorted(compare);
  const latest = sorted.at(-1);
  // One download may give two people the same id. Then neither attempt is a resubmission of the other.
  const isFromAnotherPerson = ({ order, student }: Attempt): boolean =>
    order === latest?.order && student?.name !== undefined && student.name !== latest.student?.name;
  const tied = sorted.filter((attempt) => latest && (compare(attempt, latest) === 0 || isFromAnotherPerson(attempt)));
  return {
    latest,
    earlier: sorted.filter((attempt) => !tied.includes(attempt)),
    ties: tied.length > 1 ? tied : [],
    rule: timed ? 'the latest' : 'the source named last',
  };
}

/** `explain` says which attempt was taken, and why. */
async function stateOf(
  suite: UploadRules,
  read: () => Promise<Upload>,
  explain: (choices: readonly Choice[]) => Promise<string[]>,
): Promise<State> {
  try {
    const choices = await choosePrograms(SUPPORT, suite, await read());
    const made = choices.flatMap((choice) => choice.repairs.map((repair) => sayRepair(repair)));
    const repairs = [...(await explain(choices)), ...new Set(made)];
    return { state: repairs.length > 0 ? 'repaired' : 'ready', repairs, filesHash: hashOfFiles(choices), read };
  } catch (error) {
    return { state: 'needs-review', reason: reasonFrom(error) };
  }
}

/** Markers' files hold this hash, so its method must not change. The letter keeps a spreadsheet from reading a number. */
function hashOfFiles(choices: readonly Choice[]): string {
  const own = choices.flatMap(({ program }) => program.files).filter(({ provided }) => !provided);
  const digests = own.map(({ content }) => digest(content)).sort();
  return `f${digest(Buffer.from(digests.join())).slice(0, 11)}`;
}

/** Why a student's files cannot be graded. Any error that is not about those files is thrown again. */
export function reasonFrom(error: unknown): Reason {
  if (!(error instanceof InputError)) throw error;
  return error instanceof ReviewError ? error.reason : { kind: 'message', text: error.message };
}

/** Whether the submission needs review because it is not known who handed in some work. */
export function isOwnerInDoubt({ reason }: { readonly id: string; readonly reason?: Reason }): boolean {
  return reason?.kind === 'uncertain-team' || reason?.kind === 'uncertain-owner';
}

function attemptName({ source, attempt, submittedAt }: Attempt): AttemptName {
  return { source, attempt, submittedAt };
}

/** The names by which a policy's `entry` can refer to an attempt. */
function namesOf({ attempt, submittedAt }: Attempt): (string | undefined)[] {
  return [attempt, attempt?.replace(/\/$/, ''), submittedAt, submittedAt?.replace('T', ' ')];
}
