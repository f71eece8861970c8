/**
 * Runs one program. The run ends when the program exits, not when its output ends. Any processes that it left are then
 * killed, which closes the pipes, and the remaining output is read.
 */
import { closeSync, openSync, rmSync } from 'node:fs';
import { PassThrough, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { JudgeError } from '../../../core/messages/errors.js';
import type { Limit } from '../../../core/model/limits.js';
import type { Limits } from '../../../core/model/test.js';
import type { Conversation, Ending, Facts, Listener } from '../../../core/runner.js';
import { writeInput } from '../back-pressure.js';
import { keepEdges, markCut } from '../stream-edges.js';
import { type IdleTime, idleTime, wasNeverIdle } from './idle-time.js';
import { type PipePool, releaseReaders } from './pipes.js';
import type { ProcessTree } from './process-tree.js';

const TICK_MS = 25;
const LINGER_MS = 200;

export interface Launch {
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  readonly ownGroup: boolean;
  /** Undefined in a conversation. */
  readonly inputPath: string | undefined;
  readonly pipes: PipePool;
  wroteTooMuch(): boolean;
}

export class PortableRun {
  readonly #input = new PassThrough();
  #extensionMs = 0;
  #stdoutBytes = 0;
  #stderrBytes = 0;
  #stderr: Buffer = Buffer.alloc(0);
  #pid: number | undefined;
  #exited = false;
  #ending: Ending | undefined;
  #killing: Promise<void> | undefined;

  readonly controls: Omit<Conversation, 'facts'> = {
    send: (bytes) => writeInput(this.#input, bytes),
    endInput: () => this.#input.end(),
    extendWall: (ms) => {
      this.#extensionMs += ms;
    },
    stop: () => {
      if (!this.#exited) this.#end({ kind: 'stopped' });
    },
  };

  constructor(
    private readonly limits: Limits,
    private readonly tree: ProcessTree,
    private readonly listener: Listener,
  ) {}

  async execute(launch: Launch): Promise<Pick<Facts, 'ending' | 'usage' | 'stderr' | 'machineBusy'>> {
    const inputFile = launch.inputPath === undefined ? undefined : openSync(launch.inputPath, 'r');
    const stdin = inputFile === undefined ? launch.pipes.toProgram() : undefined;
    const [stdout, stderr] = [launch.pipes.fromProgram(), launch.pipes.fromProgram()];
    const descriptors = [inputFile ?? stdin?.descriptor, stdout?.descriptor, stderr?.descriptor] as const;
    const [startedAt, started] = [new Date(), performance.now()];
    const child = execa(launch.file, launch.args, {
      ...{ cwd: launch.cwd, env: launch.env, extendEnv: false, detached: launch.ownGroup },
      ...{ buffer: false, encoding: 'buffer', reject: false },
      // @ts-expect-error execa takes any open descriptor, but its types know only those up to 9.
      stdio: [descriptors[0] ?? 'pipe', descriptors[1] ?? 'pipe', descriptors[2] ?? 'pipe'],
    });
    for (const descriptor of descriptors) if (descriptor !== undefined) closeSync(descriptor);
    const sink = stdin?.stream ?? child.stdin;
    // A program need not read its input.
    if (sink) this.#input.pipe(sink.on('error', () => this.#input.destroy()));
    sink?.on('finish', () => sink.destroy());
    const output = stdout?.stream ?? child.stdout;
    const outputs = [
      output?.on('data', (chunk) => this.#takeStdout(chunk, output)).on('end', () => this.listener.onOutputEnd?.()),
      (stderr?.stream ?? child.stderr)?.on('data', (chunk) => this.#takeStderr(chunk)),
    ].filter((stream) => stream !== undefined);
    let tickedAt = started;
    let idleSince: IdleTime | undefined;
    const ticker = setInterval(async () => {
      // If the program exited while aval was busy, let the exit event be handled first.
      await nextTurn();
      if (this.#exited) return;
      // The program may have been waiting for aval, which was busy or had stopped reading.
      const sinceTickMs = performance.now() - tickedAt;
      tickedAt += sinceTickMs;
      if (output?.isPaused() || sinceTickMs > 2 * TICK_MS) this.#extensionMs += sinceTickMs;
      if (tickedAt - started > this.limits.wallMs / 2) idleSince ??= idleTime();
      if (stdin && this.#input.writableEnded) releaseReaders(stdin);
      if (performance.now() - started > this.limits.wallMs + this.#extensionMs) this.#exceeded('wall');
      else if (launch.wroteTooMuch()) this.#exceeded('output');
    }, TICK_MS);

    try {
      const pid = child.pid;
      if (pid === undefined) throw new JudgeError(`Cannot start ${launch.file}: ${(await child).originalMessage}`);
      this.#pid = pid;
      if (this.#ending) this.#end(this.#ending);
      const own = await new Promise<Ending>((resolve) => {
        child.once('exit', (status, signal) => {
          this.#exited = true;
          resolve(signal ? { kind: 'signal', signal } : { kind: 'exit', status: status ?? 0 });
        });
      });
      const [endedAt, wallMs] = [new Date(), Math.round(performance.now() - started)];
      output?.resume();
      await this.#killing;
      this.tree.endOrphans(pid);
      if (!(await drained(outputs))) {
        await this.tree.searchAndEndOrphans(pid, startedAt, endedAt);
        await drained(outputs);
      }
      if (launch.wroteTooMuch() || (own.kind === 'signal' && own.signal === 'SIGXFSZ')) this.#exceeded('output');
      const usage = { cpuMs: null, wallMs, memoryKb: null };
      const stderr = markCut(this.#stderr, this.#stderrBytes);
      return { ending: this.#ending ?? own, usage, stderr, ...(idleSince && { machineBusy: wasNeverIdle(idleSince) }) };
    } finally {
      clearInterval(ticker);
      for (const stream of [this.#input, sink, ...outputs]) stream?.destroy();
      for (const pipe of [stdin, stdout, stderr]) if (pipe) rmSync(pipe.path, { force: true });
    }
  }

  #takeStdout(chunk: Buffer, output: Readable): void {
    const room = this.limits.outputBytes - this.#stdoutBytes;
    this.#stdoutBytes += chunk.length;
    const backlog = room > 0 ? this.listener.onOutput(chunk.subarray(0, room)) : undefined;
    if (backlog && !this.#exited) {
      output.pause();
      backlog.then(() => output.resume());
    }
    if (chunk.length > room) this.#exceeded('output');
  }

  #takeStderr(chunk: Buffer): void {
    this.#stderr = keepEdges(this.#stderr, chunk);
    this.#stderrBytes += chunk.length;
    if (this.#stderrBytes > this.limits.outputBytes) this.#exceeded('output');
  }

  #exceeded(limit: Limit): void {
    this.#end({ kind: 'limit', limit });
  }

  #end(ending: Ending): void {
    this.#ending ??= ending;
    if (this.#pid !== undefined && !this.#exited) this.#killing ??= this.tree.end(this.#pid);
  }
}

/** Whether the streams ended in time. Even if they did not, all the output written so far has been read. */
async function drained(streams: readonly Readable[]): Promise<boolean> {
  const ended = Promise.allSettled(streams.map((stream) => finished(stream, { writable: false })));
  const lingered = sleep(LINGER_MS, undefined, { ref: false }).then(() => nextTurn(false));
  return Promise.race([ended.then(() => true), lingered]);
}
