import type { Limit } from './limits.js';
import type { Usage } from './outcome.js';
import type { NamedFile } from './program.js';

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
  /** Cut at the output limit. Empty after a conversation, because the listener has received it. */
  readonly stdout: Uint8Array;
  /** When stderr is long, only its start and its end. */
  readonly stderr: Uint8Array;
  /** The files that were asked for and exist. */
  readonly files: readonly NamedFile[];
}

/** Whether the program ended by itself, with status 0. */
export function endedWell({ ending }: Facts): boolean {
  return ending.kind === 'exit' && ending.status === 0;
}
