/**
 * Runs Python commands in workers, and reports facts. Time and memory in a browser are not those of an installed Python,
 * so a program is stopped only far beyond its limits. The usage in the facts shows when it came near them.
 */
import { JudgeError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import type { Limits } from '../../core/model/test.js';
import type { Box, Facts, Listener, Runner, RunRequest } from '../../core/runner.js';
import { NO_BYTES } from '../../core/text/bytes.js';
import { overlay } from '../../core/upload/files.js';
import type { Folder, Job } from './protocol.js';
import { PythonRun } from './python-run.js';
import type { WorkerPool } from './workers.js';

export const PYTHON_PATH = '/bin/python3';

/** Objects are up to this many times as large in a 64-bit Python. A growing list can need this many times its size here. */
export const MEMORY_FACTOR = 2;

export interface RunnerSettings {
  readonly workers: WorkerPool;
  /** The environment that every program gets. */
  readonly env: Readonly<Record<string, string>>;
  /** How many times its limit on CPU time a program may run. It is asked only when a program has passed that limit. */
  timeFactor(): Promise<number>;
}

export function pyodideRunner({ workers, env, timeFactor }: RunnerSettings): Runner {
  const running = new Set<PythonRun>();
  let isClosed = false;
  const closedError = (): Error => new JudgeError('the run was stopped');

  const start = (job: Job, limits: Limits, listener?: Listener): PythonRun => {
    if (isClosed) throw closedError();
    if (job.command[0] !== PYTHON_PATH) throw new JudgeError(`a browser cannot start ${job.command[0]}`);
    const run = new PythonRun(workers, job, overTimeTest(limits, timeFactor), listener);
    const forget = (): boolean => running.delete(run);
    running.add(run);
    run.result.then(forget, forget);
    return run;
  };

  const openBox = (first: readonly NamedFile[]): Box => {
    let fresh = first;
    let kept: Folder | undefined;
    const jobFor = (request: RunRequest, stdin: Job['stdin'], input: Uint8Array): Job => ({
      command: request.command,
      env: { ...env, ...request.env },
      files: overlay(kept?.files ?? fresh, request.files ?? []),
      folders: kept?.folders ?? [],
      stdin,
      input,
      inputEnded: stdin !== 'pipe',
      canSuspend: 'Suspending' in WebAssembly,
      seed: Math.floor(Math.random() * 2 ** 32),
      outputBytes: request.limits.outputBytes,
      memoryBytes: request.limits.memoryKb * 1024 * MEMORY_FACTOR,
      returnsFolder: Boolean(request.keepFolder || request.collect?.length),
    });
    const factsOf = async (run: PythonRun, { keepFolder, collect = [] }: RunRequest): Promise<Facts> => {
      const { facts, ...folder } = await run.result;
      kept = keepFolder ? folder : undefined;
      return { ...facts, files: folder.files.filter(({ path }) => collect === 'all' || collect.includes(path)) };
    };
    return {
      async load(files) {
        fresh = files;
      },
      run: async (request, input) =>
        factsOf(start(jobFor(request, request.typed ? 'terminal' : 'file', input), request.limits), request),
      converse(request, listener) {
        const run = start(jobFor(request, 'pipe', NO_BYTES), request.limits, listener);
        return {
          send: (bytes) => run.send(bytes),
          endInput: () => run.endInput(),
          stop: () => run.stop(),
          // The time in which a program waits for the other side is not counted anyway.
          extendWall() {},
          facts: factsOf(run, request),
        };
      },
      async close() {},
    };
  };

  return {
    isolation: 'sandbox',
    supervised: true,
    open: async ({ files }) => openBox(files),
    async close() {
      isClosed = true;
      for (const run of running) run.fail(closedError());
    },
  };
}

/** A sleep counts as running here, so a program also gets all of its wall time. */
function overTimeTest({ cpuMs, wallMs }: Limits, timeFactor: () => Promise<number>): (ms: number) => boolean {
  let allowedMs = Number.POSITIVE_INFINITY;
  let hasAsked = false;
  return (ms) => {
    if (ms > cpuMs && !hasAsked) {
      hasAsked = true;
      void timeFactor().then((factor) => {
        allowedMs = Math.max(factor * cpuMs, wallMs + cpuMs);
      });
    }
    return ms > allowedMs;
  };
}
