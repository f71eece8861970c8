import { JudgeError } from '../../../core/messages/errors.js';
import type { NamedFile } from '../../../core/model/program.js';
import type { Conversation, Listener, RunRequest } from '../../../core/runner.js';
import { type BoxBackend, checkPaths } from '../boxes.js';
import { environmentFor, THIS_SYSTEM } from '../conditions.js';
import type { SupervisorPool, SupervisorSpec } from './pool.js';
import { encodeLoad, encodeRun } from './protocol.js';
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
  ) {}

  get busy(): boolean {
    return this.#supervisor?.currentRun !== undefined;
  }

  async close(): Promise<void> {
    if (this.#supervisor?.alive && !this.busy && !this.#keepsFolder) this.pool.giveBack(this.spec, this.#supervisor);
    else await this.#supervisor?.close();
  }

  start(files: readonly NamedFile[], request: RunRequest, listener: Listener, input?: Uint8Array): Conversation {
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
    supervisor.send(encodeRun({ ...request, env, warm }, input));
    this.#keepsFolder = request.keepFolder ?? false;
    return followRun(supervisor, request, listener);
  }
}
