import { type TestContext, vi } from 'vitest';
import { hasIsolation } from './judge.js';
import { needs } from './needs.js';

export const RUNNERS = ['portable', 'none', 'user', 'sandbox'] as const;

const available = new Map();

/** The options that choose a runner for the rest of this test, which is skipped where there is no such runner. */
export async function useRunner(context: TestContext, runner: (typeof RUNNERS)[number]) {
  if (runner === 'portable') {
    vi.stubEnv('AVAL_RUNNER', 'portable');
    context.onTestFinished(() => void vi.unstubAllEnvs());
    return { isolation: 'none' } as const;
  }
  if (runner === 'user' && process.getuid?.() !== 0) context.skip('needs root');
  if (!available.has(runner)) available.set(runner, await hasIsolation(runner));
  needs(context, available.get(runner), `the supervised runner, with the isolation "${runner}"`);
  return { isolation: runner };
}
