/** The stdin, stdout and stderr of one run. Output goes to the page as it comes, because the page may end the worker. */
import type { Device, FileSystem } from 'pyodide/pyodide.asm.mjs';
import { joinBytes } from '../runner/join-bytes.js';
import type { FromWorker, Job } from '../runner/protocol.js';
import { RunEnded } from './run-ended.js';

type Output = 'stdout' | 'stderr';

/** After this many writes, output is sent in batches. A message for each line of a flood would freeze the page. */
const SINGLE_WRITES = 500;
const BATCH_MS = 25;

/** The supervisor on Linux also stops counting the ends of a typed input at this number. */
const MAX_ENDS = 100;

const DEVICE_MAJOR = 100;

export class Streams {
  /** For a terminal: how many bytes had been printed at each wait for input. */
  readonly waits: number[] = [];
  /** For a pipe: how long the program has been suspended. */
  waitedMs = 0;
  #unread: Uint8Array;
  #inputEnded: boolean;
  #isInLine = false;
  #ends = 0;
  #onInput = (): void => {};
  readonly #written = { stdout: 0, stderr: 0 };
  readonly #unsent: Record<Output, Uint8Array[]> = { stdout: [], stderr: [] };
  #writes = 0;
  #sentAt = 0;

  constructor(
    private readonly job: Job,
    private readonly post: (message: FromWorker) => void,
  ) {
    this.#unread = job.input;
    this.#inputEnded = job.inputEnded;
  }

  /** Opens the descriptors 0, 1 and 2. */
  attach(FS: FileSystem): void {
    const { stdin, input } = this.job;
    const addDevice = (name: 'stdin' | Output, minor: number, device: Omit<Device, 'open'>): void => {
      const id = FS.makedev(DEVICE_MAJOR, minor);
      FS.registerDevice(id, {
        ...device,
        open(stream) {
          stream.seekable = false;
          if (stdin === 'terminal' && name !== 'stderr') stream.tty = { ops: {} };
        },
      });
      FS.mkdev(`/dev/${name}`, id);
    };
    if (stdin === 'file') FS.writeFile('/dev/stdin', input);
    else addDevice('stdin', 0, { read: (_, heap, at, length) => this.#read(heap.subarray(at, at + length)) });
    FS.open('/dev/stdin', 'r');
    for (const [index, name] of (['stdout', 'stderr'] as const).entries()) {
      addDevice(name, index + 1, { write: (_, heap, at, length) => this.#write(name, heap.subarray(at, at + length)) });
      FS.open(`/dev/${name}`, 'w');
    }
  }

  announceStart(): void {
    this.post({ kind: 'started' });
  }

  receive(bytes: Uint8Array, ended: boolean): void {
    this.#unread = joinBytes([this.#unread, bytes]);
    this.#inputEnded = ended;
    this.#onInput();
  }

  async waitForInput(): Promise<void> {
    if (!this.#lacksInput()) return;
    const since = performance.now();
    this.#announceWait();
    await new Promise<void>((resolve) => {
      this.#onInput = resolve;
    });
    this.waitedMs += performance.now() - since;
  }

  flush(): void {
    for (const stream of ['stdout', 'stderr'] as const) {
      const chunks = this.#unsent[stream].splice(0);
      if (chunks.length > 0) this.post({ kind: 'output', stream, bytes: joinBytes(chunks) });
    }
    this.#sentAt = performance.now();
  }

  #lacksInput(): boolean {
    return this.#unread.length === 0 && !this.#inputEnded;
  }

  #announceWait(): void {
    this.flush();
    this.post({ kind: 'waiting' });
  }

  #read(into: Int8Array): number {
    // Only a program that cannot be suspended gets here without input.
    if (this.#lacksInput()) {
      this.#announceWait();
      throw new RunEnded({ kind: 'stopped' });
    }
    const isTerminal = this.job.stdin === 'terminal';
    const lineEnd = isTerminal ? this.#unread.indexOf(0x0a) + 1 : 0;
    const size = Math.min(into.length, lineEnd || this.#unread.length);
    if (isTerminal && !this.#isInLine && (size > 0 || ++this.#ends <= MAX_ENDS)) this.waits.push(this.#written.stdout);
    this.#isInLine = size < lineEnd;
    into.set(this.#unread.subarray(0, size));
    this.#unread = this.#unread.subarray(size);
    return size;
  }

  #write(stream: Output, bytes: Int8Array): number {
    const room = this.job.outputBytes - this.#written[stream];
    this.#written[stream] += bytes.length;
    this.#unsent[stream].push(new Uint8Array(bytes.subarray(0, room)));
    if (bytes.length > room) throw new RunEnded({ kind: 'limit', limit: 'output' });
    if (++this.#writes <= SINGLE_WRITES || performance.now() - this.#sentAt > BATCH_MS) this.flush();
    return bytes.length;
  }
}
