import type { Session } from '../../node/host.js';
import { runTest } from '../kinds/interactive/kind.js';
import { describeError } from '../messages/errors.js';
import { type Outcome, withoutRun } from '../model/outcome.js';
import type { Test } from '../model/suite.js';
import type { Unit } from '../model/units.js';
import type { Box } from '../runner.js';
import type { Executable } from './build.js';

/** Beside other work a program's CPU time can grow by half. One that ends within this of its limit is run again alone. */
const HEADROOM = 1.5;

/** One built program being run on tests, in as many boxes as are asked for. */
export class Trial {
  readonly #session: Session;
  readonly #executable: Executable;
  readonly #idle: Box[];
  #reallyHangs = false;

  /** Takes over `box`, in which the program was built. */
  constructor(session: Session, executable: Executable, box: Box) {
    this.#session = session;
    this.#executable = executable;
    this.#idle = [box];
  }

  /** The outcomes of a unit's tests. A doubtful timeout does not stand until it has happened with nothing beside it. */
  async run(unit: Unit<Test>, warm: boolean): Promise<Outcome[]> {
    const { slots } = this.#session;
    let first = await slots.share(() => this.#attempt(unit, warm, HEADROOM));
    // A program can end the warm interpreter that it was forked from. Started cold, it has no such parent.
    if (warm && first.some(({ verdict, usage }) => verdict === 'judge-error' && usage.wallMs === null)) {
      first = await slots.share(() => this.#attempt(unit, false, HEADROOM));
    }
    if (!unit.some((test, index) => this.#isDoubtful(test, first[index]))) return first;
    const second = await slots.alone(() => this.#attempt(unit, false, 1));
    this.#reallyHangs ||= unit.some((test, index) => ranOutOfWallTime(test, second[index]));
    return second;
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((box) => box.close()));
  }

  #isDoubtful(test: Test, outcome: Outcome | undefined): boolean {
    const cpuMs = outcome?.usage.cpuMs ?? 0;
    if (cpuMs > test.limits.cpuMs) return cpuMs < test.limits.cpuMs * HEADROOM;
    // Each run alone holds up the whole batch, so a program that has hung once alone is believed from then on.
    return !this.#reallyHangs && ranOutOfWallTime(test, outcome);
  }

  async #attempt(unit: Unit<Test>, warm: boolean, headroom: number): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    let box = this.#idle.pop();
    try {
      box ??= await this.#session.openBox(this.#executable);
      for (const test of unit) {
        const keepFolder = test !== unit.at(-1);
        const outcome = await runTest(this.#session, box, this.#executable, test, { warm, headroom, keepFolder });
        outcomes.push(outcome);
        if (outcome.verdict !== 'accepted') break;
      }
    } catch (error) {
      this.#session.throwIfInterrupted();
      outcomes.push(withoutRun('judge-error', { kind: 'judge-error', detail: describeError(error) }));
    }
    // A box that holds a half-used folder, or that has just failed, must not serve another unit.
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
