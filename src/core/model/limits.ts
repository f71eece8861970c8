import type { Limits } from './test.js';

export const MB = 2 ** 20;

/** Fills in the limits that a suite does not state. */
export function completeLimits(given: Partial<Limits> = {}): Limits {
  const cpuMs = given.cpuMs ?? 10_000;
  const { wallMs = 2 * cpuMs + 1000, memoryKb = 512 * 1024, outputBytes = 8 * MB } = given;
  return { cpuMs, wallMs, memoryKb, outputBytes };
}

/** For the author's generators, validators and checkers. */
export const TOOL_LIMITS: Limits = completeLimits({ cpuMs: 60_000, memoryKb: 2048 * 1024, outputBytes: 64 * MB });

/** A build may write twice its output limit. An array with an initial value is stored whole in the program's file. */
export const BUILD_LIMITS: Limits = { ...TOOL_LIMITS, outputBytes: 256 * MB };

export const LIMITS = ['cpu', 'wall', 'memory', 'output'] as const;

export type Limit = (typeof LIMITS)[number];

/** The time allowed for a program to start, where only the time on the clock can be measured. */
export const START_UP_MS = 1000;

/** Sets the limit on CPU time, and the limit on wall time that follows from it. */
export function withTime<Limited extends { readonly limits: Limits }>(limited: Limited, cpuMs: number): Limited {
  return { ...limited, limits: completeLimits({ ...limited.limits, cpuMs, wallMs: undefined }) };
}

/** The limits on a suite's size. Each is far above real use, and exists so that a mistake is refused quickly. */
export const MAX_TESTS = 100_000;
export const MAX_FILE_BYTES = 64 * MB;
export const MAX_SUITE_BYTES = 1024 * MB;
export const MAX_FILES = 300_000;
