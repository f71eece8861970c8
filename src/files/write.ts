import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { describeError, errorCode, InputError, JudgeError } from '../messages/errors.js';

/** Writes a file whole or not at all, making its folder if need be. `durable` also waits for the disk. */
export function writeWhole(path: string, content: string | Buffer, { durable = false, executable = false } = {}): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    // The library ignores a short write, which is how a disk fills, and would put half a file in place.
    const tmpfileCreated = (temporary: string): void => writeFileSync(temporary, content);
    writeFileAtomic.sync(path, '', { tmpfileCreated, fsync: durable, ...(executable && { mode: 0o755 }) });
  } catch (error) {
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
