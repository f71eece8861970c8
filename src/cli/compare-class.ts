/**
 * The process that `aval grade` starts in order to compare a class's code. Its argument is the output folder, and its
 * input is the class and the starter code. It writes the files of `similar/`, and prints the summary.
 */
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { collect, compareEntries } from '../batch/similarity/compare-entries.js';
import { StoredClassSchema, storedEntries } from '../batch/similarity/stored.js';
import { describeError } from '../core/messages/errors.js';
import { NOTABLE_SCORE } from '../insights/similarity/model.js';
import { writeCodeScripts } from '../report/similarity/code-scripts.js';
import { pairedCodeOf } from '../report/similarity/paired-code.js';
import { summaryOf } from '../report/similarity/summary.js';
import { allPairsOf } from '../report/similarity/wording.js';
import { tuneV8 } from './tune-v8.js';

/** The page also has the best pair of each student. */
const TOP_PAIRS = 100;

const InputSchema = StoredClassSchema.extend({ starter: z.array(z.object({ path: z.string(), text: z.string() })) });

tuneV8();
const [out = ''] = process.argv.slice(2);
try {
  const { starter, ...stored } = InputSchema.parse(await json(process.stdin));
  const entries = await collect(storedEntries(out, stored));
  const comparison = await compareEntries(entries, { starter, top: TOP_PAIRS });
  const summary = summaryOf(comparison, { least: NOTABLE_SCORE });
  const scripts = writeCodeScripts(out, pairedCodeOf(entries, comparison, allPairsOf(summary)));
  process.stdout.write(JSON.stringify({ ...summary, scripts }));
} catch (error) {
  process.stderr.write(describeError(error));
  process.exitCode = 1;
}
