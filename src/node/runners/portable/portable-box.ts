import { accessSync, constants, mkdtempSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describeError, JudgeError } from '../../../core/messages/errors.js';
import type { Facts } from '../../../core/model/facts.js';
import type { NamedFile } from '../../../core/model/program.js';
import type { Box, Conversation, Listener, RunRequest } from '../../../core/runner.js';
import { environmentFor, LAUNCHER, MAX_WRITTEN_ENTRIES, STACK_KB, type System, writableBytes } from '../conditions.js';
import { busyError, checkPaths, closedError } from '../open-boxes.js';
import { collectFiles, layFiles, makeFolders, measureFolder, removeWithRetries, type Size } from './folder.js';
import { PipeStock } from './pipes.js';
import { PortableRun } from './portable-run.js';
import type { ProcessTree } from './process-tree.js';

/** A temporary folder, which holds a folder for each run: its `work`, its `tmp`, and its input beside it. */
export class PortableBox implements Box {
  readonly #system: System;
  readonly #tree: ProcessTree;
  readonly #onClosed: () => void;
  readonly #root = realpathSync(mkdtempSync(join(tmpdir(), 'aval-box-')));
  readonly #pipes = new PipeStock(this.#root);
  #files: readonly NamedFile[];
  #runs = 0;
  #keptFolder: string | undefined;
  #current: { readonly run: PortableRun; readonly facts: Promise<Facts> } | undefined;
  #closing: Promise<void> | undefined;

  constructor(files: readonly NamedFile[], system: System, tree: ProcessTree, onClosed: () => void) {
    this.#files = files;
    this.#system = system;
    this.#tree = tree;
    this.#onClosed = onClosed;
  }

  async load(files: readonly NamedFile[]): Promise<void> {
    if (this.#closing) throw closedError();
    this.#files = files;
  }

  async run(request: RunRequest, input: Uint8Array): Promise<Facts> {
    const chunks: Uint8Array[] = [];
    const run = new PortableRun(request.limits, this.#tree, (chunk) => chunks.push(chunk));
    return { ...(await this.#begin(run, request, input)), stdout: Buffer.concat(chunks) };
  }

  converse(request: RunRequest, listener: Listener): Conversation {
    const run = new PortableRun(request.limits, this.#tree, (chunk) => listener.onOutput(chunk));
    return {
      send: (bytes) => run.send(bytes),
      endInput: () => run.endInput(),
      extendWall: (ms) => run.extendWall(ms),
      stop: () => run.stop(),
      facts: this.#begin(run, request, undefined),
    };
  }

  close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  async #shutDown(): Promise<void> {
    this.#current?.run.stop();
    await this.#current?.facts.catch(() => {});
    await discard(this.#root);
    this.#onClosed();
  }

  async #begin(run: PortableRun, request: RunRequest, input: Uint8Array | undefined): Promise<Facts> {
    if (this.#closing) throw closedError();
    if (this.#current) throw busyError();
    this.#current = { run, facts: this.#perform(run, request, input) };
    const facts = await this.#current.facts.finally(() => {
      this.#current = undefined;
    });
    if (this.#closing) throw closedError();
    return facts;
  }

  async #perform(run: PortableRun, request: RunRequest, input: Uint8Array | undefined): Promise<Facts> {
    const [executable = '', ...args] = request.command;
    const files = [...(this.#keptFolder ? [] : this.#files), ...(request.files ?? [])];
    checkPaths(files, this.#system.platform);
    if (this.#system.platform === 'linux') await this.#pipes.refill();

    const name = `run-${++this.#runs}`;
    const folder = this.#keptFolder ?? join(this.#root, name);
    const [work, tmp, inputPath] = [join(folder, 'work'), join(folder, 'tmp'), join(this.#root, `${name}.in`)];
    this.#keptFolder = request.keepFolder ? folder : undefined;
    try {
      for (const made of [work, tmp]) makeFolders(folder, made);
      layFiles(work, files);
      checkStartable(executable, work);
      if (input) writeFileSync(inputPath, input);
      const given = measureFolder(folder);
      const room = { bytes: given.bytes + writableBytes(request.limits), entries: given.entries + MAX_WRITTEN_ENTRIES };
      const outcome = await run.execute({
        ...this.#commandLine(executable, args, work, room),
        cwd: work,
        env: { ...environmentFor(executable, tmp, this.#system), ...request.env },
        inputPath: input && inputPath,
        pipes: this.#pipes,
        wroteTooMuch() {
          const size = measureFolder(folder, room.entries);
          return size.bytes > room.bytes || size.entries > room.entries;
        },
      });
      return { ...outcome, stdout: Buffer.alloc(0), files: collectFiles(work, request.collect, room) };
    } finally {
      await discard(inputPath);
      await discard(request.keepFolder ? tmp : folder);
    }
  }

  #commandLine(executable: string, args: readonly string[], work: string, room: Size) {
    // Windows looks for a relative command in aval's working folder, not in the child's.
    if (this.#system.platform === 'win32') {
      return { file: resolve(work, executable), args, ownGroup: false };
    }
    const limits = [STACK_KB, Math.ceil(room.bytes / 512) + 1].map(String);
    return { file: '/bin/sh', args: [LAUNCHER, ...limits, executable, ...args], ownGroup: true };
  }
}

/** Through the launcher, a command that is not there would look like a program that exits with 127. */
function checkStartable(executable: string, work: string): void {
  const path = resolve(work, executable);
  try {
    // A build that made no program is the submission's fault. A folder where none may run is the machine's.
    if (executable.startsWith('./') && !((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o100)) return;
    accessSync(path, constants.X_OK);
    if (!statSync(path).isFile()) throw new Error('it is not a file');
  } catch (error) {
    throw new JudgeError(`Cannot start ${executable}: ${describeError(error)}`);
  }
}

/** A folder that cannot be removed must not cost a result, and no later run uses its name. */
function discard(path: string): Promise<void> {
  return removeWithRetries(path).catch(() => {});
}
