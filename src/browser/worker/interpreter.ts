/**
 * Runs one command in a new CPython. Each run gets its own instance of the WebAssembly module, with its own memory and
 * files, and goes through Python's real `main`. So nothing is left from an earlier run, and the flags, the tracebacks,
 * the buffers and the exit are those of an installed Python.
 *
 * Pyodide's own loader is not used. It takes over a second, and sets up a bridge to JavaScript that no test needs.
 */
import createModule, { type EmscriptenModule, type Imports } from 'pyodide/pyodide.asm.mjs';
import { describeError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import type { Ending } from '../../core/runner.js';
import { BROWSER_FAULTS, type Job, type JobEnd } from '../runner/protocol.js';
import { limitWrites, readFolder, WORKING_FOLDER, writeFolder } from './files.js';
import { RunEnded } from './run-ended.js';
import type { Streams } from './streams.js';

/** Each engine has its own words for a full stack. */
const STACK_OVERFLOW = /call stack size|too much recursion|stack overflow/i;

/** Rejects when the browser, and not the program, ended the run. */
export async function runInterpreter(
  wasm: WebAssembly.Module,
  library: readonly NamedFile[],
  job: Job,
  streams: Streams,
): Promise<JobEnd> {
  const memory = { startBytes: 0, grownBytes: 0 };
  const python: EmscriptenModule = await new Promise((resolve, reject) => {
    createModule({
      noInitialRun: true,
      noFSInit: true,
      API: { config: {}, runtimeEnv: {} },
      preRun: [({ ENV }) => Object.assign(ENV, job.env, { PYTHONHOME: '/' })],
      printErr() {},
      instantiateWasm(imports, done) {
        // Only the bridge to JavaScript calls these two.
        imports.env.Jsv_GetError_import = () => null;
        imports.env.JsvError_Check = () => false;
        limitMemory(imports, job, memory);
        seedRandomBytes(imports, job.seed, () => python.HEAPU8);
        if (job.stdin === 'pipe' && job.canSuspend) suspendOnRead(imports, streams, () => python);
        WebAssembly.instantiate(wasm, imports)
          .then((instance) => done(instance, wasm))
          .catch(reject);
      },
    }).then(resolve, reject);
  });
  const { FS } = python;
  memory.startBytes = python.HEAPU8.length;
  writeFolder(FS, '', { files: library, folders: [] });
  writeFolder(FS, WORKING_FOLDER, job);
  FS.chdir(WORKING_FOLDER);
  streams.attach(FS);
  limitWrites(FS);
  const startedAt = performance.now();
  const ending = await runMain(python, job, streams);
  const ms = performance.now() - startedAt - streams.waitedMs;
  const folder = job.returnsFolder ? readFolder(FS) : { files: [], folders: [] };
  return { kind: 'ended', ending, ms, waits: streams.waits, memoryBytes: memory.grownBytes, ...folder };
}

async function runMain(python: EmscriptenModule, { command, canSuspend }: Job, streams: Streams): Promise<Ending> {
  const words = [...command.map((word) => python.stringToNewUTF8(word)), 0];
  const address = python._malloc(4 * words.length);
  python.HEAPU32.set(words, address / 4);
  const main = canSuspend ? WebAssembly.promising(python._Py_BytesMain) : python._Py_BytesMain;
  streams.announceStart();
  try {
    return { kind: 'exit', status: (await main(command.length, address)) & 0xff };
  } catch (error) {
    if (error instanceof python.ExitStatus) return { kind: 'exit', status: error.status & 0xff };
    if (error instanceof RunEnded) return error.ending;
    throw STACK_OVERFLOW.test(describeError(error)) ? new Error(BROWSER_FAULTS.stack) : error;
  } finally {
    streams.flush();
  }
}

function limitMemory({ env }: Imports, job: Job, memory: { readonly startBytes: number; grownBytes: number }): void {
  const resize = env.emscripten_resize_heap;
  env.emscripten_resize_heap = (bytes) => {
    // WebAssembly passes a size of 2 GB or more as a negative number.
    memory.grownBytes = (bytes >>> 0) - memory.startBytes;
    if (memory.grownBytes > job.memoryBytes) throw new RunEnded({ kind: 'limit', limit: 'memory' });
    if (!resize(bytes)) throw new Error(BROWSER_FAULTS.memory);
    return true;
  };
}

/** With the same seed, a program that uses `random` does the same again. The generator is a linear congruential one. */
function seedRandomBytes({ wasi_snapshot_preview1: system }: Imports, seed: number, heap: () => Uint8Array): void {
  let state = seed;
  system.random_get = (address, length) => {
    const bytes = heap().subarray(address >>> 0, (address >>> 0) + length);
    for (let at = 0; at < length; at++) {
      state = Math.imul(state, 1_664_525) + 1_013_904_223;
      bytes[at] = state >>> 24;
    }
    return 0;
  };
}

function suspendOnRead(imports: Imports, streams: Streams, python: () => EmscriptenModule): void {
  const read = imports.wasi_snapshot_preview1.fd_read;
  const waitAndRead = async (descriptor = 0, ...rest: number[]): Promise<number> => {
    if (python().FS.getStream(descriptor)?.path === '/dev/stdin') await streams.waitForInput();
    return read(descriptor, ...rest);
  };
  Object.assign(imports.wasi_snapshot_preview1, { fd_read: new WebAssembly.Suspending(waitAndRead) });
}
