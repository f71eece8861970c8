import * as z from 'zod';
import type { Host } from '../../core/host.js';
import type { SourcePlace } from '../../core/model/finding.js';
import type { Program } from '../../core/model/program.js';
import { type Data, number, string } from '../../core/model/schema.js';
import { lineOf } from '../../core/source/search.js';
import { toBytes, toText } from '../../core/text/bytes.js';
import type { CoursePython } from '../../report/self-check/content.js';
import { runScript } from '../host.js';

/** What `python/find_differences.py` prints for each line. `name` is a module, a function, Python's own message, or empty. */
const FoundSchema = z.object({
  kind: z.enum([
    // These work in the browser, and probably fail in the course's Python.
    ...(['newer-syntax', 'newer-f-string', 'newer-name', 'annotation'] as const),
    // These may fail in the browser, or give another result there.
    ...(['absent', 'system', 'word-size', 'set-order'] as const),
  ]),
  file: string,
  line: number,
  name: string,
});

/** What the source uses, among the things that can explain one kind of wrong output. These are not shown. */
const FeatureSchema = z.object({ kind: z.enum(['sets', 'float-library', 'error-texts', 'docstrings']) });

export type Feature = Data<typeof FeatureSchema>['kind'];

export interface SourceStudy {
  readonly differences: readonly Difference[];
  readonly features: readonly Feature[];
}

/** A line that may behave differently in the browser's Python and in the course's. */
export interface Difference extends Pick<Data<typeof FoundSchema>, 'kind' | 'name'> {
  /** Absent when the line is in one of the suite's files. */
  readonly place?: SourcePlace;
}

export function isTooNew({ kind }: Difference): boolean {
  return kind === 'annotation' || kind.startsWith('newer-');
}

export async function studySource(
  host: Host,
  files: Program['files'],
  course: CoursePython | undefined,
): Promise<SourceStudy> {
  const sources = files.filter(({ path }) => path.endsWith('.py'));
  const request = toBytes(JSON.stringify({ paths: sources.map(({ path }) => path), course }));
  const printed = await runScript(host, 'find_differences.py', sources, request);
  const found = z.array(z.union([FoundSchema, FeatureSchema])).parse(JSON.parse(printed));
  const differences = found.flatMap((each): Difference[] => {
    if (!('file' in each)) return [];
    const { kind, name, file, line } = each;
    const source = sources.find(({ path }) => path === file);
    if (source && !source.provided) return [{ kind, name, place: lineOf(file, toText(source.content), line) }];
    // The suite's own files are known to work in the course's Python.
    return isTooNew({ kind, name }) ? [] : [{ kind, name }];
  });
  return { differences, features: found.flatMap((each) => ('file' in each ? [] : each.kind)) };
}
