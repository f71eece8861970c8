import type { Ending } from '../../core/runner.js';

/** Thrown from a system call to end a run. It passes through the interpreter, so no Python code can catch it. */
export class RunEnded extends Error {
  constructor(readonly ending: Ending) {
    super(ending.kind);
  }
}
