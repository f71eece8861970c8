/**
 * The judge that is many machines. The coordinator and the workers find each other on a board (`board.ts`), and
 * `crew.ts` settles whom the batch runs on. Jobs go down a BullMQ queue for each set of toolchains (`lane.ts`), and
 * name their files by hash (`parcel.ts`). The other end of all this is `serve.ts`.
 */

import type { IsolationSetting } from '../core/model/isolation.js';
import type { Executor } from '../core/run/run-units.js';
import { parseAddress } from './address.js';
import { Coordinator } from './coordinator.js';
import { Crew } from './crew.js';
import { removeExpiredLanes } from './expiry.js';
import { Link } from './link.js';
import { Memo } from './memo.js';
import { graceMs, unlessAborted } from './timers.js';

export interface QueueOptions {
  /** The least that a worker must have. */
  readonly isolation: IsolationSetting;
  readonly out: string;
  readonly fresh?: boolean;
  readonly cold?: boolean;
  readonly signal?: AbortSignal;
  readonly onWarning?: (warning: string) => void;
}

/** Enough for workers that join later to find jobs waiting. */
const LEAST_CAPACITY = 128;

export async function withQueueExecutor<T>(
  url: string,
  options: QueueOptions,
  work: (judge: Executor) => Promise<T>,
): Promise<T> {
  const [address, grace] = [parseAddress(url), graceMs()];
  const memo = new Memo(options.out, options.fresh ?? false);
  const end = new AbortController();
  const { signal } = end;
  const interrupt = (): void => end.abort(options.signal?.reason);
  const warned = new Set<string>();
  const warn = (warning: string): void => {
    if (!warned.has(warning)) options.onWarning?.(warning);
    warned.add(warning);
  };
  options.signal?.throwIfAborted();
  options.signal?.addEventListener('abort', interrupt);
  const link = new Link(address);
  let crew: Crew | undefined;
  let coordinator: Coordinator | undefined;
  let finished = false;
  try {
    await unlessAborted(signal, link.prove());
    crew = new Crew(link, { memo, graceMs: grace, end, warn });
    const terms = await crew.gather(options.isolation);
    // Workers do this too, so a failure here leaves nothing for good.
    removeExpiredLanes(link).catch(() => {});
    coordinator = new Coordinator(link, crew, { batch: memo.batch, terms, cold: options.cold ?? false, signal, warn });
    const result = await work({
      isolation: terms.isolation,
      supervised: terms.supervised,
      capacity: Math.max(LEAST_CAPACITY, 2 * crew.jobs),
      toolchainVersion: crew.version.bind(crew),
      run: coordinator.judge.bind(coordinator),
    });
    memo.finish();
    finished = true;
    return result;
  } finally {
    options.signal?.removeEventListener('abort', interrupt);
    end.abort();
    await Promise.all([crew?.close(), coordinator?.close(finished)]);
    link.close();
  }
}
