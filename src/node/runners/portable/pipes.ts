/**
 * Node's own pipes are socket pairs, which Linux refuses to open again as /dev/stdin or /dev/stdout.
 * So on Linux a program gets named pipes instead. macOS opens sockets gladly, and Windows has no such names.
 */
import { closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { ignoreErrors } from '../../ignore-errors.js';

const { O_NONBLOCK, O_RDONLY, O_WRONLY } = constants;

/** Making a named pipe takes a process, so they are made many at a time. */
const BATCH = 24;

export interface Pipe {
  readonly path: string;
  /** The program's end, to be closed here once the program has it. */
  readonly descriptor: number;
  readonly stream: Socket;
}

/** Hands out each pipe once, so that nothing left from one run can write into the next. */
export class PipePool {
  readonly #paths: string[] = [];
  #made = 0;

  constructor(private readonly folder: string) {}

  /** Makes sure of enough for one run, where the system has named pipes. */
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
    // Neither end opens until the other is open, but for a reader that does not block.
    const opener = openSync(path, O_RDONLY | O_NONBLOCK);
    const stream = new Socket({ fd: openSync(path, O_WRONLY), readable: false, writable: true });
    const descriptor = openSync(path, O_RDONLY);
    closeSync(opener);
    return { path, stream, descriptor };
  }
}

/** A program that opens /dev/stdin after the input ended waits for a writer. A passing one lets it go on. */
export function releaseReaders(pipe: Pipe): void {
  // This fails when the pipe has no reader any more.
  ignoreErrors(() => closeSync(openSync(pipe.path, O_WRONLY | O_NONBLOCK)));
}
