import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeError, errorCode, InputError, JudgeError } from '../../core/messages/errors.js';
import { ignoreErrors } from '../ignore-errors.js';

/**
 * Writes a file whole or not at all, making its folder if need be. `durable` also waits for the disk.
 * Not write-file-atomic, which takes a short write for a whole one, and so puts half a file in place when a disk fills.
 */
export function writeWhole(
  path: string,
  content: string | Uint8Array,
  { durable = false, executable = false } = {},
): void {
  const temporary = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(temporary, content, { flush: durable, mode: executable ? 0o777 : 0o666 });
    renameSync(temporary, path);
  } catch (error) {
    ignoreErrors(() => rmSync(temporary));
    throw writeError(path, error);
  }
}

export function writeError(path: string, error: unknown): Error {
  const code = errorCode(error) ?? describeError(error);
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new JudgeError(`${path}: the disk is full. Make room and run the same command again: finished work is kept`);
  }
  return new InputError(`${path}: cannot be written (${code})`);
}
