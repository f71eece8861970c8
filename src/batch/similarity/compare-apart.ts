/**
 * Compares the code of a graded class in another process, with limits on its time and memory. The parser reads text
 * that students wrote, and its failure must not end `aval grade`.
 */
import { execa } from 'execa';
import { JudgeError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import { isSurelyTooShort } from '../../insights/similarity/grams.js';
import { packagePath } from '../../node/files/package.js';
import { type SimilaritySummary, SimilaritySummarySchema } from '../../report/similarity/summary.js';
import type { Grading } from '../../store/grading.js';
import { starterCodeIn } from './notebooks.js';
import { type Entry, storedEntries, unreadIn } from './stored.js';

const BASE_MS = 30_000;
const MS_PER_SUBMISSION = 100;
/** A page of WebAssembly's memory is 64 KB, so the parser gets 512 MB. */
const MEMORY_LIMITS = ['--max-old-space-size=1024', '--wasm-max-mem-pages=8192'];

/** The grading must be the current one of the folder. */
export async function compareApart(
  out: string,
  grading: Grading,
  given: readonly NamedFile[],
  signal: AbortSignal | undefined,
): Promise<SimilaritySummary> {
  const short = ifAllTooShort(storedEntries(out, grading));
  if (short) return short;
  const timeout = BASE_MS + MS_PER_SUBMISSION * grading.records.length;
  const run = await execa(process.execPath, [...MEMORY_LIMITS, packagePath('dist/compare-class.js'), out], {
    input: JSON.stringify(await starterCodeIn(given)),
    timeout,
    killSignal: 'SIGKILL',
    cancelSignal: signal,
    reject: false,
  });
  if (!run.failed) return SimilaritySummarySchema.parse(JSON.parse(run.stdout));
  if (run.timedOut) throw new JudgeError(`it took more than ${Math.round(timeout / 1000)} s`);
  if (signal?.aborted) throw new JudgeError('it was interrupted');
  if (/out of memory/i.test(run.stderr)) throw new JudgeError('it ran out of memory');
  throw new JudgeError(
    run.stderr.split('\n')[0]?.slice(0, 300) || `it ended with ${run.signal ?? run.code ?? run.exitCode}`,
  );
}

/** For a class of very small programs, starting the process would take longer than all the rest of a regrade. */
function ifAllTooShort(source: Iterable<Entry>): SimilaritySummary | undefined {
  const entries: Entry[] = [];
  const tooShort: string[] = [];
  for (const entry of source) {
    if (!isSurelyTooShort(entry.files)) return undefined;
    if (entry.files.length > 0) tooShort.push(entry.id);
    entries.push({ ...entry, files: [] });
  }
  return { compared: 0, pairs: [], clusters: [], tooShort, unread: unreadIn(entries), scripts: [] };
}
