/**
 * Looks for an input on which a program fails. It first tries inputs on which other programs failed, and then new ones.
 */

import { JudgeError } from '../core/messages/errors.js';
import type { Outcome } from '../core/model/outcome.js';
import type { Generated, Test } from '../core/model/test.js';
import { kindOf } from '../core/registry.js';
import { toBytes } from '../core/text/bytes.js';
import { digest } from '../node/files/fingerprint.js';
import { drawAt } from './draws.js';
import type { FailureFinder } from './failure-finder.js';
import type { Inputs } from './inputs.js';
import { type Counterexample, type Search, shrink } from './shrink.js';

interface HuntPlan {
  readonly seed: number;
  /** The time for the search and the shrinking together. A run that has started is not interrupted. */
  readonly budgetMs: number;
  /** Ends the search after this many draws, so that the result does not depend on the machine's speed. */
  readonly draws?: number;
  readonly known?: readonly Uint8Array[];
}

interface SearchResult {
  readonly tries: number;
  readonly found?: Counterexample;
}

/** After this many draws in a row with no new input, the search assumes that the generator has no more. */
const MAX_REPEATS = 300;

export async function huntFor(inputs: Inputs, findFailure: FailureFinder, plan: HuntPlan): Promise<SearchResult> {
  const deadline = performance.now() + plan.budgetMs;
  const tried = new Set<string>();
  const search: Search = {
    inputs,
    isOutOfTime: () => performance.now() > deadline,
    async attempt(test) {
      if (!test || tried.has(digest(test.input))) return undefined;
      tried.add(digest(test.input));
      const outcome = await findFailure([test]);
      return outcome && { test, outcome };
    },
  };
  let repeats = 0;
  for await (const { test, draw } of candidates(inputs, plan)) {
    const before = tried.size;
    const first = await search.attempt(test);
    if (first) {
      const found = await shrink(search, first, draw);
      return { tries: tried.size, found };
    }
    repeats = tried.size > before ? 0 : repeats + 1;
    if ((search.isOutOfTime() && tried.size > 0) || (repeats >= MAX_REPEATS && draw)) break;
  }
  return { tries: tried.size };
}

/** Runs a failed test again in a new interpreter, as a student would run it. `keptBytes` is how much output to keep. */
export async function confirm(findFailure: FailureFinder, test: Test, keptBytes?: number): Promise<Outcome> {
  const outcome = await findFailure([{ ...test, keptBytes }], { cold: true });
  if (outcome) return outcome;
  throw new JudgeError(
    'the program failed an input and then passed it. It may draw random numbers, or end close to a limit; if not, try --cold',
  );
}

async function* candidates(inputs: Inputs, plan: HuntPlan): AsyncGenerator<{ test?: Test; draw?: Generated }> {
  const { defaults } = inputs.suite;
  const { seed, draws = Number.POSITIVE_INFINITY, known = [] } = plan;
  const builtIn = kindOf(defaults).builtInInputs?.draw(defaults.task, draws, seed).map(toBytes);
  for (const input of [...known, ...(builtIn ?? [])]) yield { test: await inputs.testFrom(input) };
  for (let index = 0; !builtIn && index < draws; index++) {
    const draw = drawAt(seed, index, inputs.sizes);
    yield { test: await inputs.draw(draw), draw };
  }
}
