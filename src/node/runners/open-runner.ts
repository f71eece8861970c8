import { JudgeError } from '../../core/messages/errors.js';
import type { IsolationSetting } from '../../core/model/isolation.js';
import type { Runner } from '../../core/runner.js';
import { openPortableRunner } from './portable/portable-runner.js';
import { openSupervisedRunner, type Python } from './supervised/supervised-runner.js';

export interface RunnerOptions {
  readonly isolation: IsolationSetting;
  /** Runs the supervisor, and is the interpreter that can start warm. Without it there is only the portable runner. */
  readonly python?: Python;
  /** Absolute paths that a sandbox must not show. */
  readonly hide: readonly string[];
}

/** The best runner that this machine has for the setting. Only `auto` and `none` settle for less. */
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
