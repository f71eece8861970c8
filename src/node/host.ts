import { availableParallelism } from 'node:os';
import { type Host, MissingToolError, type Tool } from '../core/host.js';
import { once } from '../core/once.js';
import { JobSlots } from '../core/run/slots.js';
import type { IsolationSetting, Runner } from '../core/runner.js';
import { cacheFolder, DISK_CACHE } from './files/cache.js';
import { SUPPORT } from './files/package.js';
import { openRunner } from './runners/open-runner.js';
import { findTool, installCommand } from './toolchain.js';

export interface HostOptions {
  readonly isolation?: IsolationSetting;
  /** How many programs run at once. The default is the number of processors. */
  readonly jobs?: number;
  /** Starts a new interpreter for every Python test. */
  readonly cold?: boolean;
  /** Aborting it ends all programs, and the work rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Hosts that run at the same time can share `slots`. Then `jobs` is ignored. */
type SharingOptions = HostOptions & { readonly slots?: JobSlots };

/** Runs `work` with a host, and leaves nothing running afterwards. `hide` lists the folders that programs must not see. */
export async function withHost<T>(
  options: SharingOptions,
  hide: readonly string[],
  work: (host: Host) => Promise<T>,
): Promise<T> {
  const { signal } = options;
  const python = await findTool('python3', { forOthers: options.isolation === 'user' });
  signal?.throwIfAborted();
  const runner = await openRunner({ isolation: options.isolation ?? 'auto', python, hide: [...hide, cacheFolder()] });
  const abort = (): void => void runner.close();
  signal?.addEventListener('abort', abort);
  try {
    signal?.throwIfAborted();
    const result = await work(nodeHost(runner, options, python));
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener('abort', abort);
    await runner.close();
  }
}

export function nodeHost(runner: Runner, options: SharingOptions, python: Tool | undefined): Host {
  const tools = new Map([['python3', Promise.resolve(python)]]);
  return {
    ...SUPPORT,
    runner,
    slots: options.slots ?? new JobSlots(options.jobs ?? availableParallelism()),
    warm: runner.supervised && !options.cold,
    signal: options.signal,
    platform: `${process.platform}-${process.arch}`,
    cache: DISK_CACHE,
    async findTool(name) {
      const tool = await once(tools, name, () => findTool(name, { forOthers: runner.isolation === 'user' }));
      if (!tool) throw new MissingToolError({ kind: 'missing-tool', tool: name, install: installCommand(name) });
      return tool;
    },
  };
}
