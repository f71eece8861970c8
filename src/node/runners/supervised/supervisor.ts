import { Socket } from 'node:net';
import { execa } from 'execa';
import { describeError, JudgeError, MachineError } from '../../../core/messages/errors.js';
import type { NamedFile } from '../../../core/model/program.js';
import { closedError } from '../boxes.js';
import { environmentFor, THIS_SYSTEM } from '../conditions.js';
import { removeWithRetries } from '../portable/folder.js';
import { sendSignal } from '../portable/process-tree.js';
import { keepEdges } from '../stream-edges.js';
import { ConversationPipes } from './conversation-pipes.js';
import type { Launch } from './launch.js';
import { type Reply, ReplyReader } from './protocol.js';

const GRACE_MS = 5000;

export interface RunListener {
  onReply(reply: Reply): void;
  onFailure(error: Error): void;
}

/** One supervisor process. Messages may be sent before it is ready, because the channel buffers them. */
export class Supervisor {
  readonly privateFolder: string;
  /** Whether it has started. If not, `lastErrorLine` says why. */
  readonly ready: Promise<boolean>;
  /** Resolves after the process has exited and its files are removed. */
  readonly gone: Promise<void>;
  readonly pipes = new ConversationPipes();
  currentRun: RunListener | undefined;
  /** The files that it writes into each new working folder. */
  loaded: readonly NamedFile[] | undefined;
  readonly #child;
  #stderr: Buffer = Buffer.alloc(0);
  #programPid: number | undefined;
  #failure: Error | undefined;

  constructor(launch: Launch) {
    this.privateFolder = launch.privateFolder;
    const [file = '', ...args] = launch.command;
    // It runs in its own session, so Ctrl-C does not reach it. It exits when its stdin closes, however aval ends.
    this.#child = this.pipes.withFolder((folder) =>
      execa(file, args, {
        ...{ cwd: '/', env: environmentFor(file, launch.privateFolder, THIS_SYSTEM), extendEnv: false, detached: true },
        ...{ buffer: false, encoding: 'buffer', reject: false },
        // @ts-expect-error execa takes any open descriptor, but its types know only those up to 9.
        stdio: ['pipe', 'pipe', 'pipe', folder],
      }),
    );
    this.#child.stdin.on('error', () => {});
    this.#child.stderr.on('data', (chunk) => {
      this.#stderr = keepEdges(this.#stderr, chunk);
    });
    this.gone = this.#child.then((result) => this.#cleanUp(launch, result.signal ?? result.exitCode ?? result.code));
    this.ready = new Promise<boolean>((resolve) => {
      this.#listen(() => resolve(true));
      this.#child.then(() => resolve(false));
    }).finally(() => this.pipes.takeHandles());
  }

  get alive(): boolean {
    return this.#failure === undefined;
  }

  /** The last line that it or bubblewrap printed, which is where both put the cause. */
  get lastErrorLine(): string {
    return this.#stderr.toString().trim().split('\n').at(-1) ?? '';
  }

  send(message: Buffer): void {
    if (this.alive) this.#child.stdin.write(message);
  }

  /** An idle supervisor must not keep Node running. */
  holdEventLoop(hold: boolean): void {
    const { stdin, stdout, stderr } = this.#child;
    for (const handle of [this.#child, ...[stdin, stdout, stderr].filter((stream) => stream instanceof Socket)]) {
      if (hold) handle.ref();
      else handle.unref();
    }
  }

  /** Makes the supervisor kill its program, clean up and exit. The current run fails with `failure`. */
  async close(failure: Error = closedError()): Promise<void> {
    this.#failure ??= failure;
    this.holdEventLoop(true);
    this.#child.stdin.destroy();
    this.#child.kill('SIGCONT');
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), GRACE_MS);
    await this.gone;
    clearTimeout(timer);
  }

  #listen(onReady: () => void): void {
    const reader = new ReplyReader();
    this.#child.stdout.on('data', (chunk) => {
      try {
        for (const reply of this.alive ? reader.read(chunk) : []) {
          if (reply.kind === 'ready') onReady();
          if (reply.kind === 'started') this.#programPid = reply.pid;
          if (reply.kind === 'ended' || reply.kind === 'walked' || reply.kind === 'failed')
            this.#programPid = undefined;
          this.currentRun?.onReply(reply);
        }
      } catch (error) {
        this.close(new JudgeError(`The supervisor was given up: ${describeError(error)}`));
      }
    });
  }

  async #cleanUp(launch: Launch, cause: string | number | undefined): Promise<void> {
    this.#failure ??= new MachineError(`The supervisor of a run died: ${this.lastErrorLine || cause}`);
    if (launch.ownFolder && cause !== 0) {
      if (this.#programPid !== undefined && this.#programPid > 1) sendSignal(-this.#programPid, 'SIGKILL');
      await removeWithRetries(launch.ownFolder).catch(() => {});
    }
    await this.ready;
    this.pipes.release();
    launch.release();
    this.currentRun?.onFailure(this.#failure);
  }
}
