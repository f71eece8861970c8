/**
 * One run of a program in a worker, as the page sees it.
 *
 * A page from the disk has no shared memory, so a worker cannot block until the page answers. In a dialogue, the
 * program is therefore suspended while it waits. Where the browser cannot do that, the program is ended at each wait,
 * and is started again with all the input so far and the same random seed. It must then print the same as before.
 */
import { JudgeError } from '../../core/messages/errors.js';
import { MB } from '../../core/model/limits.js';
import type { Conversation, Ending, Facts, Listener } from '../../core/runner.js';
import { NO_BYTES, sameBytes, toBytes } from '../../core/text/bytes.js';
import { joinBytes } from './join-bytes.js';
import { BROWSER_FAULTS, type Folder, type FromWorker, type Job, type JobEnd } from './protocol.js';
import { Stopwatch } from './stopwatch.js';
import type { LentWorker, WorkerPool } from './workers.js';

const STDERR_EDGE_BYTES = 32 * 1024;

/** A browser frees an interpreter's memory only when it chooses to, or when the worker ends. */
const MAX_KEPT_BYTES = 64 * MB;

/** The folder is empty unless the job asks for it. */
interface RunResult extends Folder {
  readonly facts: Facts;
}

export class PythonRun implements Omit<Conversation, 'facts' | 'extendWall'> {
  readonly result: Promise<RunResult>;
  #resolve: (result: RunResult) => void = () => {};
  #reject: (error: unknown) => void = () => {};
  readonly #worker: LentWorker;
  readonly #stopwatch: Stopwatch;
  #state: 'running' | 'waiting' | 'over' = 'running';
  readonly #given: Uint8Array[] = [];
  readonly #queued: Uint8Array[] = [];
  #inputEnded = false;
  #stdout: Uint8Array[] = [];
  #stderr: Uint8Array[] = [];
  /** After a restart: the earlier output that the program has not printed again yet. */
  #toRepeat = NO_BYTES;

  /** `isOverTime` is asked regularly, with the time for which the program has run. */
  constructor(
    workers: WorkerPool,
    private readonly job: Job,
    isOverTime: (ms: number) => boolean,
    private readonly listener?: Listener,
  ) {
    this.result = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    this.#stopwatch = new Stopwatch((ms) => isOverTime(ms) && this.#cutOff({ kind: 'limit', limit: 'cpu' }));
    this.#worker = workers.lend((message) => this.#receive(message));
    this.#worker.post({ kind: 'run', job });
  }

  send(bytes: Uint8Array): undefined {
    if (bytes.length > 0 && !this.#inputEnded) this.#queued.push(bytes);
    this.#resumeSoon();
  }

  endInput(): void {
    this.#inputEnded = true;
    this.#resumeSoon();
  }

  stop(): void {
    this.#cutOff({ kind: 'stopped' });
  }

  fail(error: unknown): void {
    if (this.#state === 'over') return;
    this.#state = 'over';
    this.#stopwatch.pause();
    this.#worker.terminate();
    this.#reject(error);
  }

  #receive(message: FromWorker): void {
    // A job that ended for lack of input has already reported its wait.
    if (message.kind === 'ended' && message.ending.kind === 'stopped') return;
    if (message.kind === 'started') this.#stopwatch.start();
    else if (message.kind === 'failed') this.fail(new JudgeError(message.detail));
    else if (message.kind === 'output' && message.stream === 'stderr') this.#stderr.push(message.bytes);
    else if (message.kind === 'output') this.#takeOutput(message.bytes);
    else if (this.#toRepeat.length > 0) this.fail(new JudgeError(BROWSER_FAULTS.unrepeatable));
    else if (message.kind === 'waiting') this.#takeWait();
    else this.#finish(message, message.memoryBytes < MAX_KEPT_BYTES);
  }

  #takeOutput(bytes: Uint8Array): void {
    const repeated = Math.min(bytes.length, this.#toRepeat.length);
    const isSame = sameBytes(bytes.subarray(0, repeated), this.#toRepeat.subarray(0, repeated));
    this.#toRepeat = this.#toRepeat.subarray(repeated);
    this.#stdout.push(bytes);
    if (!isSame) this.fail(new JudgeError(BROWSER_FAULTS.unrepeatable));
    else if (repeated < bytes.length) this.listener?.onOutput(bytes.subarray(repeated));
  }

  #takeWait(): void {
    this.#stopwatch.pause();
    this.#state = 'waiting';
    if (this.#hasNews()) this.#resume();
    else this.listener?.onWaiting();
  }

  #hasNews(): boolean {
    return this.#queued.length > 0 || this.#inputEnded;
  }

  /** The other side often sends a line and then ends the input. Both then go in one message. */
  #resumeSoon(): void {
    queueMicrotask(() => this.#state === 'waiting' && this.#hasNews() && this.#resume());
  }

  #resume(): void {
    const bytes = joinBytes(this.#queued.splice(0));
    this.#state = 'running';
    if (this.job.canSuspend) {
      this.#stopwatch.start();
      this.#worker.post({ kind: 'input', bytes, ended: this.#inputEnded });
      return;
    }
    this.#given.push(bytes);
    this.#toRepeat = joinBytes(this.#stdout);
    [this.#stdout, this.#stderr] = [[], []];
    this.#stopwatch.reset();
    this.#worker.post({
      kind: 'run',
      job: { ...this.job, input: joinBytes(this.#given), inputEnded: this.#inputEnded },
    });
  }

  #cutOff(ending: Ending): void {
    this.#finish({ ending, files: [], folders: [] }, false);
  }

  #finish(end: Folder & Pick<JobEnd, 'ending'> & Partial<JobEnd>, keepsWorker: boolean): void {
    if (this.#state === 'over') return;
    this.#state = 'over';
    if (keepsWorker) this.#worker.release();
    else this.#worker.terminate();
    const { ending, files, folders, waits, memoryBytes } = end;
    const seenMs = this.#stopwatch.pause();
    // The worker's figure is better, because a busy page reads messages late. Neither can tell CPU time from wall time.
    const ms = Math.round(end.ms ?? seenMs);
    const facts: Facts = {
      ending,
      usage: { cpuMs: ms, wallMs: ms, memoryKb: memoryBytes === undefined ? null : Math.ceil(memoryBytes / 1024) },
      stdout: this.listener ? NO_BYTES : joinBytes(this.#stdout),
      stderr: edgesOf(joinBytes(this.#stderr)),
      waits,
      files,
    };
    this.#resolve({ facts, files, folders });
  }
}

function edgesOf(bytes: Uint8Array): Uint8Array {
  if (bytes.length <= 2 * STDERR_EDGE_BYTES) return bytes;
  return joinBytes([bytes.subarray(0, STDERR_EDGE_BYTES), toBytes('\n[...]\n'), bytes.subarray(-STDERR_EDGE_BYTES)]);
}
