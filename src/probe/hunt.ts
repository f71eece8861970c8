/** Looks for an input that a program fails: first among those known to fail others, then among new ones. */

import { JudgeError } from '../core/messages/errors.js';
import type { Outcome, TestRun } from '../core/model/outcome.js';
import type { Generated, Test } from '../core/model/test.js';
import { kindOf } from '../core/registry.js';
import { toBytes } from '../core/text/bytes.js';
import { digest } from '../node/files/fingerprint.js';
import { drawAt } from './draws.js';
import type { Shrunk } from './hunt-result.js';
import type { Inputs } from './inputs.js';
import { type Probe, shrink } from './shrink.js';
import type { Subject } from './subject.js';

export interface HuntPlan {
  readonly seed: number;
  /** For the search and the shrinking together. A run that is under way is not cut short. */
  readonly budgetMs: number;
  /** Ends the search after this many draws, so that its result need not depend on the machine's speed. */
  readonly draws?: number;
  readonly known?: readonly Uint8Array[];
}

export interface Hunted {
  readonly tries: number;
  readonly find?: TestRun & { readonly shrunk: Shrunk };
}

/** After this many draws in a row that give nothing new, the generator is taken to have no more. */
const DRY_DRAWS = 300;

export async function huntFor(inputs: Inputs, subject: Subject, plan: HuntPlan): Promise<Hunted> {
  const deadline = performance.now() + plan.budgetMs;
  const tried = new Set<string>();
  const probe: Probe = {
    isLate: () => performance.now() > deadline,
    async attempt(made) {
      if (!made || tried.has(digest(made.input))) return undefined;
      tried.add(digest(made.input));
      const outcome = await subject([made]);
      return outcome && { test: made, outcome };
    },
  };
  let dry = 0;
  for await (const { made, draw } of candidates(inputs, plan)) {
    const before = tried.size;
    const first = await probe.attempt(made);
    if (first) {
      const find = await shrink(inputs, probe, first, draw);
      return { tries: tried.size, find };
    }
    dry = tried.size > before ? 0 : dry + 1;
    if ((probe.isLate() && tried.size > 0) || (dry >= DRY_DRAWS && draw)) break;
  }
  return { tries: tried.size };
}

/** The failure once more, in a fresh interpreter, as a student would meet it. `keptBytes` is how much output to keep. */
export async function confirm(subject: Subject, test: Test, keptBytes?: number): Promise<Outcome> {
  const outcome = await subject([{ ...test, keptBytes }], { cold: true });
  if (outcome) return outcome;
  throw new JudgeError(
    'the program failed an input and then passed it. It may draw random numbers, or end close to a limit; if not, try --cold',
  );
}

async function* candidates(inputs: Inputs, plan: HuntPlan): AsyncGenerator<{ made?: Test; draw?: Generated }> {
  const { defaults } = inputs.suite;
  const { seed, draws = Number.POSITIVE_INFINITY, known = [] } = plan;
  const builtIn = kindOf(defaults).builtInInputs?.draw(defaults.task, draws, seed).map(toBytes);
  for (const input of [...known, ...(builtIn ?? [])]) yield { made: await inputs.adopt(input) };
  for (let index = 0; !builtIn && index < draws; index++) {
    const draw = drawAt(seed, index, inputs.sizes);
    yield { made: await inputs.draw(draw), draw };
  }
}
