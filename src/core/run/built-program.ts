import type { Host } from '../host.js';
import { withWarnings } from '../judge/build-log.js';
import { describeError } from '../messages/errors.js';
import { START_UP_MS } from '../model/limits.js';
import { judgeErrorOutcome, type Outcome, withoutRun } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { Test, Unit } from '../model/test.js';
import { kindOf } from '../registry.js';
import type { Box } from '../runner.js';
import { type Build, build, type Executable, openBox, planBuild, runRequest } from './build.js';

/** On a busy machine a program's CPU time can grow by half. So a program is stopped only at this many times its limit. */
const HEADROOM = 1.5;

/** A built program that is being run on tests. It opens one box for each run that is under way. */
export class BuiltProgram {
  readonly #idle: Box[];
  #reallyHangs = false;

  /** Builds a program, or returns the compiler's log. The caller must close the result. */
  static async build(host: Host, program: Program): Promise<BuiltProgram | { readonly log: string }> {
    const plan = await planBuild(host, program);
    const box = await openBox(host, plan);
    let built: Build | undefined;
    try {
      built = await host.slots.share(() => build(host, plan, box));
      return 'log' in built ? built : new BuiltProgram(host, built.executable, box);
    } finally {
      if (!built || 'log' in built) await box.close();
    }
  }

  private constructor(
    private readonly host: Host,
    private readonly executable: Executable,
    box: Box,
  ) {
    this.#idle = [box];
  }

  /** The outcomes of a unit's tests. A timeout that other work may have caused is run again with nothing beside it. */
  async run(unit: Unit<Test>, warm: boolean): Promise<Outcome[]> {
    const { slots } = this.host;
    let first = await slots.share(() => this.#runOnce(unit, warm, HEADROOM));
    // A program can kill the warm interpreter that it was forked from. A program that is started cold has no such parent.
    if (warm && first.some(({ verdict, usage }) => verdict === 'judge-error' && usage.wallMs === null)) {
      first = await slots.share(() => this.#runOnce(unit, false, HEADROOM));
    }
    if (!unit.some((test, index) => this.#needsRerun(test, first[index]))) return first;
    const second = await slots.alone(() => this.#runOnce(unit, false, 1));
    this.#reallyHangs ||= unit.some((test, index) => ranOutOfWallTime(test, second[index]));
    return second;
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((box) => box.close()));
  }

  #needsRerun(test: Test, outcome: Outcome | undefined): boolean {
    const cpuMs = outcome?.usage.cpuMs ?? 0;
    if (cpuMs > test.limits.cpuMs) return cpuMs < test.limits.cpuMs * HEADROOM;
    // Running alone pauses the whole batch. So once a program has hung alone, its later hangs are not run again.
    return !this.#reallyHangs && ranOutOfWallTime(test, outcome);
  }

  async #runOnce(unit: Unit<Test>, warm: boolean, headroom: number): Promise<Outcome[]> {
    const { host, executable } = this;
    const outcomes: Outcome[] = [];
    let box = this.#idle.pop();
    try {
      box ??= await openBox(host, executable);
      for (const test of unit) {
        const { limits, args, data, fault } = test;
        const enforced = host.runner.supervised
          ? { ...limits, cpuMs: Math.ceil(limits.cpuMs * headroom) }
          : { ...limits, wallMs: Math.min(limits.wallMs, limits.cpuMs + START_UP_MS) };
        const request = {
          ...runRequest(executable, enforced, args),
          files: data,
          warm,
          keepFolder: test !== unit.at(-1),
        };
        const context = { host, box, program: executable.program, request };
        const outcome = fault === undefined ? await kindOf(test).run(context, test) : judgeErrorOutcome(fault);
        outcomes.push(withWarnings(outcome, executable.warnings));
        if (outcomes.at(-1)?.verdict !== 'accepted') break;
      }
    } catch (error) {
      host.signal?.throwIfAborted();
      outcomes.push(judgeErrorOutcome(describeError(error)));
    }
    // A box with a half-used folder, or one that has just failed, must not be used for another unit.
    const last = outcomes.at(-1);
    if (outcomes.length < unit.length || last?.verdict === 'judge-error') await box?.close();
    else if (box) this.#idle.push(box);
    const rest = last?.verdict === 'judge-error' ? last : withoutRun('skipped', { kind: 'skipped' });
    return unit.map((_, index) => outcomes[index] ?? rest);
  }
}

function ranOutOfWallTime(test: Test, outcome: Outcome | undefined): boolean {
  const timedOut = outcome?.verdict === 'time-limit' && outcome.findings.some((finding) => finding.kind === 'limit');
  return timedOut && (outcome.usage.cpuMs ?? 0) < test.limits.cpuMs;
}
