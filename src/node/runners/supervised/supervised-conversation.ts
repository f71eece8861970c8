import { describeError, JudgeError } from '../../../core/messages/errors.js';
import type { Backlog, Conversation, Ending, Facts, Listener, RunRequest } from '../../../core/runner.js';
import type { PipeEnds } from './conversation-pipes.js';
import { encodeMessage, encodeRun, type Reply } from './protocol.js';
import { stayAwake } from './stay-awake.js';
import { followRun } from './supervised-run.js';
import type { Supervisor } from './supervisor.js';

/** After this long with no input and no output, aval asks the supervisor whether the program is waiting. */
const QUIET_MS = 5;

/** A run whose stdin and stdout are pipes to aval. The supervisor only starts, measures and ends the program. */
export class SupervisedConversation implements Conversation {
  readonly facts: Promise<Facts>;
  readonly #started: Promise<void>;
  #ends: PipeEnds | undefined;
  #over = false;
  #sentBytes = 0;
  #receivedBytes = 0;
  #extensionMs = 0;
  /** The first reason why aval ended the program. */
  #stopped: Ending | undefined;
  #quietTimer: NodeJS.Timeout | undefined;
  /** `#sentBytes` when the supervisor was last asked, and all bytes at the last check for quiet. */
  #askedAt = -1;
  #traffic = 0;

  constructor(
    private readonly supervisor: Supervisor,
    private readonly request: RunRequest,
    private readonly listener: Listener,
  ) {
    const [onReply, takeExtensionMs] = [this.#onReply.bind(this), this.#takeExtensionMs.bind(this)];
    this.facts = followRun(supervisor, request, onReply, takeExtensionMs)
      .then((facts) => ({ ...facts, ending: this.#endingOf(facts) }))
      .finally(() => this.#close());
    this.#started = supervisor.ready
      .then((ready) => (ready && !this.#over ? this.#start() : undefined))
      .catch((error) => supervisor.close(new JudgeError(describeError(error))));
  }

  send(bytes: Uint8Array): Backlog {
    if (this.#over) return undefined;
    if (!this.#ends) return this.#started.then(() => this.#ends && this.send(bytes));
    this.#sentBytes += bytes.length;
    return this.#ends.write(bytes);
  }

  endInput(): void {
    this.#whenStarted(({ input }) => input.end());
  }

  extendWall(ms: number): void {
    this.#extensionMs += ms;
    this.#whenStarted(() => this.supervisor.send(encodeMessage('extend-wall', String(ms))));
  }

  stop(ending: Ending = { kind: 'stopped' }): void {
    this.#stopped ??= ending;
    this.#whenStarted(() => this.supervisor.send(encodeMessage('stop')));
  }

  #whenStarted(act: (ends: PipeEnds) => void): void {
    if (this.#over) return;
    if (this.#ends) act(this.#ends);
    else this.#started.then(() => this.#ends && this.#whenStarted(act));
  }

  #start(): void {
    this.#ends = this.supervisor.pipes.open((chunk) => this.#receive(chunk));
    this.#ends.output.on('end', () => this.listener.onOutputEnd?.()).resume();
    this.#quietTimer = setInterval(() => this.#askIfQuiet(), QUIET_MS);
    this.supervisor.send(encodeRun(this.request, 'conversation'));
  }

  #receive(chunk: Buffer): void {
    const room = this.request.limits.outputBytes - this.#receivedBytes;
    this.#receivedBytes += chunk.length;
    const backlog =
      room > 0 ? this.listener.onOutput(chunk.length > room ? chunk.subarray(0, room) : chunk) : undefined;
    if (chunk.length > room) this.stop({ kind: 'limit', limit: 'output' });
    stayAwake();
    if (!backlog) return;
    this.#ends?.output.pause();
    backlog.then(() => this.#whenStarted(({ output }) => output.resume()));
  }

  #askIfQuiet(): void {
    const traffic = this.#sentBytes + this.#receivedBytes;
    const isQuiet = traffic === this.#traffic && this.#ends?.input.writableLength === 0;
    this.#traffic = traffic;
    if (!isQuiet || this.#askedAt === this.#sentBytes) return;
    this.#askedAt = this.#sentBytes;
    this.supervisor.send(encodeMessage('is-waiting', String(this.#askedAt)));
  }

  #onReply(reply: Reply): void {
    if (reply.kind === 'waiting' || reply.kind === 'ended') this.#ends?.drain();
    // The next run may start as soon as this one is reported, and it needs the pipes.
    if (reply.kind === 'ended' || reply.kind === 'failed') this.#close();
    // If the counts differ, more input was sent after the question, and the answer is out of date.
    const isCurrent = reply.kind === 'waiting' && reply.inputBytes === this.#sentBytes;
    if (isCurrent && this.#ends?.input.writable && !this.#stopped) this.listener.onWaiting();
  }

  /** The supervisor also extends the limit, for as long as output waits for aval. */
  #takeExtensionMs(): number {
    const ms = this.#extensionMs + (this.#ends?.output.isPaused() ? this.request.limits.wallMs : 0);
    this.#extensionMs = 0;
    return ms;
  }

  #endingOf({ ending }: Facts): Ending {
    return this.#stopped?.kind === 'limit' && ending.kind !== 'limit' ? this.#stopped : ending;
  }

  #close(): void {
    if (!this.#over) this.#ends?.close();
    this.#over = true;
    clearInterval(this.#quietTimer);
  }
}
