import type { Isolation } from '../core/runner.js';

/** What `aval doctor --json` prints. */
export interface DoctorReport {
  readonly format: 1;
  /** The isolation that was used to test the languages. */
  readonly isolation: Isolation;
  readonly isolations: readonly IsolationHealth[];
  /** Whether each limit can be enforced. */
  readonly limits: Readonly<Record<'wall' | 'output' | 'cpu' | 'memory' | 'processes', boolean>>;
  readonly languages: readonly LanguageHealth[];
  /** The frameworks for unit tests. They are looked for, and not run. */
  readonly frameworks: readonly LanguageHealth[];
  /** The Python modules that the user can import but programs cannot, by folder. */
  readonly unseenModules: readonly { readonly folder: string; readonly modules: readonly string[] }[];
}

export interface IsolationHealth {
  readonly name: 'sandbox' | 'user';
  readonly works: boolean;
  readonly problem?: string;
}

export interface LanguageHealth {
  readonly id: string;
  readonly title: string;
  readonly state: 'works' | 'missing' | 'broken';
  readonly version?: string;
  readonly problem?: string;
}
