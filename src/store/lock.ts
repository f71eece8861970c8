/**
 * One writer to an output folder at a time. Each contender makes a claim of its own, an empty file whose name says who
 * it is, and only then looks for others. Of two that overlap, at least one sees the other, so both never go on. No name
 * is ever used twice, so removing a dead process's claim cannot remove a live one, as it can with one shared lock file.
 */
import { randomBytes, randomInt } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { errorCode, InputError } from '../core/messages/errors.js';
import { writeError } from '../node/files/write.js';
import { removeLeftovers } from './prune.js';

interface Claim {
  readonly path: string;
  readonly pid: number;
  /** The start time, which distinguishes the process from a later one with the same pid. Empty if it is unknown. */
  readonly started: string;
  readonly host: string;
}

/** Two processes that start together may both withdraw their claims, so each tries again after a random pause. */
const ATTEMPTS = 5;
const HOST = encodeURIComponent(hostname());

export async function withLock<T>(out: string, work: () => Promise<T>): Promise<T> {
  const claim = await acquire(out);
  try {
    removeLeftovers(out);
    return await work();
  } finally {
    rmSync(claim, { force: true });
  }
}

async function acquire(out: string): Promise<string> {
  const folder = join(out, 'store', 'lock');
  const started = statusOf(process.pid)?.started ?? '';
  for (let attempt = 1; ; attempt++) {
    const own = join(folder, `${process.pid}-${started}-${randomBytes(6).toString('hex')}@${HOST}`);
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(own, '', { flag: 'wx' });
    } catch (error) {
      throw writeError(out, error);
    }
    const others = claimsIn(folder).filter(({ path }) => path !== own);
    const holder = others.find(mayBeAlive);
    if (!holder) {
      for (const { path } of others) rmSync(path, { force: true });
      return own;
    }
    rmSync(own, { force: true });
    if (attempt === ATTEMPTS) throw inUse(out, holder);
    await setTimeout(randomInt(5, 60));
  }
}

function claimsIn(folder: string): Claim[] {
  return readdirSync(folder).flatMap((name) => {
    const [, pid, started = '', host = ''] = /^([1-9]\d*)-(\d*)-\w+@(.*)$/.exec(name) ?? [];
    return pid ? [{ path: join(folder, name), pid: Number(pid), started, host }] : [];
  });
}

function mayBeAlive({ pid, started, host }: Claim): boolean {
  if (host !== HOST) return true;
  const status = statusOf(pid);
  if (status) return !status.ended && (started === '' || started === status.started);
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** From Linux's /proc. A killed process stays there, as a zombie, until its parent collects it. */
function statusOf(pid: number): { ended: boolean; started: string } | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return { ended: fields[0] === 'Z' || fields[0] === 'X', started: fields[19] ?? '' };
  } catch {
    return undefined;
  }
}

function inUse(out: string, { pid, host, path }: Claim): InputError {
  const elsewhere = host === HOST ? '' : `. If it is no longer running there, delete ${path}`;
  return new InputError(
    `${out}: another aval (process ${pid} on ${host}) is writing to this folder. Wait for it to finish${elsewhere}`,
  );
}
