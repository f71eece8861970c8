import type { Writable } from 'node:stream';
import { once } from '../../core/once.js';
import type { Backlog } from '../../core/runner.js';
import { MAX_UNREAD_BYTES } from './conditions.js';

const backlogs = new WeakMap<Writable, Promise<void>>();

/** Writes to a program's stdin. Bytes that come after the stream has ended or failed are dropped. */
export function writeInput(input: Writable, bytes: Uint8Array): Backlog {
  if (!input.writable || input.write(bytes) || input.writableLength < MAX_UNREAD_BYTES) return undefined;
  return once(backlogs, input, () => drainedOrClosed(input).finally(() => backlogs.delete(input)));
}

function drainedOrClosed(input: Writable): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      input.off('drain', done).off('close', done);
      resolve();
    };
    input.on('drain', done).on('close', done);
  });
}
