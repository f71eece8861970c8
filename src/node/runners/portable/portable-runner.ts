import { accessSync, constants, mkdtempSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describeError, JudgeError } from '../../../core/messages/errors.js';
import type { NamedFile } from '../../../core/model/program.js';
import type { Conversation, Facts, Listener, Runner, RunRequest } from '../../../core/runner.js';
import { ignoreErrors } from '../../ignore-errors.js';
import { type BoxBackend, checkPaths, closedError, manageBoxes } from '../boxes.js';
import {
  environmentFor,
  LAUNCHER,
  MAX_WRITTEN_ENTRIES,
  STACK_KB,
  type System,
  THIS_SYSTEM,
  writableBytes,
} from '../conditions.js';
import { collectFiles, makeFolders, measureFolder, removeWithRetries, type Size, writeFiles } from './folder.js';
import { PipePool } from './pipes.js';
import { PortableRun } from './portable-run.js';
import { type ProcessTree, processTreeFor } from './process-tree.js';

/** The runner that works wherever Node.js does. It limits wall time and output, and hides nothing from programs. */
export function openPortableRunner(system: System = THIS_SYSTEM, tree: ProcessTree = processTreeFor(system)): Runner {
  return { isolation: 'none', supervised: false, ...manageBoxes(() => new PortableBox(system, tree)) };
}

/** A temporary folder. For each run it holds an input file, and a folder that contains `work` and `tmp`. */
class PortableBox implements BoxBackend {
  readonly onDisk = true;
  readonly #root = realpathSync(mkdtempSync(join(tmpdir(), 'aval-box-')));
  readonly #pipes = new PipePool(this.#root);
  #runs = 0;
  #keptFolder: string | undefined;
  #current: Conversation | undefined;
  #closed = false;

  constructor(
    private readonly system: System,
    private readonly tree: ProcessTree,
  ) {}

  get busy(): boolean {
    return this.#current !== undefined;
  }

  async run(files: readonly NamedFile[], request: RunRequest, input: Uint8Array): Promise<Facts> {
    const chunks: Uint8Array[] = [];
    const { facts } = this.converse(
      files,
      request,
      { onOutput: (chunk) => void chunks.push(chunk), onWaiting() {} },
      input,
    );
    return { ...(await facts), stdout: Buffer.concat(chunks) };
  }

  /** With `input`, stdin is a file and not a pipe. */
  converse(files: readonly NamedFile[], request: RunRequest, listener: Listener, input?: Uint8Array): Conversation {
    const run = new PortableRun(request.limits, this.tree, listener);
    const facts = this.#perform(run, files, request, input).finally(() => {
      this.#current = undefined;
      if (this.#closed) throw closedError();
    });
    this.#current = { ...run.controls, facts };
    return { ...this.#current };
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#current?.stop();
    await this.#current?.facts.catch(() => {});
    await discard(this.#root);
  }

  async #perform(
    run: PortableRun,
    loaded: readonly NamedFile[],
    request: RunRequest,
    input?: Uint8Array,
  ): Promise<Facts> {
    const [executable = '', ...args] = request.command;
    const files = [...(this.#keptFolder ? [] : loaded), ...(request.files ?? [])];
    checkPaths(files, this.system.platform);
    if (this.system.platform === 'linux') await this.#pipes.refill();

    const name = `run-${++this.#runs}`;
    const folder = this.#keptFolder ?? join(this.#root, name);
    const [work, tmp, inputPath] = [join(folder, 'work'), join(folder, 'tmp'), join(this.#root, `${name}.in`)];
    this.#keptFolder = request.keepFolder ? folder : undefined;
    try {
      for (const made of [work, tmp]) makeFolders(folder, made);
      writeFiles(work, files);
      checkStartable(executable, work);
      if (input) writeFileSync(inputPath, input);
      const given = measureFolder(folder);
      const room = { bytes: given.bytes + writableBytes(request.limits), entries: given.entries + MAX_WRITTEN_ENTRIES };
      const facts = await run.execute({
        ...this.#commandLine(executable, args, work, room),
        cwd: work,
        env: { ...environmentFor(executable, tmp, this.system), ...request.env },
        inputPath: input && inputPath,
        pipes: this.#pipes,
        wroteTooMuch() {
          const size = measureFolder(folder, room.entries);
          return size.bytes > room.bytes || size.entries > room.entries;
        },
      });
      return { ...facts, stdout: Buffer.alloc(0), files: collectFiles(work, request.collect, room) };
    } finally {
      await discard(inputPath);
      await discard(request.keepFolder ? tmp : folder);
    }
  }

  #commandLine(executable: string, args: readonly string[], work: string, room: Size) {
    // Windows looks for a relative command in aval's working folder, not in the child's.
    if (this.system.platform === 'win32') return { file: resolve(work, executable), args, ownGroup: false };
    const limits = [STACK_KB, Math.ceil(room.bytes / 512) + 1].map(String);
    return { file: '/bin/sh', args: [LAUNCHER, ...limits, executable, ...args], ownGroup: true };
  }
}

/** Without this check, the launcher would make a missing command look like a program that exits with 127. */
function checkStartable(executable: string, work: string): void {
  const path = resolve(work, executable);
  try {
    // If the build made no executable, the submission is at fault. If the folder forbids execution, the machine is.
    if (executable.startsWith('./') && !((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o100)) return;
    accessSync(path, constants.X_OK);
    // Python from the Microsoft Store is an alias, on which `stat` fails.
    if (ignoreErrors(() => statSync(path).isFile()) === false) throw new Error('it is not a file');
  } catch (error) {
    throw new JudgeError(`Cannot start ${executable}: ${describeError(error)}`);
  }
}

/** Failing to remove a folder must not fail the run. No later run uses the same name. */
function discard(path: string): Promise<void> {
  return removeWithRetries(path).catch(() => {});
}
