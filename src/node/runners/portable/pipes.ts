/**
 * Node's own pipes are socket pairs, which Linux cannot reopen as /dev/stdin or /dev/stdout. So on Linux a program gets
 * named pipes instead. macOS can reopen sockets, and Windows has no such paths.
 */
import { closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { ignoreErrors } from '../../ignore-errors.js';

const { O_NONBLOCK, O_RDONLY, O_WRONLY } = constants;

/** Making a named pipe requires starting a process, so many are made at once. */
const BATCH = 24;

export interface Pipe {
  readonly path: string;
  /** The program's end of the pipe. aval closes its copy after the program has started. */
  readonly descriptor: number;
  readonly stream: Socket;
}

/** Each pipe is used only once, so that a process left over from one run cannot write into the next run. */
export class PipePool {
  readonly #paths: string[] = [];
  #made = 0;

  constructor(private readonly folder: string) {}

  /** Makes sure that there are enough pipes for one run, if the system supports named pipes. */
  async refill(): Promise<void> {
    if (this.#paths.length >= 3) return;
    const paths = Array.from({ length: BATCH }, () => join(this.folder, `pipe-${this.#made++}`));
    const { failed } = await execa('mkfifo', paths, { reject: false, stdio: 'ignore' });
    if (!failed) this.#paths.push(...paths);
  }

  fromProgram(): Pipe | undefined {
    const path = this.#paths.pop();
    if (path === undefined) return undefined;
    const stream = new Socket({ fd: openSync(path, O_RDONLY | O_NONBLOCK), readable: true, writable: false });
    return { path, stream, descriptor: openSync(path, O_WRONLY) };
  }

  toProgram(): Pipe | undefined {
    const path = this.#paths.pop();
    if (path === undefined) return undefined;
    // Opening one end blocks until the other end is open. Only a non-blocking reader can open first.
    const opener = openSync(path, O_RDONLY | O_NONBLOCK);
    const stream = new Socket({ fd: openSync(path, O_WRONLY), readable: false, writable: true });
    const descriptor = openSync(path, O_RDONLY);
    closeSync(opener);
    return { path, stream, descriptor };
  }
}

/**
 * A program that opens /dev/stdin after the input has ended blocks until there is a writer. Opening and closing the
 * pipe unblocks it.
 */
export function releaseReaders(pipe: Pipe): void {
  // This fails when the pipe has no reader any more.
  ignoreErrors(() => closeSync(openSync(pipe.path, O_WRONLY | O_NONBLOCK)));
}
