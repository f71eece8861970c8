import type { Host } from '../core/host.js';
import { count } from '../core/messages/catalogue.js';
import { describeError } from '../core/messages/errors.js';
import { exercisesOf } from '../core/model/exercises.js';
import { MB, TOOL_LIMITS } from '../core/model/limits.js';
import type { Suite, SuiteDraft } from '../core/model/suite.js';
import { requireSuccess, runAuthorProgram } from '../core/run/author-programs.js';
import { prepareSuite } from '../core/run/prepare.js';
import { toText } from '../core/text/bytes.js';
import { listed } from '../core/text/listed.js';
import { writeAtomically } from '../node/files/write.js';
import { withHost } from '../node/host.js';
import { environmentFor } from '../node/runners/conditions.js';
import { type CoursePython, CoursePythonSchema, type Lack, PagePythonSchema } from '../report/self-check/content.js';
import { sayLack } from '../report/self-check/lack-messages.js';
import { builtFile, renderSelfCheck } from '../report/self-check/page.js';
import { findLacks, missingModules, pythonOf } from '../report/self-check/requirements.js';
import { loadBundle, loadSuite } from '../suite/load.js';
import type { RunOptions } from '../suite/run-options.js';
import { type Packed, studentBundle } from './pack.js';

export interface SelfCheckPage extends Omit<Packed, 'path'> {
  readonly html: string;
  /** The open tests that a browser cannot run. */
  readonly notInBrowser: readonly { readonly test: string; readonly reason: string }[];
  /** The versions of Python in the page and on this machine. The second is null if this machine has none. */
  readonly python: { readonly page: string; readonly course: string | null };
}

/** Many mail servers refuse a larger attachment. */
const LARGE_PAGE_BYTES = 20 * MB;

/** Writes the self-check page of a suite. */
export async function packPage(
  suitePath: string,
  out: string,
  options: RunOptions = {},
): Promise<Packed & Omit<SelfCheckPage, 'html'> & { readonly bytes: number }> {
  const { html, ...page } = await selfCheckPage(await loadSuite(suitePath, options), options);
  const bytes = Buffer.byteLength(html);
  if (bytes > LARGE_PAGE_BYTES)
    options.onWarning?.(`the page is larger than ${LARGE_PAGE_BYTES / MB} MB. Make its largest tests hidden`);
  writeAtomically(out, html);
  return { path: out, ...page, bytes };
}

/** The page is made from the students' bundle and not from the suite, so it cannot hold more than the bundle does. */
export async function selfCheckPage(fullSuite: SuiteDraft, options: RunOptions = {}): Promise<SelfCheckPage> {
  const { files, ...counts } = await studentBundle(fullSuite, options);
  const bundle = await loadBundle(files, options);
  const { suite, coursePython } = await withHost(options, fullSuite.folders, async (host) => {
    const suite = await prepareSuite(host, bundle);
    return { suite, coursePython: await describePython(host, suite, options) };
  });
  const { version, modules } = PagePythonSchema.parse(JSON.parse(toText(builtFile('python.json'))));
  const lacks = findLacks(suite, modules);
  for (const warning of [...lackWarnings(lacks), ...referenceWarnings(fullSuite, modules)])
    options.onWarning?.(warning);
  // `browser/python/sitecustomize.py` reads this.
  const plainSum = coursePython && coursePython.version[1] < 12 ? { AVAL_PLAIN_SUM: '1' } : undefined;
  const env = { ...environmentFor('python3', '/tmp', { platform: 'linux', env: {} }), ...plainSum };
  return {
    ...counts,
    files: files.map(({ path }) => path).sort(),
    notInBrowser: [...lacks].map(([test, lack]) => ({ test, reason: sayLack(lack, 'en') })),
    python: { page: version.join('.'), course: coursePython?.version.join('.') ?? null },
    html: renderSelfCheck({ suite, lacks, env, pythonVersion: version, coursePython }),
  };
}

async function describePython(host: Host, suite: Suite, options: RunOptions): Promise<CoursePython | undefined> {
  const language = exercisesOf(suite).map(pythonOf).find(Boolean);
  if (!language) return undefined;
  const entry = 'describe_python.py';
  const program = { name: entry, language, entry, files: [{ path: entry, content: builtFile(entry) }] };
  try {
    const { stdout } = requireSuccess(await runAuthorProgram(host, program, { limits: TOOL_LIMITS }), entry);
    return CoursePythonSchema.parse(JSON.parse(toText(stdout)));
  } catch (error) {
    host.signal?.throwIfAborted();
    options.onWarning?.(
      `the page cannot warn about code that is too new for the course's Python: ${describeError(error)}`,
    );
    return undefined;
  }
}

function lackWarnings(lacks: ReadonlyMap<string, Lack>): string[] {
  const reasons = [...lacks].map(([id, lack]) => ({ id, reason: sayLack(lack, 'en') }));
  return [...new Set(reasons.map(({ reason }) => reason))].map((reason) => {
    const ids = reasons.filter((each) => each.reason === reason).map(({ id }) => id);
    return `${count(ids.length, 'test')} cannot run in a browser: ${listed(ids, 8)}. ${reason}`;
  });
}

/** A student may solve the assignment without the package, so its tests stay in the page. */
function referenceWarnings(suite: SuiteDraft, modules: readonly string[]): string[] {
  const names = exercisesOf(suite).flatMap(({ reference }) => missingModules(reference?.files ?? [], modules));
  return [...new Set(names)].map(
    (name) =>
      `the reference imports ${name}, which the browser's Python lacks. The page cannot check a program that uses it`,
  );
}
