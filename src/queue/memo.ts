import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { readSealed, writeSealed } from '../store/sealed.js';

interface Stored {
  /** Absent once the batch has finished. */
  readonly batch?: string;
  readonly toolchains: Readonly<Record<string, string>>;
}

/** What an output folder remembers of the queue: the batch that it has under way, and the toolchains of its results. */
export class Memo {
  /** Every lane's name and job's id comes from it, so only a batch that was cut short finds old jobs. */
  readonly batch: string;
  readonly #path: string;
  readonly #toolchains: Map<string, string>;

  constructor(out: string, fresh: boolean) {
    this.#path = join(out, 'store', 'queue.json.gz');
    const stored = fresh ? undefined : readSealed<Stored>(this.#path);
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
    const stored: Stored = { batch, toolchains: Object.fromEntries(this.#toolchains) };
    writeSealed(this.#path, stored);
  }
}
