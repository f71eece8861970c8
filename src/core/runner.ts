/**
 * A runner starts programs and reports facts. It knows nothing about languages or verdicts. A fault of the runner or
 * the machine, such as a command that cannot be started, is thrown and never reported as facts.
 */

import type { Limit } from './model/limits.js';
import type { Usage } from './model/outcome.js';
import type { NamedFile } from './model/program.js';
import type { Limits } from './model/test.js';

export interface Runner {
  readonly isolation: Isolation;
  /** Whether it measures and limits CPU time and memory, and can tell when a program waits for input. */
  readonly supervised: boolean;
  open(spec: BoxSpec): Promise<Box>;
  /** Closes every box that is still open. Runs under way are rejected, and so is any later call. */
  close(): Promise<void>;
}

export interface BoxSpec {
  /** Every fresh working folder starts with these. */
  readonly files: readonly NamedFile[];
  /** The absolute paths where the toolchains are installed, which a sandbox must show. */
  readonly toolchainPaths: readonly string[];
}

/** An isolated place where one program runs, one command at a time. */
export interface Box {
  /** Replaces the files that each new working folder starts with. After a build, these include what the build made. */
  load(files: readonly NamedFile[]): Promise<void>;
  /** Runs a command on `input`. Its stdin is a private regular file, unless the request is `typed`. */
  run(request: RunRequest, input: Uint8Array): Promise<Facts>;
  /**
   * Does these runs in order, each as `run` would, with less work for each. It starts no more of them after a fault, or
   * once they have taken a moment. Returns the facts of those that it did. It throws only if there are none.
   */
  runSeries?(runs: readonly Run[]): Promise<Facts[]>;
  /** Starts a command whose stdin and stdout are pipes. */
  converse(request: RunRequest, listener: Listener): Conversation;
  /**
   * Starts a `warm` command once for many conversations, and copies its process where they differ. It may stop at any
   * point, such as when the program cannot be copied faithfully.
   */
  walk?(request: RunRequest, listener: WalkListener): Promise<void>;
  close(): Promise<void>;
}

export interface RunRequest {
  /** The first word is an absolute path, or `./NAME` for a file of the working folder. */
  readonly command: readonly string[];
  /** Added to the fixed, minimal environment. */
  readonly env?: Readonly<Record<string, string>>;
  readonly limits: Limits;
  /** Files to add to the working folder for this run. */
  readonly files?: readonly NamedFile[];
  /** The regular files to read from the working folder after the run. */
  readonly collect?: readonly string[] | 'all';
  /** The next run uses this run's working folder. */
  readonly keepFolder?: boolean;
  /** `PYTHON SCRIPT ARGS...` may be forked from a warm interpreter. Any other command starts as usual. */
  readonly warm?: boolean;
  /**
   * Stdin and stdout are a terminal that echoes nothing. Each time that the program waits for input it gets one line, and
   * after the last line the end of input. Only a supervised runner can do this.
   */
  readonly typed?: boolean;
}

export interface Run {
  readonly request: RunRequest;
  readonly input: Uint8Array;
}

/** A promise when the receiver has too much unread input. It resolves when the sender may go on. */
export type Backlog = Promise<void> | undefined;

export interface Listener {
  /** While there is a backlog, the runner reads no more output, and the program's wall time does not count. */
  onOutput(chunk: Uint8Array): Backlog;
  /** The program has closed its stdout. This may not be called when it simply exits. */
  onOutputEnd?(): void;
  /**
   * Called when the program has read all its input, all its output has been delivered, and it is waiting for more
   * input.
   */
  onWaiting(): void;
}

export interface Conversation {
  /** Never fails: what the program does not read is dropped when it ends. */
  send(bytes: Uint8Array): Backlog;
  /** Closes the program's stdin, after all that was sent. */
  endInput(): void;
  /** Extends the wall limit, to make up for time that the other side took. */
  extendWall(ms: number): void;
  stop(): void;
  /** Settles after the last call to the listener. */
  readonly facts: Promise<Facts>;
}

/** A branch is one path through a walk. Its facts count from the start of the program, as if it had run alone. */
export interface WalkListener {
  /** Output of the present branch. Returns false to stop that branch. */
  onOutput(chunk: Uint8Array): boolean;
  /**
   * The present branch waits for input. It becomes one branch for each input that is returned, and these are followed
   * in order, each to its end. With no input, it is stopped.
   */
  onRead(facts: Facts): readonly WalkInput[];
  /** The present branch has ended. It has no facts if it could not go on faithfully. */
  onEnd(facts: Facts | undefined): void;
}

export interface WalkInput {
  readonly bytes: Uint8Array;
  /** The end of input follows these bytes. */
  readonly isLast: boolean;
}

/** Why a run ended. The first reason is recorded, and never overwritten. */
export type Ending =
  | { readonly kind: 'exit'; readonly status: number }
  | { readonly kind: 'signal'; readonly signal: string }
  /** It exceeded a limit. The runner either stopped it, or noticed when it ended. */
  | { readonly kind: 'limit'; readonly limit: Limit }
  /** The caller ended the conversation. */
  | { readonly kind: 'stopped' };

/** What happened in one run. Facts contain no verdict. */
export interface Facts {
  readonly ending: Ending;
  readonly usage: Usage;
  /** The part of the wall time that it spent waiting for a free CPU, if the runner measures that. */
  readonly queuedMs?: number;
  /** From a runner that cannot measure that: whether no processor of the machine was idle. */
  readonly machineBusy?: boolean;
  /** Cut at the output limit. Empty after a conversation, because the listener has received it. */
  readonly stdout: Uint8Array;
  /** After a typed run: for each time that the program waited for input, how many bytes it had printed by then. */
  readonly waits?: readonly number[];
  /** When stderr is long, only its start and its end. */
  readonly stderr: Uint8Array;
  /** The files that were asked for and exist. */
  readonly files: readonly NamedFile[];
}

/** Whether the program ended by itself, with status 0. */
export function endedWell({ ending }: Facts): boolean {
  return ending.kind === 'exit' && ending.status === 0;
}

/** Weakest first. */
export const ISOLATIONS = ['none', 'user', 'sandbox'] as const;
export const ISOLATION_SETTINGS = ['auto', 'sandbox', 'user', 'none'] as const;

export type Isolation = (typeof ISOLATIONS)[number];
export type IsolationSetting = (typeof ISOLATION_SETTINGS)[number];
