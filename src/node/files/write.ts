import { appendFileSync, closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { threadId } from 'node:worker_threads';
import { describeError, errorCode, InputError, JudgeError } from '../../core/messages/errors.js';
import { ignoreErrors } from '../ignore-errors.js';

/** Different for each thread of each process. A pid has at most seven digits. */
const WRITER_ID = threadId * 1e7 + process.pid;

/**
 * Writes a file atomically, and makes its folder if needed. The content may come in pieces. `durable` also waits until
 * the data is on the disk. The package write-file-atomic is not used, because it ignores a short write and so leaves
 * half a file when the disk is full.
 */
export function writeAtomically(
  path: string,
  content: string | Uint8Array | Iterable<string | Uint8Array>,
  { durable = false, executable = false, isPrivate = false } = {},
): void {
  const temporary = `${path}.${WRITER_ID}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    const options = { flush: durable, mode: (executable ? 0o777 : 0o666) & (isPrivate ? 0o700 : 0o777) };
    if (typeof content === 'string' || content instanceof Uint8Array) writeFileSync(temporary, content, options);
    else writePieces(temporary, content, options);
    renameSync(temporary, path);
  } catch (error) {
    ignoreErrors(() => rmSync(temporary));
    throw writeError(path, error);
  }
}

function writePieces(
  path: string,
  pieces: Iterable<string | Uint8Array>,
  { flush, mode }: { readonly flush: boolean; readonly mode: number },
): void {
  const file = openSync(path, 'w', mode);
  try {
    for (const piece of pieces) appendFileSync(file, piece);
    if (flush) fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

export function writeError(path: string, error: unknown): Error {
  const code = errorCode(error) ?? describeError(error);
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new JudgeError(`${path}: the disk is full. Make room and run the same command again: finished work is kept`);
  }
  return new InputError(`${path}: cannot be written (${code})`);
}

/** A rename survives a power cut only after this. Windows and some network drives cannot do it. */
export function syncFolder(folder: string): void {
  const descriptor = ignoreErrors(() => openSync(folder, 'r'));
  if (descriptor === undefined) return;
  ignoreErrors(() => fsyncSync(descriptor));
  closeSync(descriptor);
}
