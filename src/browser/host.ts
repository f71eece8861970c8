/** The host for a browser. Its only tool is the Python that the page carries. */
import { type Host, MissingToolError } from '../core/host.js';
import { JudgeError } from '../core/messages/errors.js';
import { BUILD_LIMITS, TOOL_LIMITS } from '../core/model/limits.js';
import type { NamedFile } from '../core/model/program.js';
import { once } from '../core/once.js';
import { JobSlots } from '../core/run/slots.js';
import type { Facts, Runner } from '../core/runner.js';
import { NO_BYTES, toBytes, toText } from '../core/text/bytes.js';
import { canonicalText } from '../core/text/canonical.js';
import type { PageContent } from '../report/self-check/content.js';
import { isPython } from '../report/self-check/requirements.js';
import type { PageFiles } from './page-files.js';
import { PYTHON_PATH, pyodideRunner } from './runner/pyodide-runner.js';
import { WorkerPool } from './runner/workers.js';

/** What stays the same from one check to the next. */
export interface Platform {
  readonly workers: WorkerPool;
  readonly env: PageContent['env'];
  readonly supportFiles: ReadonlyMap<string, Uint8Array>;
}

const JOBS = 2;

/** How long `python/measure_speed.py` takes in an installed Python on a fast machine. */
const FAST_MACHINE_MS = 40;
const LEAST_TIME_FACTOR = 3;

/** Unpacks and compiles Python, and starts it once. Rejects if this browser cannot run it. */
export async function loadPlatform(files: PageFiles, { env }: PageContent): Promise<Platform> {
  const support = files.names.filter((name) => name.startsWith('support/'));
  const [script, wasm, library, supportFiles] = await Promise.all([
    files.read('worker.js'),
    files.read('python.wasm').then((bytes) => WebAssembly.compile(bytes)),
    files.read('library.zip'),
    Promise.all(support.map(async (name) => [name.slice('support/'.length), await files.read(name)] as const)),
  ]);
  const workers = new WorkerPool(toText(script), { wasm, library });
  const platform = { workers, env, supportFiles: new Map(supportFiles) };
  // The browser compiles each function at its first use, which must not count as the time of a test.
  const host = browserHost(platform, new AbortController().signal);
  await Promise.all(Array.from({ length: host.slots.jobs }, () => runScript(host, 'sample.py', [], toBytes('1'))));
  return platform;
}

/** Aborting `signal` ends all of the host's programs. */
export function browserHost({ workers, env, supportFiles }: Platform, signal: AbortSignal): Host {
  let factor: Promise<number> | undefined;
  const timeFactor = (): Promise<number> => {
    factor ??= measureTimeFactor(host);
    return factor;
  };
  const runner = rememberingBuilds(pyodideRunner({ workers, env, timeFactor }));
  signal.addEventListener('abort', () => void runner.close());
  const host: Host = {
    runner,
    signal,
    slots: new JobSlots(Math.min(JOBS, navigator.hardwareConcurrency || 1)),
    warm: false,
    platform: 'emscripten-wasm32',
    cache: { get: () => undefined, set() {} },
    supportFile(name) {
      const content = supportFiles.get(name);
      if (!content) throw new JudgeError(`this page has no ${name}`);
      return content;
    },
    async findTool(tool) {
      if (!isPython(tool)) throw new MissingToolError({ kind: 'missing-tool', tool });
      return { path: PYTHON_PATH, version: 'pyodide', paths: [] };
    },
  };
  return host;
}

/** Runs one of the page's own Python files with `files` beside it, and returns what it prints. */
export async function runScript(
  host: Host,
  name: string,
  files: readonly NamedFile[] = [],
  input = NO_BYTES,
): Promise<string> {
  const path = `.aval/${name}`;
  const box = await host.runner.open({
    files: [...files, { path, content: host.supportFile(name) }],
    toolchainPaths: [],
  });
  const { ending, stdout, stderr } = await box.run({ command: [PYTHON_PATH, path], limits: TOOL_LIMITS }, input);
  if (ending.kind !== 'exit' || ending.status !== 0) throw new JudgeError(`${name} failed: ${toText(stderr)}`);
  return toText(stdout);
}

/** A slow or busy device gives a program more time, so that a time limit means the same everywhere. */
async function measureTimeFactor(host: Host): Promise<number> {
  const ms = await runScript(host, 'measure_speed.py').then(Number, () => 0);
  return Math.max(LEAST_TIME_FACTOR, ms / FAST_MACHINE_MS);
}

/** The page asks for one unit at a time, and the core builds the program for each. Each build is run only once. */
function rememberingBuilds(runner: Runner): Runner {
  const builds = new Map<string, Promise<Facts>>();
  return {
    ...runner,
    async open(spec) {
      const box = await runner.open(spec);
      return {
        ...box,
        run: (request, input) =>
          request.limits === BUILD_LIMITS
            ? once(builds, canonicalText([spec.files, request]), () => box.run(request, input))
            : box.run(request, input),
      };
    },
  };
}
