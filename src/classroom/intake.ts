import { InputError } from '../messages/errors.js';
import { compareText } from '../text/natural-order.js';
import { type Attempt, readDownloads } from './downloads.js';
import { examine, type FileChoice, type Submission } from './submission.js';
import type { Assignment } from './uploads/names.js';

export type { Submission };

export interface IntakeOptions {
  readonly roster?: string;
  /** The user's name pattern, such as `{id}_{name}_{file}`. */
  readonly pattern?: string;
  /** By id, from the policy. An id that is nobody's is the caller's to refuse. */
  readonly useFiles?: ReadonlyMap<string, FileChoice>;
}

export interface Intake {
  /** What the sources were recognised as. */
  readonly layouts: readonly string[];
  /** Everyone, in order of id. */
  readonly submissions: readonly Submission[];
  /** The files that match nobody. */
  readonly unmatched: readonly string[];
  /** For the caller to pass on: `renderIntake` leaves them out. */
  readonly warnings: readonly string[];
  /** Closes the zips, after which no submission can be read. */
  close(): Promise<void>;
}

/** Accounts for a class before anything runs. It changes no source, and holds one student's files at a time. */
export async function openIntake(
  sources: readonly string[],
  suite: Assignment,
  options: IntakeOptions = {},
): Promise<Intake> {
  const zips: { close(): void }[] = [];
  const close = async (): Promise<void> => {
    for (const zip of zips.splice(0)) zip.close();
  };
  try {
    const downloads = await readDownloads(sources, suite, options.pattern, (zip) => zips.push(zip));
    const byId = new Map<string, Attempt[]>();
    for (const attempt of downloads.flatMap(({ attempts }) => attempts))
      byId.set(attempt.id, [...(byId.get(attempt.id) ?? []), attempt]);
    if (byId.size === 0) throw new InputError(`${sources.join(', ')}: no submissions here`);
    const submissions: Submission[] = [];
    for (const [id, attempts] of [...byId].sort(([a], [b]) => compareText(a, b))) {
      submissions.push(await examine(id, attempts, suite, options.useFiles?.get(id)));
    }
    const unmatched = downloads.flatMap((download) => download.unmatched.map(({ origin }) => origin));
    return {
      layouts: [...new Set(downloads.map(({ layout }) => layout))],
      submissions,
      unmatched,
      warnings: [],
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
