import { JudgeError } from '../../core/messages/errors.js';
import type { IsolationSetting, Runner } from '../../core/runner.js';
import { openPortableRunner } from './portable/portable-runner.js';
import { openSupervisedRunner, type Python } from './supervised/supervised-runner.js';

export interface RunnerOptions {
  readonly isolation: IsolationSetting;
  /** The interpreter that runs the supervisor and can start warm. Without it, only the portable runner is available. */
  readonly python?: Python;
  /** Absolute paths that a sandbox must not show. */
  readonly hide: readonly string[];
}

/** Opens the best runner that this machine has for the setting. Only `auto` and `none` fall back to a weaker one. */
export async function openRunner({ isolation, python, hide }: RunnerOptions): Promise<Runner> {
  if (isolation === 'sandbox' || isolation === 'user') return openSupervisedRunner(isolation, python, hide);
  if (process.env.AVAL_RUNNER === 'portable') return openPortableRunner();
  for (const candidate of isolation === 'auto' ? (['sandbox', 'none'] as const) : [isolation]) {
    try {
      return await openSupervisedRunner(candidate, python, hide);
    } catch (error) {
      if (!(error instanceof JudgeError)) throw error;
    }
  }
  return openPortableRunner();
}
