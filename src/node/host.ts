import { availableParallelism } from 'node:os';
import { type Host, MissingToolError, type Tool } from '../core/host.js';
import type { Locale } from '../core/messages/catalogue.js';
import { doctorMessages } from '../core/messages/doctor.js';
import { once } from '../core/once.js';
import { JobSlots } from '../core/run/slots.js';
import type { IsolationSetting, Runner } from '../core/runner.js';
import { cacheFolder, diskCache } from './files/cache.js';
import { SUPPORT } from './files/package.js';
import { precompiledStore } from './files/precompiled-store.js';
import { findPython } from './find-python.js';
import { openRunner } from './runners/open-runner.js';
import { findFramework, isFramework } from './test-frameworks.js';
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

interface AllOptions extends HostOptions {
  /** Hosts that run at the same time can share `slots`. Then `jobs` is ignored. */
  readonly slots?: JobSlots;
  /** Uses nothing that an earlier host put in the cache. */
  readonly fresh?: boolean;
  /** How many programs the command will probably build. The default is 1. */
  readonly expectedBuilds?: number;
  readonly locale?: Locale;
  readonly onWarning?: (warning: string) => void;
}

/** One process may open many hosts, as `check --watch` and a worker do. */
let saidUnconfined = false;

/** Runs `work` with a host, and leaves nothing running afterwards. `hide` lists the folders that programs must not see. */
export async function withHost<T>(
  options: AllOptions,
  hide: readonly string[],
  work: (host: Host) => Promise<T>,
): Promise<T> {
  const { signal } = options;
  const python = await findPython(options.isolation);
  signal?.throwIfAborted();
  const runner = await openRunner({ isolation: options.isolation ?? 'auto', python, hide: [...hide, cacheFolder()] });
  const abort = (): void => void runner.close();
  signal?.addEventListener('abort', abort);
  try {
    signal?.throwIfAborted();
    if (runner.isolation === 'none') warnIfUnexpected(options);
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

/**
 * Says that `auto` found no sandbox. Only Linux can have one. Elsewhere the commands that use `auto` by default stay
 * silent: they run the user's own program, and the user could do nothing about the warning.
 */
function warnIfUnexpected({ isolation, locale = 'en', onWarning }: AllOptions): void {
  const unexpected = isolation === 'auto' || (isolation === undefined && process.platform === 'linux');
  if (!unexpected || saidUnconfined || !onWarning) return;
  saidUnconfined = true;
  onWarning(doctorMessages[locale].unconfined);
}

export function nodeHost(runner: Runner, options: AllOptions, python: Tool | undefined): Host {
  const tools = new Map([['python3', Promise.resolve(python)]]);
  const cache = diskCache(options.fresh ?? false);
  // Under `user` a build cannot read the cache. Precompiled files have been compared with usual builds only on Linux.
  const canPrecompile = process.platform === 'linux' && runner.isolation !== 'user';
  return {
    ...SUPPORT,
    runner,
    slots: options.slots ?? new JobSlots(options.jobs ?? availableParallelism()),
    warm: runner.supervised && !options.cold,
    walks: process.env.AVAL_WALK !== 'off',
    signal: options.signal,
    platform: `${process.platform}-${process.arch}`,
    cache,
    precompiled: canPrecompile ? precompiledStore(cache, options.expectedBuilds ?? 1) : undefined,
    async findTool(name) {
      const tool = await once(tools, name, () =>
        isFramework(name) ? findFramework(name, python) : findTool(name, { forOthers: runner.isolation === 'user' }),
      );
      if (!tool) throw new MissingToolError({ kind: 'missing-tool', tool: name, install: installCommand(name) });
      return tool;
    },
  };
}
