import type { Host } from '../host.js';
import { withWarnings } from '../judge/build-log.js';
import type { RunContext } from '../kinds/kind.js';
import { describeError, MachineError } from '../messages/errors.js';
import { START_UP_MS } from '../model/limits.js';
import { judgeErrorOutcome, type Outcome, withoutRun } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { Test, Unit } from '../model/test.js';
import { kindOf } from '../registry.js';
import type { Box, Run, RunRequest } from '../runner.js';
import { sum } from '../score/points.js';
import { build, type Executable, openBox, planBuild, runRequest } from './build.js';
import { machineFault, wasCrowded, watchedBox } from './machine-faults.js';
import { wasMachineBusy } from './reuse.js';
import { type Leaf, type Share, walk } from './walk.js';

/** On a busy machine a program's CPU time can grow by half. So a program is stopped only at this many times its limit. */
const HEADROOM = 1.5;

/** A walk measures a shared step once for all its tests. So above this share of a limit, a test needs a run of its own. */
const WALKED_SHARE = 0.8;
/** The memory of a copied process leaves out the pages of the interpreter that it has not used. */
const UNCOUNTED_KB = 4 * 1024;

/** The box may stop before the end of a series, and the inputs and files of the rest are then sent again. */
const MAX_SERIES_BYTES = 256 * 1024;

/** Tests that the box can run one after the other, before any of them is judged. */
type Series = readonly (Run & { readonly test: Test })[];

/** How a test is started. */
interface Start {
  readonly warm: boolean;
  readonly keepFolder: boolean;
}

/** One run of a unit. */
interface Try {
  readonly outcomes: Outcome[];
  /** A fault of the machine ended it. */
  readonly spoiled: boolean;
}

/** Another way to build a program and to run it on a test, such as with the sanitizers. */
export interface BuildVariant {
  plan(usual: Executable): Executable;
  run(context: RunContext, test: Test): Promise<Outcome>;
}

const USUAL: BuildVariant = { plan: (usual) => usual, run: (context, test) => kindOf(test).run(context, test) };

/** A built program that is being run on tests. It opens one box for each run that is under way. */
export class BuiltProgram {
  readonly #idle: Box[];
  readonly #canRunSeries: boolean;
  #reallyHangs = false;

  /** Builds a program, or returns the compiler's log. The caller must close the result. */
  static async build(host: Host, program: Program, variant = USUAL): Promise<BuiltProgram | { readonly log: string }> {
    const plan = variant.plan(await planBuild(host, program));
    const buildOnce = async (): Promise<BuiltProgram | { readonly log: string }> => {
      const box = await openBox(host, plan);
      const built = await build(host, plan, box).catch(async (error) => {
        await box.close();
        throw error;
      });
      if ('executable' in built) return new BuiltProgram(host, built.executable, variant, box);
      await box.close();
      return built;
    };
    return host.slots.share(buildOnce).catch((error) => {
      if (error instanceof MachineError) return host.slots.alone(buildOnce);
      throw error;
    });
  }

  private constructor(
    private readonly host: Host,
    private readonly executable: Executable,
    private readonly variant: BuildVariant,
    box: Box,
  ) {
    this.#idle = [box];
    this.#canRunSeries = variant === USUAL && box.runSeries !== undefined;
  }

  /** The outcomes of a unit's tests. A failure that the machine may have caused is run again with nothing beside it. */
  async run(unit: Unit<Test>, warm: boolean): Promise<Outcome[]> {
    return this.#confirm(unit, await this.host.slots.share(() => this.#try(unit, warm, false)));
  }

  /** As many of the first units as can be one series. */
  planSeries(units: readonly Unit<Test>[], warm: boolean): Series {
    const series: Series[number][] = [];
    let bytes = 0;
    for (const [test, second] of this.#canRunSeries ? units : []) {
      if (!test || second || test.fault !== undefined) break;
      const run = kindOf(test).onlyRun?.(this.#requestFor(test, { warm, keepFolder: false }, false), test);
      bytes += test.input.length + sum(test.data.map(({ content }) => content.length));
      if (!run || bytes > MAX_SERIES_BYTES) break;
      series.push({ ...run, test });
    }
    return series;
  }

  /** What `run` gives for each of the first tests of a series. After a fault of the box, there may be none. */
  async runSeries(series: Series): Promise<Outcome[][]> {
    const tries = await this.host.slots.share(() => this.#trySeries(series));
    const outcomes: Outcome[][] = [];
    for (const [at, { test }] of series.entries()) {
      const first = tries[at];
      if (first) outcomes.push(await this.#confirm([test], first));
    }
    return outcomes;
  }

  /** Leaves out every test that came close to a limit. After a fault, it leaves out all. */
  walk(tests: readonly Test[], share: Share, onEnd: (test: Test) => void): Promise<Leaf[]> {
    return this.host.slots.share(async () => {
      let box = this.#idle.pop();
      try {
        box ??= await openBox(this.host, this.executable);
        const run = (shared: Box, test: Test): Promise<Outcome> =>
          this.#runTest(shared, test, this.#requestFor(test, { warm: true, keepFolder: false }, false), false);
        const leaves = await walk(box, tests, share, run, onEnd);
        this.#idle.push(box);
        return leaves.map((leaf) => leaf.filter(({ test, outcome }) => !isCloseToLimit(test, outcome)));
      } catch {
        await box?.close();
        this.host.signal?.throwIfAborted();
        return [];
      }
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((box) => box.close()));
  }

  async #confirm(unit: Unit<Test>, first: Try): Promise<Outcome[]> {
    if (!first.spoiled && !unit.some((test, index) => this.#isNearTimeLimit(test, first.outcomes[index])))
      return first.outcomes;
    // A program can kill the warm interpreter that it was forked from. A program that is started cold has no such parent.
    const { outcomes } = await this.host.slots.alone(() => this.#try(unit, false, true));
    this.#reallyHangs ||=
      !wasMachineBusy(outcomes) && unit.some((test, index) => ranOutOfWallTime(test, outcomes[index]));
    return outcomes;
  }

  #isNearTimeLimit(test: Test, outcome: Outcome | undefined): boolean {
    // Running alone pauses the whole batch. So once a program has hung alone, its later hangs are not run again.
    return isNearTimeLimit(test, outcome) && !(this.#reallyHangs && ranOutOfWallTime(test, outcome));
  }

  async #try(unit: Unit<Test>, warm: boolean, alone: boolean): Promise<Try> {
    const outcomes: Outcome[] = [];
    let spoiled = false;
    let box = this.#idle.pop();
    try {
      box ??= await openBox(this.host, this.executable);
      for (const test of unit) {
        const request = this.#requestFor(test, { warm, keepFolder: test !== unit.at(-1) }, alone);
        outcomes.push(await this.#runTest(box, test, request, alone));
        if (outcomes.at(-1)?.verdict !== 'accepted') break;
      }
    } catch (error) {
      this.host.signal?.throwIfAborted();
      spoiled = error instanceof MachineError;
      outcomes.push(judgeErrorOutcome(describeError(error)));
    }
    // A box with a half-used folder, or one that has just failed, must not be used for another unit.
    const last = outcomes.at(-1);
    if (outcomes.length < unit.length || last?.verdict === 'judge-error') await box?.close();
    else if (box) this.#idle.push(box);
    const rest = last?.verdict === 'judge-error' ? last : withoutRun('skipped', { kind: 'skipped' });
    return { outcomes: unit.map((_, index) => outcomes[index] ?? rest), spoiled };
  }

  async #trySeries(series: Series): Promise<Try[]> {
    const tries: Try[] = [];
    let isBoxUsable = true;
    const failed = (error: unknown): Try => {
      isBoxUsable = false;
      return { outcomes: [judgeErrorOutcome(describeError(error))], spoiled: error instanceof MachineError };
    };
    let box = this.#idle.pop();
    try {
      box ??= await openBox(this.host, this.executable);
      const allFacts = (await box.runSeries?.(series)) ?? [];
      for (const [at, { test, request }] of series.entries()) {
        const facts = allFacts[at];
        if (!facts) break;
        const judging = this.#runTest({ ...box, run: async () => facts }, test, request, false);
        tries.push(await judging.then((outcome) => ({ outcomes: [outcome], spoiled: false }), failed));
      }
    } catch {
      // It is not known which test the fault belongs to. If it comes again in a single run, that run reports it.
      isBoxUsable = false;
    }
    if (box && isBoxUsable) this.#idle.push(box);
    else await box?.close();
    this.host.signal?.throwIfAborted();
    return tries;
  }

  #requestFor({ limits, args, data }: Test, start: Start, alone: boolean): RunRequest {
    const enforced = this.host.runner.supervised
      ? { ...limits, cpuMs: Math.ceil(limits.cpuMs * (alone ? 1 : HEADROOM)) }
      : { ...limits, wallMs: Math.min(limits.wallMs, limits.cpuMs + START_UP_MS) };
    return { ...runRequest(this.executable, enforced, args), files: data, ...start };
  }

  async #runTest(box: Box, test: Test, request: RunRequest, alone: boolean): Promise<Outcome> {
    const { host } = this;
    const { program, warnings } = this.executable;
    if (test.fault !== undefined) return judgeErrorOutcome(test.fault);
    let crowded = false;
    const watched = watchedBox(box, (facts) => {
      crowded = wasCrowded(facts);
      return machineFault(facts, program, alone);
    });
    const outcome = withWarnings(await this.variant.run({ host, box: watched, program, request }, test), warnings);
    const isUncertain = alone && crowded && timedOut(outcome);
    return isUncertain ? { ...outcome, findings: [...outcome.findings, { kind: 'busy-machine' }] } : outcome;
  }
}

/** Whether the other programs on the machine may be the reason why a run went over its time limit. */
export function isNearTimeLimit(test: Test, outcome: Outcome | undefined): boolean {
  const cpuMs = outcome?.usage.cpuMs ?? 0;
  return cpuMs > test.limits.cpuMs ? cpuMs < test.limits.cpuMs * HEADROOM : ranOutOfWallTime(test, outcome);
}

function isCloseToLimit({ limits }: Test, { verdict, usage: { cpuMs, memoryKb } }: Outcome): boolean {
  const cpuShare = (cpuMs ?? 0) / limits.cpuMs;
  if (cpuShare > WALKED_SHARE && cpuShare < HEADROOM) return true;
  return verdict !== 'memory-limit' && (memoryKb ?? 0) + UNCOUNTED_KB > WALKED_SHARE * limits.memoryKb;
}

/** A deadlock is also a time limit, but the machine cannot cause it. */
function timedOut({ verdict, findings }: Outcome): boolean {
  return verdict === 'time-limit' && findings.some(({ kind }) => kind === 'limit' || kind === 'long-dialogue');
}

function ranOutOfWallTime(test: Test, outcome: Outcome | undefined): boolean {
  return outcome !== undefined && timedOut(outcome) && (outcome.usage.cpuMs ?? 0) < test.limits.cpuMs;
}
