import { translate } from './messages/catalogue.js';
import { JudgeError } from './messages/errors.js';
import { findingMessages } from './messages/findings.js';
import type { Finding } from './model/finding.js';
import type { NamedFile } from './model/program.js';
import type { Slots } from './run/slots.js';
import type { Runner } from './runner.js';

/** All that the core needs from the platform. `node/host.ts` provides it for Node.js. */
export interface Host extends SupportFiles {
  readonly runner: Runner;
  readonly slots: Slots;
  /** Whether a Python test may be forked from an interpreter that is already running. */
  readonly warm: boolean;
  /** Whether many dialogues with a warm program may share one run. See `run/walk.ts`. */
  readonly walks?: boolean;
  /** Aborted when the user interrupts. Runs then fail, and those failures must not become anyone's result. */
  readonly signal?: AbortSignal;
  /** The operating system and the processor, such as `linux-x64`. */
  readonly platform: string;
  readonly cache: Cache;
  /** Without it, no build uses a precompiled file. */
  readonly precompiled?: PrecompiledStore;
  /** Rejects with a `MissingToolError` when the machine has no such tool. */
  findTool(name: string): Promise<Tool>;
}

/** The files that ship with aval: those in `core/support`, and the grammars. */
export interface SupportFiles {
  supportFile(name: string): Uint8Array;
}

/** A compiler, an interpreter or a test framework. */
export interface Tool {
  readonly path: string;
  /** Changes whenever the tool does. Python's also changes with its packages. */
  readonly version: string;
  /** The folders in which it is installed. */
  readonly paths: readonly string[];
  /** The modules that the user can import but programs cannot, such as those in `~/.local`, each with its folder. */
  unseenModules?(): ReadonlyMap<string, string>;
  /** The version of a Python package that programs can import. */
  packageVersion?(name: string): string | undefined;
}

/** Keeps files that are slow to make. A key is plain data that holds everything the files depend on. */
export interface Cache {
  get(key: unknown): readonly NamedFile[] | undefined;
  set(key: unknown, files: readonly NamedFile[]): void;
}

/** Keeps the large files that make builds quicker, in folders that a box can show read-only. */
export interface PrecompiledStore {
  /** The folder's absolute path. Undefined while it is being made, and when it cannot be made or would not save time. */
  folderOf(files: PrecompiledFiles): Promise<string | undefined>;
}

export interface PrecompiledFiles {
  readonly key: unknown;
  /** The number of builds from which making the files saves time. */
  readonly paysAfter: number;
  /** What the files depend on besides the key, such as the text of the system's headers. */
  describe(): Promise<Uint8Array>;
  make(): Promise<readonly NamedFile[]>;
}

/** Calls `make` only if the cache has nothing under this key. */
export async function cached(
  { cache }: Host,
  key: unknown,
  make: () => Promise<readonly NamedFile[]>,
): Promise<readonly NamedFile[]> {
  const known = cache.get(key);
  if (known) return known;
  const made = await make();
  cache.set(key, made);
  return made;
}

/** The folder of a Python module, such as `numpy.linalg`, if the user has that module but programs cannot import it. */
export async function unseenModuleFolder(host: Host, module: string): Promise<string | undefined> {
  const python = await host.findTool('python3').catch(() => undefined);
  return python?.unseenModules?.().get(module.replace(/\..*/, ''));
}

export class MissingToolError extends JudgeError {
  constructor(readonly finding: Extract<Finding, { kind: 'missing-tool' }>) {
    super(translate(findingMessages, (m) => m['missing-tool'](finding)));
  }
}
