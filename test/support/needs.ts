import type { TestContext } from 'vitest';
import which from 'which';

/** Skips the test, saying why, when something is absent. Under CI=true that is a failure instead. */
export function needs(context: Pick<TestContext, 'skip'>, present: boolean, what: string) {
  if (present) return;
  if (process.env.CI === 'true') throw new Error(`CI needs ${what}`);
  context.skip(`needs ${what}`);
}

export function needsPrograms(context: Pick<TestContext, 'skip'>, ...names: string[]) {
  for (const name of names) needs(context, which.sync(name, { nothrow: true }) !== null, name);
}
