/**
 * Compares the code of a graded class in another process, with limits on its time and memory. The parser reads text
 * that students wrote, and its failure must not end `aval grade`.
 */
import { setImmediate } from 'node:timers/promises';
import { execa } from 'execa';
import { JudgeError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import { isSurelyTooShort } from '../../insights/similarity/grams.js';
import { packagePath } from '../../node/files/package.js';
import { type SimilaritySummary, SimilaritySummarySchema } from '../../report/similarity/summary.js';
import { starterCodeIn } from './notebooks.js';
import { type Entry, type StoredClass, storedEntries, unreadIn } from './stored.js';

const BASE_MS = 30_000;
const MS_PER_SUBMISSION = 100;
/** A page of WebAssembly's memory is 64 KB, so the parser gets 512 MB. */
const MEMORY_LIMITS = ['--max-old-space-size=1024', '--wasm-max-mem-pages=8192'];

export interface RunningComparison {
  /** The time limit counts from this call, because until then this process may be too busy to read the answer. */
  result(): Promise<SimilaritySummary>;
  /** Ends the process, if it is still running. */
  stop(): Promise<void>;
}

/** Resolves when the process has its input, so that it can work while this one writes the pages. */
export async function startComparison(
  out: string,
  stored: StoredClass,
  given: readonly NamedFile[],
  signal: AbortSignal | undefined,
): Promise<RunningComparison> {
  const running = execa(process.execPath, [...MEMORY_LIMITS, packagePath('dist/compare-class.js'), out], {
    input: JSON.stringify({ ...stored, starter: await starterCodeIn(given) }),
    killSignal: 'SIGKILL',
    cancelSignal: signal,
    reject: false,
  });
  await setImmediate();
  return {
    async result() {
      const limitMs = BASE_MS + MS_PER_SUBMISSION * stored.records.length;
      let timedOut = false;
      const timer = setTimeout(() => {
        timedOut = running.kill();
      }, limitMs);
      const run = await running.finally(() => clearTimeout(timer));
      if (!run.failed) return SimilaritySummarySchema.parse(JSON.parse(run.stdout));
      if (timedOut) throw new JudgeError(`it took more than ${Math.round(limitMs / 1000)} s`);
      if (signal?.aborted) throw new JudgeError('it was interrupted');
      if (/out of memory/i.test(run.stderr)) throw new JudgeError('it ran out of memory');
      throw new JudgeError(
        run.stderr.split('\n')[0]?.slice(0, 300) || `it ended with ${run.signal ?? run.code ?? run.exitCode}`,
      );
    },
    async stop() {
      running.kill();
      await running;
    },
  };
}

/** For a class of very small programs, starting the process would take longer than all the rest of a regrade. */
export function ifAllTooShort(out: string, stored: StoredClass): SimilaritySummary | undefined {
  const entries: Entry[] = [];
  const tooShort: string[] = [];
  for (const entry of storedEntries(out, stored)) {
    if (!isSurelyTooShort(entry.files)) return undefined;
    if (entry.files.length > 0) tooShort.push(entry.id);
    entries.push({ ...entry, files: [] });
  }
  return { compared: 0, pairs: [], clusters: [], tooShort, unread: unreadIn(entries), scripts: [] };
}
