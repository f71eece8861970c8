import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../core/messages/errors.js';
import type { Program } from '../core/model/program.js';
import type { Student } from '../core/model/results.js';
import { type Repaired, repair } from '../core/upload/choose-program.js';
import type { Assignment } from '../core/upload/names.js';
import { statOf } from '../node/files/read.js';
import { fileUpload, listTree } from '../node/uploads/listing.js';
import { unpack } from '../node/uploads/unpack.js';
import type { Attempt } from './downloads.js';

export type Submission = {
  readonly id: string;
  readonly student?: Student;
  /** ISO 8601 as the download gives it, with no offset when it has none. Never from file times. */
  readonly submittedAt?: string;
  /** Canvas gives no time, but says whether the work was late. */
  readonly markedLate?: boolean;
} & State;

type State =
  | { readonly state: 'ready' | 'repaired'; readonly repairs: readonly string[]; read(): Promise<Program> }
  | { readonly state: 'needs-review'; readonly reason: string }
  | { readonly state: 'missing' };

/** The file of a student's submission to run, or an absolute path to a mended copy: a file, a folder or a zip. */
export type FileChoice = { readonly entry: string } | { readonly path: string };

/** Reads a student's files to learn their state, and lets go of them: `read` fetches them again. */
export async function examine(
  id: string,
  attempts: readonly Attempt[],
  suite: Assignment,
  choice?: FileChoice,
): Promise<Submission> {
  const { latest, earlier, rivals, rule } = rank(attempts);
  const entry = choice && 'entry' in choice ? choice.entry : undefined;
  const named = attempts.find((attempt) => entry !== undefined && namesOf(attempt).includes(entry));
  const { student, submittedAt, markedLate } = named ?? latest ?? {};
  const facts = {
    id,
    ...(student && { student }),
    ...(submittedAt !== undefined && { submittedAt }),
    ...(markedLate !== undefined && { markedLate }),
  };
  if (choice && 'path' in choice) {
    const stats = statOf(choice.path);
    if (!stats) throw new InputError(`${choice.path}: no such file or folder. The policy names it for ${id}`);
    const uploads = stats.isDirectory() ? listTree(choice.path).uploads : [fileUpload(choice.path)];
    const load = async (): Promise<Repaired> => repair(id, await unpack(id, uploads), suite, { namedForStudent: true });
    return { ...facts, ...(await stateOf(load, async () => [`${choice.path} is graded, as the policy says`])) };
  }
  if (!latest) return { ...facts, state: 'missing' };
  const loader =
    ({ uploads, namedForStudent }: Attempt) =>
    async (): Promise<Repaired> =>
      repair(id, await unpack(id, uploads), suite, { namedForStudent, entry: named ? undefined : entry });
  const differs = async (attempt: Attempt, program: Program): Promise<boolean> =>
    !isDeepStrictEqual((await orFault(loader(attempt))).program?.files, program.files);
  const explain = async (program: Program): Promise<string[]> => {
    if (named) return [`${nameOf(named)} is graded, as the policy says`];
    for (const rival of rivals) {
      if (await differs(rival, program)) {
        throw new InputError(`${id}: several submissions have this id: ${rivals.map(nameOf).join(', ')}`);
      }
    }
    const others: string[] = [];
    for (const attempt of earlier) if (await differs(attempt, program)) others.push(nameOf(attempt));
    return others.length > 0 ? [`took ${nameOf(latest)}, ${rule}, over ${others.join(', ')}`] : [];
  };
  const state = await stateOf(loader(named ?? latest), explain);
  if (state.state !== 'needs-review' || earlier.length + rivals.length === 0) return { ...facts, ...state };
  return {
    ...facts,
    ...state,
    reason: `${state.reason}\nAttempts, the latest last: ${[...earlier, ...(rivals.length > 0 ? rivals : [latest])].map(nameOf).join(', ')}`,
  };
}

interface Ranking {
  readonly latest?: Attempt;
  readonly earlier: readonly Attempt[];
  /** The attempts that tie for the latest, when several do. */
  readonly rivals: readonly Attempt[];
  readonly rule: string;
}

/** By the times that the LMS gives, when every attempt has one; then by the order of the sources. */
function rank(attempts: readonly Attempt[]): Ranking {
  const timed = attempts.every(({ submittedAt }) => submittedAt !== undefined);
  const timeOf = ({ submittedAt = '' }: Attempt): number =>
    timed ? Date.parse(submittedAt.replace(/(T\d\d:\d\d:\d\d)$/, '$1Z')) : 0;
  const compare = (a: Attempt, b: Attempt): number => timeOf(a) - timeOf(b) || a.order - b.order;
  const sorted = attempts.toSorted(compare);
  const latest = sorted.at(-1);
  // One download may give two people the same id, and then neither is the other's resubmission.
  const isOthers = ({ order, student }: Attempt): boolean =>
    order === latest?.order && student?.name !== undefined && student.name !== latest.student?.name;
  const tied = sorted.filter((attempt) => latest && (compare(attempt, latest) === 0 || isOthers(attempt)));
  return {
    latest,
    earlier: sorted.filter((attempt) => !tied.includes(attempt)),
    rivals: tied.length > 1 ? tied : [],
    rule: timed ? 'the latest' : 'the source named last',
  };
}

async function stateOf(
  load: () => Promise<Repaired>,
  explain: (program: Program) => Promise<string[]>,
): Promise<State> {
  const { repairs, fault } = await orFault(async () => {
    const loaded = await load();
    return { ...loaded, repairs: [...(await explain(loaded.program)), ...loaded.repairs] };
  });
  if (fault !== undefined) return { state: 'needs-review', reason: fault };
  return { state: repairs.length > 0 ? 'repaired' : 'ready', repairs, read: async () => (await load()).program };
}

type Loaded = (Repaired & { fault?: undefined }) | { program?: undefined; repairs?: undefined; fault: string };

async function orFault(load: () => Promise<Repaired>): Promise<Loaded> {
  try {
    return await load();
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}

function nameOf({ source, attempt, submittedAt }: Attempt): string {
  if (submittedAt !== undefined) return `the attempt of ${submittedAt.replace('T', ' ')}`;
  return attempt === undefined ? source : `${attempt} in ${source}`;
}

/** What a policy's `entry` may call an attempt. */
function namesOf({ attempt, submittedAt }: Attempt): (string | undefined)[] {
  return [attempt, attempt?.replace(/\/$/, ''), submittedAt, submittedAt?.replace('T', ' ')];
}
