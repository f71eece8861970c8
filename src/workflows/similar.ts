import { basename, dirname } from 'node:path';
import { collect, compareEntries } from '../batch/similarity/compare-entries.js';
import {
  entriesOf,
  findSources,
  readStarter,
  type Source,
  type SourceOptions,
  starterOfOutput,
} from '../batch/similarity/sources.js';
import type { Entry } from '../batch/similarity/stored.js';
import { InputError } from '../core/messages/errors.js';
import type { CodeFile, Comparison } from '../insights/similarity/model.js';
import { nameOf } from '../lms/name-of.js';
import { writeAtomically } from '../node/files/write.js';
import { endingOnInterrupt } from '../node/interrupts.js';
import { pairedCodeOf } from '../report/similarity/paired-code.js';
import { type SimilaritySummary, summaryOf } from '../report/similarity/summary.js';
import { allPairsOf } from '../report/similarity/wording.js';
import { gradingNumbers } from '../store/gradings.js';

export interface SimilarOptions extends SourceOptions {
  /** Sources whose submissions are compared with those of the other sources, but not with each other. */
  readonly earlier?: readonly string[];
  /** The paths of code to discount. */
  readonly starter?: readonly string[];
  readonly top: number;
  /** The path of a page to write, which shows the code side by side. */
  readonly out?: string;
}

export interface SimilarResult {
  readonly comparison: Comparison;
  readonly summary: SimilaritySummary;
  /** By id, the name to show. */
  readonly names: ReadonlyMap<string, string>;
}

/** Ranks the pairs of similar submissions. With several sources, each id starts with the name of its source. */
export async function similar(paths: readonly string[], options: SimilarOptions): Promise<SimilarResult> {
  const { top, out } = options;
  if (out !== undefined && !/\.html?$/i.test(out))
    throw new InputError(`${out}: --out names the page to write, so it must end in .html`);
  if (out !== undefined && basename(out) === 'index.html' && gradingNumbers(dirname(out)).length > 0)
    throw new InputError(`${out}: this is the class page. Give --out another name`);
  const current = await findSources(paths, options);
  const earlier = await findSources(options.earlier ?? [], options);
  const sources = [...current, ...earlier];
  const starter: CodeFile[] = [];
  for (const path of options.starter ?? []) starter.push(...(await readStarter(path)));
  for (const { name, isOutput } of sources) if (isOutput) starter.push(...(await starterOfOutput(name, options)));
  const { entries, comparison } = await endingOnInterrupt(async () => {
    const entries = await collect(allEntries(sources, earlier, options));
    return { entries, comparison: await compareEntries(entries, { starter, top }) };
  });
  const summary = summaryOf(comparison, { most: top });
  const names = new Map(entries.map((entry) => [entry.id, nameOf(entry)]));
  if (out !== undefined) {
    const { similarPage } = await import('../report/html/similar-page.js');
    const title = sources.map(({ name }) => name).join(', ');
    const code = [...pairedCodeOf(entries, comparison, allPairsOf(summary))];
    writeAtomically(out, similarPage({ title, summary, names: [...names], code }));
  }
  return { comparison, summary, names };
}

async function* allEntries(
  sources: readonly Source[],
  earlier: readonly Source[],
  options: SimilarOptions,
): AsyncGenerator<Entry> {
  const ids = new Set<string>();
  for (const [at, source] of sources.entries()) {
    const prefix = sources.length > 1 ? `${source.name}:` : '';
    // A roster is the list of one class.
    for await (const entry of entriesOf(source, { ...options, roster: at === 0 ? options.roster : undefined })) {
      const id = prefix + entry.id;
      if (ids.has(id)) throw new InputError(`${id} is named twice. Give each submission once`);
      ids.add(id);
      const team = entry.group === undefined ? undefined : `${at}:${entry.group}`;
      yield { ...entry, id, group: earlier.includes(source) ? 'earlier' : team };
    }
  }
}
