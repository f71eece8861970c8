import { rmSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { describeError, InputError } from '../../core/messages/errors.js';
import { once } from '../../core/once.js';
import { BUILD_ID } from '../../node/files/package.js';
import { statOf } from '../../node/files/read.js';
import { namesIn } from '../../store/stored-file.js';
import { type CourseContext, versionsInUse } from '../context.js';
import { copyOf } from '../data/assignments.js';
import { layoutOf } from '../data/layout.js';
import { runTask } from './task.js';

export type Handout = 'bundle.zip' | 'self-check.html';

/** The students' bundle and the self-check page of each version of a suite. Each is made when it is first asked for. */
export class Handouts {
  readonly #paths = new Map<string, Promise<string | undefined>>();
  readonly #impossible = new Set<string>();
  readonly #inTurn = pLimit(1);

  constructor(
    private readonly context: CourseContext,
    private readonly signal: AbortSignal,
  ) {}

  /** False once it is known that this suite cannot have it. */
  mayExist(version: string, handout: Handout): boolean {
    return !this.#impossible.has(this.#pathOf(version, handout));
  }

  /** The path of the file. Undefined if this suite cannot have it, as when no test can run in a browser. */
  async find(version: string, handout: Handout): Promise<string | undefined> {
    const out = this.#pathOf(version, handout);
    if (this.#impossible.has(out)) return undefined;
    if (statOf(out)) return out;
    return once(this.#paths, out, () =>
      this.#inTurn(() => this.#make(version, out)).finally(() => this.#paths.delete(out)),
    );
  }

  /** Removes those of other suites, and those that another aval made. One that could not be made is tried again. */
  prune(): void {
    this.#impossible.clear();
    const { handouts } = layoutOf(this.context.data.path);
    const wanted = versionsInUse(this.context).map(folderName);
    for (const name of namesIn(handouts))
      if (!wanted.includes(name)) rmSync(join(handouts, name), { recursive: true, force: true });
  }

  idle(): Promise<void> {
    return this.#inTurn(() => {});
  }

  async #make(version: string, out: string): Promise<string | undefined> {
    const { data, log } = this.context;
    try {
      const work = { kind: 'handout', data: data.path, suiteCopy: copyOf(data.db, version), out } as const;
      await runTask(this.context, work, z.unknown(), this.signal);
      return out;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      log('warning', 'this suite cannot have this handout', { path: out, detail: describeError(error) });
      this.#impossible.add(out);
      return undefined;
    }
  }

  #pathOf(version: string, handout: Handout): string {
    return join(layoutOf(this.context.data.path).handouts, folderName(version), handout);
  }
}

function folderName(version: string): string {
  return `${version}-${BUILD_ID}`;
}
