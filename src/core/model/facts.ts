import type { NamedFile } from './program.js';

export const ISOLATION_SETTINGS = ['auto', 'sandbox', 'user', 'none'] as const;

export type IsolationSetting = (typeof ISOLATION_SETTINGS)[number];

export type Isolation = Exclude<IsolationSetting, 'auto'>;

export type Limit = 'cpu' | 'wall' | 'memory' | 'output';

/** Why a run ended. The first reason is recorded, and never overwritten. */
export type Ending =
  | { readonly kind: 'exit'; readonly status: number }
  | { readonly kind: 'signal'; readonly signal: string }
  /** It passed a limit: the runner stopped it there, or found so when it ended. */
  | { readonly kind: 'limit'; readonly limit: Limit }
  /** The caller ended the conversation. */
  | { readonly kind: 'stopped' };

/** A figure that could not be measured is null. */
export interface Usage {
  readonly cpuMs: number | null;
  readonly wallMs: number | null;
  readonly memoryKb: number | null;
}

/** What happened in one run, with no opinion on it. */
export interface Facts {
  readonly ending: Ending;
  readonly usage: Usage;
  /** Up to the output limit. Empty after a conversation, whose listener has had it. */
  readonly stdout: Buffer;
  /** Its start and its end, when it is long. */
  readonly stderr: Buffer;
  /** Those of the files asked for that exist. */
  readonly files: readonly NamedFile[];
}
