import { InputError } from '../../core/messages/errors.js';
import { MB } from '../../core/model/limits.js';
import { type CompareOptions, compareWorks } from '../../insights/similarity/compare.js';
import type { Comparison } from '../../insights/similarity/model.js';
import { SUPPORT } from '../../node/files/package.js';
import { type Entry, unreadIn } from './stored.js';

const MAX_SUBMISSIONS = 20_000;
const MAX_CODE_MB = 100;

/** Reads all the entries, and stops as soon as they are past a limit. */
export async function collect(source: Iterable<Entry> | AsyncIterable<Entry>): Promise<Entry[]> {
  const entries: Entry[] = [];
  let size = 0;
  for await (const entry of source) {
    for (const { text } of entry.files) size += text.length;
    if (entries.push(entry) > MAX_SUBMISSIONS || size > MAX_CODE_MB * MB)
      throw new InputError(
        `the limit for one comparison is ${MAX_SUBMISSIONS} submissions and ${MAX_CODE_MB} MB of code`,
      );
  }
  return entries;
}

export async function compareEntries(entries: readonly Entry[], options: CompareOptions): Promise<Comparison> {
  const works = entries.filter(({ files }) => files.length > 0);
  const comparison = await compareWorks(SUPPORT, works, options);
  return { ...comparison, unread: [...unreadIn(entries), ...comparison.unread] };
}
