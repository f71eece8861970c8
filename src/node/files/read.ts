import { type Dirent, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { translate } from '../../core/messages/catalogue.js';
import { describeError, errorCode, InputError } from '../../core/messages/errors.js';
import { fileMessages } from '../../core/messages/files.js';
import { MB } from '../../core/model/limits.js';
import type { NamedFile } from '../../core/model/program.js';
import { compareText } from '../../core/text/natural-order.js';

export interface SizeLimits {
  readonly bytes: number;
  readonly files: number;
}

/** `. Surname_1_assignsubmission_file` is not a hidden file: Moodle sites write a dot for a missing part of a name. */
const JUNK = /^(\.(?! ).*|__MACOSX|__pycache__|node_modules|venv|Thumbs\.db|desktop\.ini|.*~)$/i;

/** Whether this is a file that an operating system, an editor or a tool leaves in a folder. */
export function isJunk(name: string): boolean {
  return JUNK.test(name);
}

/** Follows links. Returns undefined if the path does not exist. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw unreadable(path, error);
  }
}

/** It changes whenever the file is written or replaced. */
export function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.ino}-${stats.size}-${stats.ctimeMs}` : 'absent';
}

export function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}

export function isSameFile(a: string, b: string): boolean {
  const [one, other] = [statOf(a), statOf(b)];
  return one !== undefined && one.dev === other?.dev && one.ino === other.ino;
}

/** Throws unless the path is a regular file. `name` is what the error calls it. */
export function requireFile(path: string, name = path): Stats {
  const stats = statOf(path);
  if (!stats?.isFile()) throw fileError((m) => (stats ? m.notAFile(name) : m.notFound(name)));
  return stats;
}

/** Reads the file at `origin`, with its executable bit, and names it `path`. */
export function readNamedFile(origin: string, path: string, limitBytes: number): NamedFile {
  const stats = requireFile(origin);
  const content = readLimited(origin, limitBytes, stats);
  return { path, content, ...((stats.mode & 0o100) !== 0 && { executable: true }) };
}

/** Reads a regular file. The size is checked against the limit before anything is read. */
export function readLimited(path: string, limitBytes: number, stats = requireFile(path)): Buffer {
  if (stats.size > limitBytes) throw tooLarge(path, limitBytes);
  try {
    return readFileSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/**
 * The regular files under a folder, without junk. Links are skipped, because a student's link could point at the
 * answers.
 */
export function readFolder(folder: string, limits: SizeLimits): NamedFile[] {
  const files: NamedFile[] = [];
  let bytes = 0;
  const visit = (prefix: string): void => {
    for (const entry of listFolder(join(folder, prefix))) {
      const path = prefix + entry.name;
      if (entry.isDirectory()) visit(`${path}/`);
      if (!entry.isFile()) continue;
      bytes += statOf(join(folder, path))?.size ?? 0;
      if (bytes > limits.bytes) throw tooLarge(folder, limits.bytes);
      if (files.length >= limits.files) throw fileError((m) => m.tooManyFiles(folder, limits.files));
      files.push(readNamedFile(join(folder, path), path, limits.bytes));
    }
  };
  visit('');
  return files;
}

/** A folder's entries, sorted by name, without junk. */
export function listFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !isJunk(entry.name))
      .sort((a, b) => compareText(a.name, b.name));
  } catch (error) {
    throw unreadable(folder, error);
  }
}

export function fileError(say: (messages: typeof fileMessages.en) => string): InputError {
  return new InputError(translate(fileMessages, say));
}

export function tooLarge(path: string, limitBytes: number): InputError {
  return fileError((m) => m.tooLarge(path, limitBytes / MB));
}

function unreadable(path: string, error: unknown): InputError {
  return fileError((m) => m.unreadable(path, errorCode(error) ?? describeError(error)));
}
