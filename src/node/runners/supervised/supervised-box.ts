import { JudgeError } from '../../../core/messages/errors.js';
import type { NamedFile } from '../../../core/model/program.js';
import type { Conversation, Facts, Listener, RunRequest } from '../../../core/runner.js';
import { type BoxBackend, checkPaths } from '../boxes.js';
import { environmentFor, THIS_SYSTEM } from '../conditions.js';
import type { SupervisorPool, SupervisorSpec } from './pool.js';
import { encodeLoad, encodeRun } from './protocol.js';
import { SupervisedConversation } from './supervised-conversation.js';
import { followRun } from './supervised-run.js';
import type { Supervisor } from './supervisor.js';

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
    const facts = await followRun(supervisor, complete, (reply) => reply.kind === 'output' && chunks.push(reply.chunk));
    return { ...facts, stdout: Buffer.concat(chunks) };
  }

  converse(files: readonly NamedFile[], request: RunRequest, listener: Listener): Conversation {
    return new SupervisedConversation(...this.#prepare(files, request), listener);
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
    const warm = request.warm && executable === this.python && script !== undefined;
    this.#keepsFolder = request.keepFolder ?? false;
    return [supervisor, { ...request, env, warm }];
  }
}
