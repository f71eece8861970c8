import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { packagePath } from '../src/node/files/package.js';

export const JOBS = 2;

/** One line of the benchmark's table. */
export interface Figure {
  readonly what: string;
  readonly measured: string;
  readonly target?: { readonly text: string; readonly met: boolean };
}

/** `folder` is empty, and is removed afterwards. `scale` is 1, or less for a quick look that proves nothing. */
export type Scenario = (folder: string, scale: number) => Promise<Figure[]>;

/** The median seconds of each contender. They take turns, so that a slow spell of the machine falls on all. */
export async function race<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => Promise<unknown>>,
): Promise<(name: Name) => number> {
  const times = new Map<string, number[]>();
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries<() => Promise<unknown>>(contenders)) {
      const start = performance.now();
      await run();
      times.set(name, [...(times.get(name) ?? []), (performance.now() - start) / 1000]);
    }
  }
  return (name) => times.get(name)?.toSorted((a, b) => a - b)[Math.floor(rounds / 2)] ?? Number.NaN;
}

/** Runs the built command in a folder, with an empty cache. It throws unless the command exits with 0. */
export async function runAval(
  folder: string,
  args: readonly string[],
  variables: Record<string, string> = {},
): Promise<{ stdout: string; peakMb: number }> {
  const [cache, peak] = [join(folder, 'cache'), join(folder, 'peak')];
  rmSync(cache, { recursive: true, force: true });
  const probe = pathToFileURL(packagePath('bench/peak-memory.js')).href;
  const env = { ...variables, AVAL_CACHE_DIR: cache, AVAL_BENCH_PEAK: peak };
  const { stdout } = await execa(process.execPath, ['--import', probe, packagePath('dist/aval.js'), ...args], {
    cwd: folder,
    env,
    maxBuffer: 2 ** 29,
  });
  return { stdout, peakMb: Number(readFileSync(peak, 'utf8')) / 1024 };
}

export function writeFile(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export function seconds(value: number): string {
  return `${value.toFixed(2)} s`;
}
