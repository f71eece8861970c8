import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { string } from '../core/model/schema.js';
import { readStored, writeStored } from '../store/stored-file.js';

/** `batch` is absent once the batch has finished. */
const StateSchema = z.object({ batch: string.optional(), toolchains: z.record(string, string) });

/** What an output folder remembers of the queue: the batch that it has under way, and the toolchains of its results. */
export class Memo {
  /** Every lane's name and job's id comes from it, so only a batch that was cut short finds old jobs. */
  readonly batch: string;
  readonly #path: string;
  readonly #toolchains: Map<string, string>;

  constructor(out: string, fresh: boolean) {
    this.#path = join(out, 'store', 'queue.json.gz');
    const stored = fresh ? undefined : readStored(this.#path, StateSchema);
    this.batch = stored?.batch ?? randomUUID();
    this.#toolchains = new Map(Object.entries(stored?.toolchains ?? {}));
  }

  version(toolchain: string): string | undefined {
    return this.#toolchains.get(toolchain);
  }

  /** Comes before the first job of every lane, which is when the batch too must be on disk. */
  remember(toolchain: string, version: string): void {
    this.#toolchains.set(toolchain, version);
    this.#write(this.batch);
  }

  finish(): void {
    this.#write(undefined);
  }

  #write(batch: string | undefined): void {
    writeStored(this.#path, { batch, toolchains: Object.fromEntries(this.#toolchains) });
  }
}
