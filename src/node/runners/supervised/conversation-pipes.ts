/**
 * In a conversation, aval writes to the program's stdin and reads its stdout directly. Going through the supervisor
 * would add two process switches to each message.
 *
 * Node.js cannot make a pipe, and cannot receive one from another process. So it gives each new supervisor an empty
 * folder, in which the supervisor makes two named pipes. Both sides take a handle on them (`O_PATH`), and the folder is
 * removed. For each conversation, both sides open the handles again through /proc/self/fd. When all ends are closed,
 * the kernel discards what is left in a pipe, so nothing passes from one conversation to the next.
 */
import {
  chmodSync,
  closeSync,
  constants,
  mkdtempSync,
  openSync,
  readSync,
  rmSync,
  utimesSync,
  writeSync,
} from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { JudgeError } from '../../../core/messages/errors.js';
import type { Backlog } from '../../../core/runner.js';
import { ignoreErrors } from '../../ignore-errors.js';
import { writeInput } from '../back-pressure.js';

const { O_NONBLOCK, O_RDONLY, O_WRONLY } = constants;
const O_PATH = 0o10000000;

/** All reads use this buffer. Each chunk is copied out of it at once. */
const buffer = Buffer.allocUnsafe(64 * 1024);

/** aval's ends of the pipes, for one conversation. */
export interface PipeEnds {
  readonly input: Socket;
  /** It can be paused. Its data goes to `onChunk`, and not to `data` listeners. */
  readonly output: Socket;
  write(bytes: Uint8Array): Backlog;
  /** Delivers all the output that is in the pipe now, even while it is paused. */
  drain(): void;
  close(): void;
}

export class ConversationPipes {
  readonly #folder = ['/dev/shm', tmpdir()].reduce<string | undefined>(
    (made, parent) => made ?? ignoreErrors(() => mkdtempSync(join(parent, 'aval-pipes-'))),
    undefined,
  );
  #handles: number[] = [];

  /** Calls `start` with a descriptor of the folder. Without a folder, only conversations fail. */
  withFolder<T>(start: (descriptor: number) => T): T {
    const descriptor = openSync(this.#folder ?? '/dev/null', 'r');
    try {
      return start(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }

  /** Call this when the supervisor is ready, or has failed to start. */
  takeHandles(): void {
    const folder = this.#folder;
    if (folder === undefined) return;
    this.#handles = ignoreErrors(() => ['stdin', 'stdout'].map((name) => openSync(join(folder, name), O_PATH))) ?? [];
    rmSync(folder, { recursive: true, force: true });
  }

  open(onChunk: (chunk: Buffer) => void): PipeEnds {
    const [stdin, stdout] = this.#handles.map((handle) => `/proc/self/fd/${handle}`);
    if (!stdin || !stdout) throw new JudgeError(`A dialogue needs pipes, and aval cannot make them in ${tmpdir()}`);
    // The last program may have changed the mode and the times.
    for (const path of [stdin, stdout]) {
      chmodSync(path, 0o666);
      utimesSync(path, 0, 0);
    }
    // A pipe can be opened for writing only while it has a reader. This one also keeps the input until the program starts.
    const keeper = openSync(stdin, O_RDONLY | O_NONBLOCK);
    const inputFd = openSync(stdin, O_WRONLY | O_NONBLOCK);
    const input = new Socket({ fd: inputFd, readable: false, writable: true });
    input.on('finish', () => input.destroy()).on('error', () => {});
    const fd = openSync(stdout, O_RDONLY | O_NONBLOCK);
    const deliver = (length: number): true => {
      const chunk = Buffer.allocUnsafe(length);
      buffer.copy(chunk, 0, 0, length);
      onChunk(chunk);
      return true;
    };
    const options = { fd, readable: true, writable: false, onread: { buffer, callback: deliver } };
    const output = new Socket(options).on('error', () => {});
    const read = (): number => (output.destroyed ? 0 : (ignoreErrors(() => readSync(fd, buffer)) ?? 0));
    return {
      input,
      output,
      write(bytes) {
        // Most messages fit in the pipe at once, and then the stream would only add time.
        const isIdle = input.writable && input.writableLength === 0;
        const written = isIdle ? (ignoreErrors(() => writeSync(inputFd, bytes)) ?? 0) : 0;
        return written < bytes.length ? writeInput(input, bytes.subarray(written)) : undefined;
      },
      drain() {
        for (let length = read(); length > 0; length = read()) deliver(length);
      },
      close() {
        input.destroy();
        output.destroy();
        closeSync(keeper);
      },
    };
  }

  release(): void {
    for (const handle of this.#handles.splice(0)) closeSync(handle);
  }
}
