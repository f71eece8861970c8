/** The messages between the page and a worker that runs Python. */
import type { NamedFile } from '../../core/model/program.js';
import type { Ending, RunRequest } from '../../core/runner.js';

/** What every worker needs in order to start an interpreter. */
export interface Installation {
  readonly wasm: WebAssembly.Module;
  /** A zip of the standard library, with the paths that its files have below `/`. */
  readonly library: Uint8Array;
}

/** The content of a working folder. `folders` includes the empty ones. */
export interface Folder {
  readonly files: readonly NamedFile[];
  readonly folders: readonly string[];
}

/** One start of the interpreter. */
export interface Job extends Folder {
  readonly command: RunRequest['command'];
  readonly env: Readonly<Record<string, string>>;
  /** For a pipe, `input` is only what has been sent so far. */
  readonly stdin: 'file' | 'terminal' | 'pipe';
  readonly input: Uint8Array;
  readonly inputEnded: boolean;
  /** Whether the browser can suspend a program until more input comes. If not, the job ends at that point. */
  readonly canSuspend: boolean;
  /** Decides all the random bytes that the program gets from the system. */
  readonly seed: number;
  readonly outputBytes: number;
  readonly memoryBytes: number;
  readonly returnsFolder: boolean;
}

export type ToWorker =
  | { readonly kind: 'install'; readonly installation: Installation }
  | { readonly kind: 'run'; readonly job: Job }
  | { readonly kind: 'input'; readonly bytes: Uint8Array; readonly ended: boolean };

export type FromWorker =
  | { readonly kind: 'started' }
  | { readonly kind: 'output'; readonly stream: 'stdout' | 'stderr'; readonly bytes: Uint8Array }
  /** The program has read all that was sent to its pipe. */
  | { readonly kind: 'waiting' }
  | JobEnd
  | { readonly kind: 'failed'; readonly detail: string };

export interface JobEnd extends Folder {
  readonly kind: 'ended';
  readonly ending: Ending;
  readonly waits: readonly number[];
  /** For how long it ran, without its waits for input. */
  readonly ms: number;
  /** How much the interpreter's memory grew. */
  readonly memoryBytes: number;
}

/** The ways in which a browser fails to run a program that an installed Python may run well. */
export const BROWSER_FAULTS = {
  stack: "the browser's stack is full",
  memory: 'the browser refused to give more memory',
  files: 'the program wrote more to files than the page can hold',
  unrepeatable: 'the program printed something else when it was run again on the same input',
} as const;
