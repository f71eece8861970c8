import { existsSync, readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { withLock } from '../../src/store/lock.js';
import { folderWith } from '../support/folder.js';
import { needs } from '../support/needs.js';

test('a second writer is told which process holds the lock, and gets the lock afterwards', async () => {
  const out = folderWith();
  await withLock(out, () =>
    expect(withLock(out, async () => {})).rejects.toThrow(`process ${process.pid} on ${hostname()}`),
  );
  expect(await withLock(out, async () => 'done')).toBe('done');
  expect(readdirSync(join(out, 'store/lock'))).toEqual([]);
});

test('two writers never hold the lock at the same time', async () => {
  const out = folderWith();
  let inside = 0;
  const seen: number[] = [];
  const work = async () => {
    seen.push(++inside);
    await setTimeout(10);
    inside--;
  };
  await Promise.allSettled(Array.from({ length: 8 }, () => withLock(out, work)));
  expect(new Set(seen)).toEqual(new Set([1]));
});

test('a claim is ignored when another process now has its pid', async (context) => {
  needs(context, existsSync('/proc/self/stat'), '/proc');
  const out = folderWith({ [`store/lock/${process.pid}-1-ab@${encodeURIComponent(hostname())}`]: '' });
  await withLock(out, async () => expect(readdirSync(join(out, 'store/lock'))).toHaveLength(1));
});

test('a claim from another host is respected, and the message says how to remove it', async () => {
  const out = folderWith({ 'store/lock/7-1-ab@elsewhere': '' });
  await expect(withLock(out, async () => {})).rejects.toThrow(/process 7 on elsewhere.*delete .*7-1-ab@elsewhere/);
});
