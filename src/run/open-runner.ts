import { JudgeError } from '../messages/errors.js';
import { openPortableRunner } from './portable/portable-runner.js';
import type { Runner } from './runner.js';

export const ISOLATION_SETTINGS = ['auto', 'sandbox', 'user', 'none'] as const;

export type IsolationSetting = (typeof ISOLATION_SETTINGS)[number];

export interface RunnerOptions {
  readonly isolation: IsolationSetting;
  /** The resolved interpreter, and the folders that it is installed in. */
  readonly python?: { readonly path: string; readonly paths: readonly string[] };
  /** Absolute paths that a sandbox must not show. */
  readonly hide: readonly string[];
}

export async function openRunner(options: RunnerOptions): Promise<Runner> {
  if (options.isolation === 'auto' || options.isolation === 'none') return openPortableRunner();
  throw new JudgeError(`Isolation "${options.isolation}" is not available. Use --isolation none`);
}
