export const MB = 2 ** 20;

export interface Limits {
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly memoryKb: number;
  /** Holds for stdout and for stderr, each. */
  readonly outputBytes: number;
}

/** Fills in what a suite leaves unsaid. */
export function completeLimits(given: Partial<Limits> = {}): Limits {
  const cpuMs = given.cpuMs ?? 10_000;
  return {
    cpuMs,
    wallMs: given.wallMs ?? 2 * cpuMs + 1000,
    memoryKb: given.memoryKb ?? 512 * 1024,
    outputBytes: given.outputBytes ?? 8 * MB,
  };
}

/** For compilers, and for the author's generators, validators and checkers. */
export const TOOL_LIMITS: Limits = completeLimits({ cpuMs: 60_000, memoryKb: 2048 * 1024, outputBytes: 64 * MB });
