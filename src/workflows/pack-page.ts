import type { Host } from '../core/host.js';
import { count } from '../core/messages/catalogue.js';
import { describeError, InputError } from '../core/messages/errors.js';
import { exercisesOf } from '../core/model/exercises.js';
import { MAX_SUITE_BYTES, MB, TOOL_LIMITS } from '../core/model/limits.js';
import type { Suite, SuiteDraft } from '../core/model/suite.js';
import { requireSuccess, runAuthorProgram } from '../core/run/author-programs.js';
import { prepareSuite } from '../core/run/prepare.js';
import { sameBytes, toText } from '../core/text/bytes.js';
import { listed } from '../core/text/listed.js';
import { readLimited, statOf } from '../node/files/read.js';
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

/** Every page of aval has this tag within its first bytes. */
const GENERATOR_TAG = /<meta name="generator" content="aval"\s*\/?>/;
const HEAD_BYTES = 1024;

/** Writes the self-check page of a suite. */
export async function packPage(
  suitePath: string,
  out: string,
  options: RunOptions = {},
): Promise<Packed & Omit<SelfCheckPage, 'html'> & { readonly bytes: number }> {
  const suite = await loadSuite(suitePath, options);
  refuseToOverwrite(out, suite);
  const { html, ...page } = await selfCheckPage(suite, options);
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
  if (lacks.size === suite.tests.length)
    throw new InputError(
      `no open test of ${fullSuite.name} can run in a browser. ${[...new Set([...lacks.values()].map((lack) => sayLack(lack, 'en')))].join(' ')} Give students the ordinary bundle: use --out ${fullSuite.name}.zip`,
    );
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

/** Only an earlier page may be replaced. A suite does not keep the paths of its files, so their contents are compared. */
function refuseToOverwrite(out: string, suite: SuiteDraft): void {
  if (!statOf(out)) return;
  const existing = readLimited(out, MAX_SUITE_BYTES);
  if (existing.length > 0 && contentsOf(suite).some((content) => sameBytes(content, existing)))
    throw new InputError(`${out}: this is one of the suite's files. Name another file`);
  if (!GENERATOR_TAG.test(toText(existing.subarray(0, HEAD_BYTES))))
    throw new InputError(
      `${out}: this file exists, and is not a page written by aval. Name another file, or remove it`,
    );
}

function contentsOf(suite: SuiteDraft): Uint8Array[] {
  const files = [suite, ...exercisesOf(suite)].flatMap((own) => {
    const programs = [
      own.reference,
      own.generator,
      ...[...own.solutions, ...own.validators].map(({ program }) => program),
    ];
    return [...own.statement, ...own.starter, ...own.provide, ...programs.flatMap((program) => program?.files ?? [])];
  });
  const ofTests = suite.tests.flatMap(({ input, expected, data, outputFiles }) => [
    input,
    expected,
    ...[...data, ...outputFiles].map(({ content }) => content),
  ]);
  return [...files.map(({ content }) => content), ...ofTests].filter((content) => content instanceof Uint8Array);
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
