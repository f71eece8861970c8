/**
 * Runs one program's units in order, a limited number at a time. A round trip to the runner costs about as much as a very
 * short test does. So while a program's tests are quick, several go to its box together, as a series. The box may stop
 * before the end of a series, and the rest then waits again.
 */
import type { Outcome } from '../model/outcome.js';
import type { Test, Unit } from '../model/test.js';
import type { BuiltProgram } from './built-program.js';

const QUICK_MS = 15;
const MAX_SERIES = 32;

interface Schedule {
  readonly warm: boolean;
  /** It may grow meanwhile, as the rest of a class finishes. */
  maxParallelTests(): number;
  onEnd?(test: Test): void;
}

export async function scheduleUnits(
  built: BuiltProgram,
  units: readonly Unit<Test>[],
  { warm, maxParallelTests, onEnd }: Schedule,
): Promise<Outcome[][]> {
  const waiting = units.map((unit, at) => ({ unit, at }));
  const outcomes = units.map((): Outcome[] => []);
  let wasQuick = false;
  const runNext = async (): Promise<void> => {
    const share = Math.min(MAX_SERIES, Math.ceil(waiting.length / maxParallelTests()));
    const candidates = wasQuick ? waiting.slice(0, share).map(({ unit }) => unit) : [];
    const series = built.planSeries(candidates, warm);
    const taken = waiting.splice(0, Math.max(1, series.length));
    const done = await (series.length > 1
      ? built.runSeries(series)
      : Promise.all(taken.map(({ unit }) => built.run(unit, warm))));
    for (const [index, { unit, at }] of taken.splice(0, done.length).entries()) {
      outcomes[at] = done[index] ?? [];
      for (const test of unit) onEnd?.(test);
    }
    waiting.unshift(...taken);
    wasQuick = (done.at(-1)?.[0]?.usage.wallMs ?? QUICK_MS) < QUICK_MS;
  };
  const running = new Set<Promise<unknown>>();
  while (waiting.length > 0 || running.size > 0) {
    while (waiting.length > 0 && running.size < maxParallelTests()) {
      const next: Promise<unknown> = runNext().then(() => running.delete(next));
      running.add(next);
    }
    await Promise.race(running);
  }
  return outcomes;
}
