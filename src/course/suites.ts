import { describeError } from '../core/messages/errors.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { once } from '../core/once.js';
import type { RunOptions } from '../suite/run-options.js';
import { addSuite, assignmentsWithAttempts, copyOf, findState, setSuites } from './data/assignments.js';
import type { DataFolder } from './data/data-folder.js';
import { copySuite, loadSuiteCopy } from './data/suite-copy.js';
import type { Course } from './model.js';

/** The versions of a course's suites. */
export class Suites {
  readonly #loaded = new Map<string, Promise<SuiteDraft>>();

  constructor(
    private readonly data: DataFolder,
    private readonly options: RunOptions,
  ) {}

  of(version: string): Promise<SuiteDraft> {
    return once(this.#loaded, version, () =>
      loadSuiteCopy(this.data.path, copyOf(this.data.db, version), this.options).catch((error) => {
        this.#loaded.delete(version);
        throw error;
      }),
    );
  }

  /**
   * Reads each suite from the disk, and copies it. A changed one is used at once only if nobody has handed in yet.
   * Otherwise it waits for an instructor. Returns a function that stores this, and gives the warnings. With
   * `isStarting`, a suite that cannot be read is only a warning if it has a copy: the site must come back after a crash.
   */
  async read({ assignments }: Course, isStarting: boolean): Promise<() => string[]> {
    const { db, path } = this.data;
    const warnings: string[] = [];
    const versions = new Map<string, string>();
    for (const { id, suitePath } of assignments) {
      try {
        const { suite, version, copy } = await copySuite(path, suitePath, this.options);
        addSuite(db, version, copy);
        this.#loaded.set(version, Promise.resolve(suite));
        versions.set(id, version);
        warnings.push(...suite.warnings);
      } catch (error) {
        if (!isStarting || !findState(db, id)) throw error;
        warnings.push(`${id}: the suite cannot be read, so the site keeps its earlier copy.\n${describeError(error)}`);
      }
    }
    return () => db.transaction(() => [...warnings, ...this.#store(versions, assignments)]);
  }

  /** Frees the memory of the other versions. */
  keep(versions: readonly string[]): void {
    for (const version of this.#loaded.keys()) if (!versions.includes(version)) this.#loaded.delete(version);
  }

  #store(versions: ReadonlyMap<string, string>, assignments: Course['assignments']): string[] {
    const { db } = this.data;
    const started = assignmentsWithAttempts(db);
    for (const [id, version] of versions) {
      const inUse = (started.includes(id) && findState(db, id)?.suiteVersion) || version;
      setSuites(db, id, inUse, inUse === version ? undefined : version);
    }
    return started
      .filter((id) => !assignments.some((assignment) => assignment.id === id))
      .map(
        (id) =>
          `${id} has uploads, but is not in the course file. They are kept. If you renamed it, give it "id: ${id}"`,
      );
  }
}
