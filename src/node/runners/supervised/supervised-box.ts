import { JudgeError } from '../../../core/messages/errors.js';
import type { Facts } from '../../../core/model/facts.js';
import type { NamedFile } from '../../../core/model/program.js';
import type { Box, Conversation, Listener, RunRequest } from '../../../core/runner.js';
import { environmentFor, THIS_SYSTEM } from '../conditions.js';
import { busyError, checkPaths, closedError } from '../open-boxes.js';
import type { Recipe, SupervisorPool } from './pool.js';
import { encodeLoad, encodeRun } from './protocol.js';
import { followRun } from './supervised-run.js';
import type { Supervisor } from './supervisor.js';

export interface BoxParts {
  readonly pool: SupervisorPool;
  readonly recipe: Recipe;
  /** The one interpreter that can start warm. */
  readonly python: string;
  onClosed(): void;
}

/** Has a supervisor to itself from its first run until it closes. */
export class SupervisedBox implements Box {
  readonly #parts: BoxParts;
  #files: readonly NamedFile[];
  #supervisor: Supervisor | undefined;
  #keepsFolder = false;
  #closing: Promise<void> | undefined;

  constructor(files: readonly NamedFile[], parts: BoxParts) {
    this.#files = files;
    this.#parts = parts;
  }

  async load(files: readonly NamedFile[]): Promise<void> {
    if (this.#closing) throw closedError();
    this.#files = files;
  }

  async run(request: RunRequest, input: Uint8Array): Promise<Facts> {
    const chunks: Uint8Array[] = [];
    const { facts } = this.#begin(request, input, { onOutput: (chunk) => chunks.push(chunk), onWaiting() {} });
    return { ...(await facts), stdout: Buffer.concat(chunks) };
  }

  converse(request: RunRequest, listener: Listener): Conversation {
    try {
      return this.#begin(request, undefined, listener);
    } catch (error) {
      return { send() {}, endInput() {}, extendWall() {}, stop() {}, facts: Promise.reject(error) };
    }
  }

  close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  async #shutDown(): Promise<void> {
    const supervisor = this.#supervisor;
    const clean = supervisor?.alive && !supervisor.hearer && !this.#keepsFolder;
    if (clean) this.#parts.pool.giveBack(this.#parts.recipe, supervisor);
    else await supervisor?.close();
    this.#parts.onClosed();
  }

  #begin(request: RunRequest, input: Uint8Array | undefined, listener: Listener): Conversation {
    if (this.#closing) throw closedError();
    if (this.#supervisor?.hearer) throw busyError();
    const [executable = '', script] = request.command;
    if ([...request.command, ...Object.values(request.env ?? {})].some((word) => word.includes('\0'))) {
      throw new JudgeError(`Cannot start ${executable}: a command cannot hold a NUL character`);
    }
    checkPaths(request.files ?? [], 'linux');
    if (!this.#supervisor?.alive) this.#supervisor = this.#parts.pool.take(this.#parts.recipe);
    const supervisor = this.#supervisor;
    if (supervisor.loaded !== this.#files) {
      checkPaths(this.#files, 'linux');
      supervisor.send(encodeLoad(this.#files));
      supervisor.loaded = this.#files;
    }
    const env = { ...environmentFor(executable, supervisor.privateFolder, THIS_SYSTEM), ...request.env };
    const warm = request.warm && executable === this.#parts.python && script !== undefined;
    supervisor.send(encodeRun({ ...request, env, warm }, input));
    this.#keepsFolder = request.keepFolder ?? false;
    return followRun(supervisor, request, listener);
  }
}
