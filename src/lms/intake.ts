import { posix } from 'node:path';
import { InputError } from '../core/messages/errors.js';
import type { Team } from '../core/model/results.js';
import type { UploadRules } from '../core/model/suite.js';
import { compareText } from '../core/text/natural-order.js';
import { ARCHIVE_NAME } from '../core/upload/formats.js';
import { type Attempt, type Download, readDownloads } from './downloads.js';
import { moodle } from './layouts/moodle.js';
import { nameOf } from './name-of.js';
import { joinRoster, readRoster } from './roster.js';
import { examine, type FileChoice, isOwnerInDoubt, type Submission, withLatestFiles } from './submission.js';

export interface IntakeOptions {
  readonly roster?: string;
  /** The user's name pattern, such as `{id}_{name}_{file}`. */
  readonly pattern?: string;
  /** The output folder. Files in it are ignored. */
  readonly out?: string;
  /** The policy's choices, by a student's id, key or team. The caller must reject those that match no student, or two. */
  readonly useFiles?: { get(id: string, key?: string, team?: Team): FileChoice | undefined };
  /** Takes each student's latest files as they are, and does not look for a program in them. */
  readonly filesOnly?: boolean;
}

export interface Intake {
  /** The names of the layouts that were recognised. */
  readonly layouts: readonly string[];
  /** One for each student, sorted by id. */
  readonly submissions: readonly Submission[];
  /** The files that match no student. */
  readonly unmatched: readonly string[];
  /** The caller must show these, because `renderIntake` does not. */
  readonly warnings: readonly string[];
  /** Closes the zips, after which no submission can be read. */
  close(): Promise<void>;
}

/**
 * Finds the state of every student's submission before anything runs. It does not change the sources, and keeps only
 * one student's files in memory at a time.
 */
export async function openIntake(
  sources: readonly string[],
  suite: UploadRules,
  options: IntakeOptions = {},
): Promise<Intake> {
  const zips: { close(): void }[] = [];
  const close = async (): Promise<void> => {
    for (const zip of zips.splice(0)) zip.close();
  };
  try {
    const sheet = options.roster === undefined ? undefined : await readRoster(options.roster);
    const downloads = await readDownloads(sources, suite, { ...options, roster: sheet }, (zip) => zips.push(zip));
    const found = downloads.flatMap(({ attempts }) => attempts);
    if (found.length === 0) throw nothingFound(sources, downloads);
    const roster = sheet && joinRoster(sheet, found);
    const byId = new Map<string, Attempt[]>([...(roster?.students.keys() ?? [])].map((id) => [id, []]));
    for (const attempt of roster?.attempts ?? found) byId.set(attempt.id, [...(byId.get(attempt.id) ?? []), attempt]);
    const unmatched: string[] = [];
    for (const { file, asAttempt } of downloads.flatMap((download) => download.unmatched)) {
      // `ID.pdf` is not a program, but a student who handed in only that file is not missing.
      if (byId.get(asAttempt.id)?.length === 0) byId.set(asAttempt.id, [asAttempt]);
      else unmatched.push(file.origin);
    }
    const submissions: Submission[] = [];
    for (const [id, attempts] of [...byId].sort(([a], [b]) => compareText(a, b))) {
      const key = roster?.students.get(id)?.key ?? attempts.findLast(({ student }) => student?.key)?.student?.key;
      const examined = options.filesOnly
        ? withLatestFiles(id, attempts)
        : await examine(id, attempts, suite, (team) => options.useFiles?.get(id, key, team));
      const worksheet = attempts.some(({ layout }) => layout === moodle.name) ? roster?.times.get(id) : undefined;
      const submission = worksheet ? { ...examined, submittedAt: worksheet.time, worksheet } : examined;
      const student = { ...submission.student, ...roster?.students.get(id) };
      submissions.push(Object.keys(student).length > 0 ? { ...submission, student } : submission);
    }
    const notOnRoster = submissions
      .filter((each) => roster && !roster.students.has(each.id) && !isOwnerInDoubt(each))
      .map(nameOf);
    const warnings = [
      ...downloads.flatMap((download) => download.warnings),
      ...(roster?.warnings ?? []),
      ...(notOnRoster.length > 0
        ? [`not on the roster, and ${options.filesOnly ? 'read' : 'graded'} all the same: ${notOnRoster.join(', ')}`]
        : []),
      ...singleZipWarnings(sources, found),
      ...submissions.flatMap(({ id }) => entryAsIdWarnings(id, suite)),
    ];
    const layouts = [...new Set(downloads.map(({ layout }) => layout))];
    return { layouts, submissions, unmatched, warnings, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function nothingFound(sources: readonly string[], downloads: readonly Download[]): InputError {
  const [example] = downloads.flatMap(({ layout, unmatched }) =>
    unmatched.map(({ file }) => `. Files such as ${file.path} match nobody (read as ${layout})`),
  );
  return new InputError(`${sources.join(', ')}: no submissions here${example ?? ''}`);
}

/** A zip that holds one late student's folder looks just like that student's own zip. */
function singleZipWarnings(sources: readonly string[], attempts: readonly Attempt[]): string[] {
  const origins = new Set(attempts.map(({ files }) => files[0]?.origin));
  const [first, ...others] = sources.filter((source) => ARCHIVE_NAME.test(source) && origins.has(source));
  if (first === undefined) return [];
  const more = others.length > 0 ? `, and so are ${others.length} more` : '';
  return [`${first} is taken as the work of one student, whose id is its name${more}. If it holds a class, unpack it`];
}

/** If one student's folder is given as a source, each of its files is mistaken for a student. */
function entryAsIdWarnings(id: string, { entry }: UploadRules): string[] {
  if (entry === undefined || posix.parse(entry).name !== id) return [];
  return [`"${id}" is taken as a student's id. If that file is part of one student's work, name the folder above it`];
}
