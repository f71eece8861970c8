/**
 * When aval runs as root, each box gets its own uid. These uids need no account. They are derived from the system's id
 * of the thread, so that no two threads or processes of aval use the same ones.
 */
import { readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { ignoreErrors } from '../../ignore-errors.js';

const inUse = new Set<number>();

export function borrowUid(): number {
  const thread = isMainThread
    ? process.pid
    : Number(basename(ignoreErrors(() => readlinkSync('/proc/thread-self')) ?? `${process.pid}`));
  const first = 2 ** 30 + thread * 256;
  const hasWideRange = isMapped(first + 255);
  for (let slot = 0; ; slot++) {
    // A rootless container has only 65,536 uids. There, use the range that systemd reserves for dynamic users.
    const uid = hasWideRange ? first + slot : 61_184 + ((thread * 64) % 4096) + slot;
    if (inUse.has(uid)) continue;
    inUse.add(uid);
    return uid;
  }
}

export function returnUid(uid: number): void {
  inUse.delete(uid);
}

function isMapped(uid: number): boolean {
  const ranges = ignoreErrors(() => readFileSync('/proc/self/uid_map', 'utf8'));
  // A kernel without user namespaces has no such file, and maps every uid.
  if (ranges === undefined) return true;
  return ranges.split('\n').some((line) => {
    const [first = 0, , count = 0] = line.trim().split(/\s+/).map(Number);
    return uid >= first && uid < first + count;
  });
}
