/** Makes sure that forking a Python program from a running interpreter does not change its grade. */

import type { Outcome } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import { toText } from '../text/bytes.js';

/** With these, a program can notice when garbage is collected, which modules are loaded, or what is on the stack. */
const NOTICES_WARM_START =
  /__del__|\b(weakref|gc|inspect|tracemalloc|getrefcount|_getframe|sys\.modules|(print|extract|format|walk)_stack)\b/;

/**
 * Without these, a program has no objects that do something when they are collected, and does not use their addresses.
 * Those are what a new interpreter can change in the output of a program that ends normally.
 */
const DEPENDS_ON_INTERPRETER =
  /\b(class|yield|async|open|id|hash|object|type|eval|exec|compile|getattr|globals|vars|dir|RecursionError|MemoryError)\b|__(?!name__|main__)\w+__|\bsys\b(?!\.(stdin|stdout|argv|exit|maxsize|setrecursionlimit)\b)/;
const IMPORT = /\bimport\b/;
const IMPORT_OF_PURE_MODULE =
  /^(import sys|import (math|itertools|collections|heapq|bisect|string|re)|from (math|itertools|collections|heapq|bisect|string|re) import [\w*, ]+)\r?$/gm;

/** Beyond this many failures, an even sample of them is confirmed. */
export const MAX_CONFIRMED = 50;

export function canStartWarm({ language, files }: Program): boolean {
  const notices = files.some(({ path, content }) => path.endsWith('.py') && NOTICES_WARM_START.test(toText(content)));
  return language.run[0] === 'python3' && !notices;
}

/** Whether the program uses only features that give the same output in any interpreter. When in doubt, it says no. */
export function isSimpleProgram({ files }: Pick<Program, 'files'>): boolean {
  return files.every(({ path, content }) => {
    const code = path.endsWith('.py') ? toText(content).replace(IMPORT_OF_PURE_MODULE, '') : '';
    return !IMPORT.test(code) && !DEPENDS_ON_INTERPRETER.test(code);
  });
}

/**
 * Runs the failed units again in new interpreters, to confirm that the warm start did not cause the failures. Of the
 * time limits only the first is repeated: they take long, and a cold start is never faster. Of a simple program's wrong
 * answers, too, only the first is repeated.
 */
export async function failsColdToo<Unit>(
  program: Pick<Program, 'files'>,
  units: readonly Unit[],
  outcomes: readonly (readonly Outcome[])[],
  runCold: (units: readonly Unit[]) => Promise<Outcome[][]>,
): Promise<boolean> {
  const failureOf = (at: number): Outcome | undefined =>
    outcomes[at]?.find(({ verdict }) => verdict !== 'accepted' && verdict !== 'judge-error');
  const verdicts = units.map((_, at) => failureOf(at)?.verdict);
  const onlyFirst = new Set(isSimpleProgram(program) ? ['time-limit', 'wrong-answer'] : ['time-limit']);
  const failed = [...units.entries()].filter(([at]) => {
    const verdict = verdicts[at];
    return verdict && (!onlyFirst.has(verdict) || verdicts.indexOf(verdict) === at);
  });
  const sample = evenSample(failed, MAX_CONFIRMED);
  const cold = await runCold(sample.map(([, unit]) => unit));
  const grades = (unit: readonly Outcome[] = []): string =>
    unit.map(({ verdict, credit }) => `${verdict} ${credit}`).join();
  return sample.every(([at], index) => grades(outcomes[at]) === grades(cold[index]));
}

/** At most `count` items at equal distances, starting with the first. */
export function evenSample<Item>(items: readonly Item[], count: number): Item[] {
  const step = Math.ceil(items.length / count);
  return items.filter((_, index) => index % step === 0);
}
