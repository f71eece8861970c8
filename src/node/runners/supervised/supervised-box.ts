import { JudgeError } from '../../../core/messages/errors.js';
import type { NamedFile } from '../../../core/model/program.js';
import type { Conversation, Facts, Listener, Run, RunRequest, WalkListener } from '../../../core/runner.js';
import { type BoxBackend, checkPaths } from '../boxes.js';
import { environmentFor, THIS_SYSTEM } from '../conditions.js';
import type { SupervisorPool, SupervisorSpec } from './pool.js';
import { encodeLoad, encodeRun, encodeSeries, type Reply } from './protocol.js';
import { SupervisedConversation } from './supervised-conversation.js';
import { followRun, followSeries } from './supervised-run.js';
import { superviseWalk } from './supervised-walk.js';
import type { Supervisor } from './supervisor.js';

/** The time that a program waits for typed lines does not count as its own. This much is allowed for it. */
const TYPING_MS = 60_000;

/** Uses one supervisor, which no other box shares, from its first run until it closes. */
export class SupervisedBox implements BoxBackend {
  #supervisor: Supervisor | undefined;
  #keepsFolder = false;

  /** `python` is the only interpreter that can start warm. */
  constructor(
    private readonly pool: SupervisorPool,
    private readonly spec: SupervisorSpec,
    private readonly python: string,
    readonly onDisk: boolean,
  ) {}

  get busy(): boolean {
    return this.#supervisor?.currentRun !== undefined;
  }

  async close(): Promise<void> {
    if (this.#supervisor?.alive && !this.busy && !this.#keepsFolder) this.pool.giveBack(this.spec, this.#supervisor);
    else await this.#supervisor?.close();
  }

  async run(files: readonly NamedFile[], request: RunRequest, input: Uint8Array): Promise<Facts> {
    const [supervisor, complete] = this.#prepare(files, request);
    supervisor.send(encodeRun(complete, input));
    const chunks: Uint8Array[] = [];
    const waits: number[] = [];
    let printed = 0;
    const onReply = (reply: Reply): void => {
      if (reply.kind === 'typed') waits.push(printed);
      if (reply.kind !== 'output') return;
      chunks.push(reply.chunk);
      printed += reply.chunk.length;
    };
    const typingMs = request.typed ? [TYPING_MS] : [];
    const facts = await followRun(supervisor, complete, onReply, () => typingMs.pop() ?? 0);
    return { ...facts, stdout: Buffer.concat(chunks), ...(request.typed && { waits }) };
  }

  async runSeries(files: readonly NamedFile[], runs: readonly Run[]): Promise<Facts[]> {
    const complete = runs.map(({ request, input }) => ({ request: this.#prepare(files, request)[1], input }));
    if (!this.#supervisor) return [];
    this.#supervisor.send(encodeSeries(complete));
    return followSeries(this.#supervisor, complete);
  }

  converse(files: readonly NamedFile[], request: RunRequest, listener: Listener): Conversation {
    return new SupervisedConversation(...this.#prepare(files, request), listener);
  }

  async walk(files: readonly NamedFile[], request: RunRequest, listener: WalkListener): Promise<void> {
    const [supervisor, complete] = this.#prepare(files, request);
    if (complete.warm) await superviseWalk(supervisor, complete, listener);
  }

  /** Gives the files to a supervisor, and adds the environment to the request. */
  #prepare(files: readonly NamedFile[], request: RunRequest): [Supervisor, RunRequest] {
    const [executable = '', script] = request.command;
    if ([...request.command, ...Object.values(request.env ?? {})].some((word) => word.includes('\0'))) {
      throw new JudgeError(`Cannot start ${executable}: a command cannot hold a NUL character`);
    }
    checkPaths(request.files ?? [], 'linux');
    if (!this.#supervisor?.alive) this.#supervisor = this.pool.take(this.spec);
    const supervisor = this.#supervisor;
    if (supervisor.loaded !== files) {
      checkPaths(files, 'linux');
      supervisor.send(encodeLoad(files));
      supervisor.loaded = files;
    }
    const env = { ...environmentFor(executable, supervisor.privateFolder, THIS_SYSTEM), ...request.env };
    // The warm interpreter has set up its streams for pipes.
    const warm = request.warm && !request.typed && executable === this.python && script !== undefined;
    this.#keepsFolder = request.keepFolder ?? false;
    return [supervisor, { ...request, env, warm }];
  }
}
