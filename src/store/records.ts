/**
 * A record holds one submission's files and outcomes. It is written once, as soon as the submission is judged, and
 * never changed. Its file is `KEY.N.json.gz`. Judging the submission again writes number N+1, so an earlier grading
 * still finds its own evidence.
 */
import { join } from 'node:path';
import * as z from 'zod';
import type { NamedFile } from '../core/model/program.js';
import { boolean, type Data, string } from '../core/model/schema.js';
import { OutcomeSchema } from '../core/schemas.js';
import { namesIn, readStored, writeStored } from './stored-file.js';

const RecordSchema = z.object({
  /** The student's own files, in base64. */
  files: z.array(z.object({ path: string, content: string, executable: boolean.optional() })),
  versions: z.object({ aval: string, toolchain: string.nullable() }),
  /** By the key of each unit. */
  outcomes: z.record(string, z.array(OutcomeSchema)),
});

const FilesSchema = RecordSchema.pick({ files: true });

export type SubmissionRecord = Data<typeof RecordSchema>;

/** For each submission key, the number of its newest record. */
export function newestRecordNumbers(out: string): Map<string, number> {
  const newest = new Map<string, number>();
  for (const name of namesIn(recordsFolder(out))) {
    const [, key, number] = /^(\w+)\.(\d+)\.json\.gz$/.exec(name) ?? [];
    if (key) newest.set(key, Math.max(Number(number), newest.get(key) ?? 0));
  }
  return newest;
}

export function recordName(key: string, number: number): string {
  return `${key}.${number}.json.gz`;
}

export function writeRecord(out: string, name: string, record: SubmissionRecord): void {
  writeStored(join(recordsFolder(out), name), record);
}

export function readRecord(out: string, name: string): SubmissionRecord | undefined {
  return readStored(join(recordsFolder(out), name), RecordSchema);
}

/** Faster than `readRecord`, because it does not check the outcomes. Empty when the record is damaged. */
export function readRecordFiles(out: string, name: string): NamedFile[] {
  return filesOf(readStored(join(recordsFolder(out), name), FilesSchema));
}

export function filesOf(record: Pick<SubmissionRecord, 'files'> | undefined): NamedFile[] {
  return (record?.files ?? []).map(({ path, content, executable }) => ({
    path,
    content: Buffer.from(content, 'base64'),
    executable,
  }));
}

export function recordsFolder(out: string): string {
  return join(out, 'store', 'records');
}
