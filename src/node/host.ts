import { availableParallelism } from 'node:os';
import type { IsolationSetting } from '../core/model/facts.js';
import type { Language } from '../core/model/program.js';
import { once } from '../core/once.js';
import { type Executable, findToolchain, type Toolchain, toolchainPaths } from '../core/run/build.js';
import { Slots } from '../core/run/slots.js';
import type { Box, Runner } from '../core/runner.js';
import { cacheFolder } from './files/cache.js';
import { openRunner } from './runners/open-runner.js';
import { findTool, type Tool } from './toolchain.js';

export interface SessionOptions {
  readonly isolation?: IsolationSetting;
  /** How many programs run at once. By default, one a processor. */
  readonly jobs?: number;
  /** Starts a new interpreter for every Python test. */
  readonly cold?: boolean;
  /** Ends all programs, and rejects with its reason. */
  readonly signal?: AbortSignal;
}

/** Sessions that run side by side share their slots, in place of `jobs`. */
type SharingOptions = SessionOptions & { readonly slots?: Slots };

/** Runs `work` in a session, and leaves nothing running afterwards. `hide` lists the folders that programs must not see. */
export async function withSession<T>(
  options: SharingOptions,
  hide: readonly string[],
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const { signal } = options;
  const python = await findTool('python3', { forOthers: options.isolation === 'user' });
  signal?.throwIfAborted();
  const runner = await openRunner({ isolation: options.isolation ?? 'auto', python, hide: [...hide, cacheFolder()] });
  const abort = (): void => void runner.close();
  signal?.addEventListener('abort', abort);
  try {
    signal?.throwIfAborted();
    const result = await work(new Session(runner, options, python));
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener('abort', abort);
    await runner.close();
  }
}

/** What all the judging of one command shares: the runner, the jobs, and what need be found out only once. */
export class Session {
  readonly slots: Slots;
  readonly warm: boolean;
  readonly #signal: AbortSignal | undefined;
  readonly #tools: Map<string, Promise<Tool | undefined>>;

  constructor(
    readonly runner: Runner,
    options: SharingOptions,
    python: Tool | undefined,
  ) {
    this.slots = options.slots ?? new Slots(options.jobs ?? availableParallelism());
    this.warm = runner.supervised && !options.cold;
    this.#signal = options.signal;
    this.#tools = new Map([['python3', Promise.resolve(python)]]);
  }

  toolchain(language: Language): Promise<Toolchain> {
    const forOthers = this.runner.isolation === 'user';
    return findToolchain(language, (name) => once(this.#tools, name, () => findTool(name, { forOthers })));
  }

  openBox({ files, toolchain }: Executable): Promise<Box> {
    return this.runner.open({ files, toolchainPaths: toolchainPaths(toolchain) });
  }

  /** An interrupt makes runs fail, and that must not be recorded as anyone's result. */
  throwIfInterrupted(): void {
    this.#signal?.throwIfAborted();
  }
}
