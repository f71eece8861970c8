/** Looks for an input that a program fails: first among those known to fail others, then among new ones. */
import { allCodes } from '../core/kinds/mastermind/rules.js';
import { drawSecrets } from '../core/kinds/mastermind/secrets.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Outcome } from '../core/model/outcome.js';
import type { Generated } from '../core/model/suite.js';
import { digest } from '../node/files/fingerprint.js';
import { drawAt } from './draws.js';
import type { Shrunk } from './hunt-result.js';
import type { Case, Inputs } from './inputs.js';
import { type Find, type Probe, shrink } from './shrink.js';
import type { Subject } from './subject.js';

export interface HuntPlan {
  readonly seed: number;
  /** For the search and the shrinking together. A run that is under way is not cut short. */
  readonly budgetMs: number;
  /** Ends the search after this many draws, so that its result need not depend on the machine's speed. */
  readonly draws?: number;
  readonly known?: readonly Buffer[];
}

export interface Hunted {
  readonly tries: number;
  readonly find?: Find & { readonly shrunk: Shrunk };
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
      const outcome = await subject([made.test]);
      return outcome && { ...made, outcome };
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
    if ((probe.isLate() && tried.size > 0) || (dry >= DRY_DRAWS && !inputs.suite.game)) break;
  }
  return { tries: tried.size };
}

/** The failure once more, in a fresh interpreter, as a student would meet it. `keptBytes` is how much output to keep. */
export async function confirm(subject: Subject, { test }: Case, keptBytes?: number): Promise<Outcome> {
  const task = test.task.kind === 'plain' ? { ...test.task, keptBytes } : test.task;
  const outcome = await subject([{ ...test, task }], { cold: true });
  if (outcome) return outcome;
  throw new JudgeError(
    'the program failed an input and then passed it. It may draw random numbers, or end close to a limit; if not, try --cold',
  );
}

async function* candidates(inputs: Inputs, plan: HuntPlan): AsyncGenerator<{ made?: Case; draw?: Generated }> {
  const { game } = inputs.suite;
  const { seed, draws = Number.POSITIVE_INFINITY, known = [] } = plan;
  const secrets = game ? drawSecrets(game, Math.min(draws, allCodes(game).length), seed) : [];
  for (const input of [...known, ...secrets.map((secret) => Buffer.from(secret))])
    yield { made: await inputs.adopt(input) };
  for (let index = 0; !game && index < draws; index++) {
    const draw = drawAt(seed, index, inputs.sizes);
    yield { made: await inputs.draw(draw), draw };
  }
}
