/**
 * A record holds one submission's files and outcomes. It is written once, as soon as the submission is judged, and
 * never changed: judging it again writes `KEY.N+1`, so an earlier grading still finds its own evidence.
 */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Outcome } from '../core/model/outcome.js';
import { readSealed, writeSealed } from './sealed.js';

export interface SubmissionRecord {
  /** The student's own files, in base64. */
  readonly files: readonly { readonly path: string; readonly content: string; readonly executable?: boolean }[];
  readonly versions: { readonly aval: string; readonly toolchain: string | null };
  /** By the key of each unit. */
  readonly outcomes: Readonly<Record<string, readonly Outcome[]>>;
}

export class Records {
  readonly #out: string;
  readonly #newest = new Map<string, number>();

  constructor(out: string) {
    this.#out = out;
    for (const name of existsSync(recordsFolder(out)) ? readdirSync(recordsFolder(out)) : []) {
      const [, key, number] = /^(\w+)\.(\d+)\.json\.gz$/.exec(name) ?? [];
      if (key) this.#newest.set(key, Math.max(Number(number), this.#newest.get(key) ?? 0));
    }
  }

  /** The name of the latest record under a key. */
  newest(key: string): string | undefined {
    return this.#newest.has(key) ? `${key}.${this.#newest.get(key)}.json.gz` : undefined;
  }

  /** Returns its name. */
  add(key: string, record: SubmissionRecord): string {
    const number = (this.#newest.get(key) ?? 0) + 1;
    const name = `${key}.${number}.json.gz`;
    writeSealed(join(recordsFolder(this.#out), name), record);
    this.#newest.set(key, number);
    return name;
  }
}

export function readRecord(out: string, name: string): SubmissionRecord | undefined {
  return readSealed(join(recordsFolder(out), name));
}

export function recordsFolder(out: string): string {
  return join(out, 'store', 'records');
}
