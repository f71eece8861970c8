/** Makes sure that forking a Python program from a running interpreter does not change its grade. */

import type { Outcome } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import { toText } from '../text/bytes.js';

/** With these, a program can notice when garbage is collected, which modules are loaded, or what is on the stack. */
const NOTICES_WARM_START =
  /__del__|\b(weakref|gc|inspect|tracemalloc|getrefcount|_getframe|sys\.modules|(print|extract|format|walk)_stack)\b/;

/** Beyond this many failures, an even sample of them is confirmed. */
const MAX_CONFIRMED = 50;

export function canStartWarm({ language, files }: Program): boolean {
  const notices = files.some(({ path, content }) => path.endsWith('.py') && NOTICES_WARM_START.test(toText(content)));
  return language.run[0] === 'python3' && !notices;
}

/**
 * Runs the failed units again in new interpreters, to confirm that the warm start did not cause the failures. Of the
 * time limits only the first is repeated: they take long, and a cold start is never faster.
 */
export async function failsColdToo<Unit>(
  units: readonly Unit[],
  outcomes: readonly (readonly Outcome[])[],
  runCold: (units: readonly Unit[]) => Promise<Outcome[][]>,
): Promise<boolean> {
  const failureOf = (at: number): Outcome | undefined =>
    outcomes[at]?.find(({ verdict }) => verdict !== 'accepted' && verdict !== 'judge-error');
  const firstTimeLimit = units.findIndex((_, at) => failureOf(at)?.verdict === 'time-limit');
  const failed = [...units.entries()].filter(
    ([at]) => failureOf(at) && (failureOf(at)?.verdict !== 'time-limit' || at === firstTimeLimit),
  );
  const step = Math.ceil(failed.length / MAX_CONFIRMED);
  const sample = failed.filter((_, index) => index % step === 0);
  const cold = await runCold(sample.map(([, unit]) => unit));
  const grades = (unit: readonly Outcome[] = []): string =>
    unit.map(({ verdict, credit }) => `${verdict} ${credit}`).join();
  return sample.every(([at], index) => grades(outcomes[at]) === grades(cold[index]));
}
