/**
 * A record holds one submission's files and outcomes. It is written once, as soon as the submission is judged, and
 * never changed: judging it again writes `KEY.N+1`, so an earlier grading still finds its own evidence.
 */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { boolean, type Data, string } from '../core/model/schema.js';
import { OutcomeSchema } from '../core/schemas.js';
import { readStored, writeStored } from './stored-file.js';

const RecordSchema = z.object({
  /** The student's own files, in base64. */
  files: z.array(z.object({ path: string, content: string, executable: boolean.optional() })),
  versions: z.object({ aval: string, toolchain: string.nullable() }),
  /** By the key of each unit. */
  outcomes: z.record(string, z.array(OutcomeSchema)),
});

export type SubmissionRecord = Data<typeof RecordSchema>;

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
    writeStored(join(recordsFolder(this.#out), name), record);
    this.#newest.set(key, number);
    return name;
  }
}

export function readRecord(out: string, name: string): SubmissionRecord | undefined {
  return readStored(join(recordsFolder(out), name), RecordSchema);
}

export function recordsFolder(out: string): string {
  return join(out, 'store', 'records');
}
