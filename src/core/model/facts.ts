import type { Limit } from './limits.js';
import type { Usage } from './outcome.js';
import type { NamedFile } from './program.js';

/** Why a run ended. The first reason is recorded, and never overwritten. */
export type Ending =
  | { readonly kind: 'exit'; readonly status: number }
  | { readonly kind: 'signal'; readonly signal: string }
  /** It passed a limit: the runner stopped it there, or found so when it ended. */
  | { readonly kind: 'limit'; readonly limit: Limit }
  /** The caller ended the conversation. */
  | { readonly kind: 'stopped' };

/** What happened in one run, with no opinion on it. */
export interface Facts {
  readonly ending: Ending;
  readonly usage: Usage;
  /** Up to the output limit. Empty after a conversation, whose listener has had it. */
  readonly stdout: Uint8Array;
  /** Its start and its end, when it is long. */
  readonly stderr: Uint8Array;
  /** Those of the files asked for that exist. */
  readonly files: readonly NamedFile[];
}

/** Whether the program ended by itself, with status 0. */
export function endedWell({ ending }: Facts): boolean {
  return ending.kind === 'exit' && ending.status === 0;
}
