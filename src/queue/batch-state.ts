import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { string } from '../core/model/schema.js';
import { readStored, writeStored } from '../store/stored-file.js';

/** `batch` is absent once the batch has finished. */
const StateSchema = z.object({ batch: string.optional(), toolchains: z.record(string, string) });

/** What an output folder stores about the queue: the id of its unfinished batch, and the toolchains of its results. */
export class BatchState {
  /** Queue names and job ids are derived from this id, so only a resumed batch finds old jobs. */
  readonly id: string;
  /** Versions, by `toolchainName`. */
  readonly toolchains: Map<string, string>;
  readonly #path: string;

  constructor(out: string, fresh = false) {
    this.#path = join(out, 'store', 'queue.json.gz');
    const stored = fresh ? undefined : readStored(this.#path, StateSchema);
    this.id = stored?.batch ?? randomUUID();
    this.toolchains = new Map(Object.entries(stored?.toolchains ?? {}));
  }

  save({ finished }: { readonly finished: boolean }): void {
    writeStored(this.#path, { batch: finished ? undefined : this.id, toolchains: Object.fromEntries(this.toolchains) });
  }
}
