import { JudgeError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import type { Box } from '../../core/runner.js';

/** The boxes that a runner has open, so that closing it closes them all. */
export class OpenBoxes {
  readonly #boxes = new Set<Box>();
  #closed = false;

  /** `make` is handed what the box must call once it has closed. */
  add<Made extends Box>(make: (onClosed: () => void) => Made): Made {
    if (this.#closed) throw closedError();
    const box = make(() => this.#boxes.delete(box));
    this.#boxes.add(box);
    return box;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#boxes].map((box) => box.close()));
  }
}

export function closedError(): JudgeError {
  return new JudgeError('The run was given up, because its box was closed');
}

export function busyError(): Error {
  return new Error('A box runs one command at a time');
}

/** Runners write these files with aval's own rights, so none may lead out of the working folder. */
export function checkPaths(files: readonly NamedFile[], platform: NodeJS.Platform): void {
  for (const { path } of files) {
    const parts = path.split(platform === 'win32' ? /[\\/]/ : '/');
    if (path.includes('\0') || parts.some((part) => part === '' || part === '..')) {
      throw new JudgeError(`${JSON.stringify(path)} is not a path inside the working folder`);
    }
  }
}
