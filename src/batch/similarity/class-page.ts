/**
 * Adds the section on similar code to the class page. The comparison runs while the grades are published, and never
 * delays them. A failure here is only a warning. The summary is stored with a hash of the code, and reused while that
 * stays the same.
 */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { describeError } from '../../core/messages/errors.js';
import { entriesOf } from '../../core/model/exercises.js';
import { string } from '../../core/model/schema.js';
import { languageNumberOf } from '../../insights/similarity/languages.js';
import { digest, fingerprint } from '../../node/files/fingerprint.js';
import { BUILD_ID } from '../../node/files/package.js';
import { ignoreErrors } from '../../node/ignore-errors.js';
import type { Publication } from '../../report/publish.js';
import { publishSimilarity } from '../../report/publish-pages.js';
import { hasCodeScripts, removeCodeScripts } from '../../report/similarity/code-scripts.js';
import { type SimilaritySummary, SimilaritySummarySchema } from '../../report/similarity/summary.js';
import type { Grading } from '../../store/grading.js';
import { readStored, writeStored } from '../../store/stored-file.js';
import type { Batch } from '../batch.js';
import { givenFilesOf } from './code.js';
import { handedInNothing, storedClassOf } from './stored.js';

const StoredSchema = z.object({ code: string, starter: string, summary: SimilaritySummarySchema });

export interface SimilaritySearch {
  /** Present when no comparison has to run. The class page is then complete when it is first written. */
  readonly summary?: SimilaritySummary;
  /** Waits for the comparison, and adds it to the published class page. */
  finish(): Promise<void>;
  /** Call it in every case, before the folder's lock is released. */
  stop?(): Promise<void>;
}

/** Neither this nor the search throws. Call it only while holding the folder's lock. */
export async function startSimilaritySearch(batch: Batch, publication: Publication): Promise<SimilaritySearch> {
  const warn = (error: unknown): void => {
    const text = `The code was not compared: ${describeError(error)}. The grades are not affected.`;
    ignoreErrors(() => publishSimilarity(batch.out, publication.grading, publication.insights, text));
    batch.options.onWarning?.(
      `the search for similar code failed, and the grades are not affected: ${describeError(error)}`,
    );
  };
  try {
    const search = await startSearch(batch, publication);
    return { ...search, finish: () => search.finish().catch(warn) };
  } catch (error) {
    return { finish: async () => warn(error) };
  }
}

async function startSearch(
  { out, fullSuite, options }: Batch,
  { grading, insights }: Publication,
): Promise<SimilaritySearch> {
  if (options.similar === false || !hasCodeToCompare(grading)) {
    return {
      async finish() {
        rmSync(storedPath(out), { force: true });
        removeCodeScripts(out);
      },
    };
  }
  const given = givenFilesOf(fullSuite);
  const starter = fingerprint(given);
  const reused = options.fresh ? undefined : storedSummary(out, grading, starter);
  if (reused) return { summary: reused, finish: async () => removeCodeScripts(out, reused.scripts) };

  const store = (summary: SimilaritySummary): void => {
    writeStored(storedPath(out), { code: hashOfCode(grading), starter, summary });
    removeCodeScripts(out, summary.scripts);
  };
  const { ifAllTooShort, startComparison } = await import('./compare-apart.js');
  const stored = storedClassOf(grading);
  const short = ifAllTooShort(out, stored);
  if (short) return { summary: short, finish: async () => store(short) };

  const { result, stop } = await startComparison(out, stored, given, options.signal);
  const finish = async (): Promise<void> => {
    const summary = await result();
    publishSimilarity(out, grading, insights, summary);
    store(summary);
  };
  return { finish, stop };
}

/** Shows the stored pairs only if they are about the same code as the restored grading. Returns warnings. */
export function restoreSimilarity(out: string, { grading, insights }: Publication): string[] {
  try {
    if (!readStored(storedPath(out), StoredSchema)) return [];
    const other = 'The code of this restored grading has not been compared. Run "aval similar" on this folder.';
    publishSimilarity(out, grading, insights, storedSummary(out, grading) ?? other);
    return [];
  } catch (error) {
    return [`the class page has no section on similar code: ${describeError(error)}`];
  }
}

function hasCodeToCompare({ results }: Grading): boolean {
  const isComparable = (path: string): boolean => languageNumberOf(path) !== undefined;
  return results.submissions.filter((result) => entriesOf(result).some(isComparable)).length >= 2;
}

/** Without `starter`, it does not matter which starter code was discounted. */
function storedSummary(out: string, grading: Grading, starter?: string): SimilaritySummary | undefined {
  const stored = readStored(storedPath(out), StoredSchema);
  const fits = stored?.code === hashOfCode(grading) && stored.starter === (starter ?? stored.starter);
  return fits && hasCodeScripts(out, stored.summary.scripts) ? stored.summary : undefined;
}

function hashOfCode({ results, records }: Grading): string {
  const people = results.submissions.map(({ id, team, status }) => [id, team?.id, handedInNothing(status)]);
  const files = records.map(({ id, exercise, files, name }) => [id, exercise, files ?? name]);
  return digest(Buffer.from(JSON.stringify([BUILD_ID, people, files])));
}

function storedPath(out: string): string {
  return join(out, 'store', 'similar.json.gz');
}
