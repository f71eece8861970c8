/** Makes a failing input small: by the generator's own means first, and then by cutting its text. */
import * as z from 'zod';
import { describeEnding } from '../core/judge/evaluator.js';
import { JudgeError } from '../core/messages/errors.js';
import { TOOL_LIMITS } from '../core/model/limits.js';
import type { Outcome } from '../core/model/outcome.js';
import type { Program } from '../core/model/program.js';
import type { Generated } from '../core/model/suite.js';
import { withDriver } from '../core/run/arbitrary.js';
import { runAuthorProgram } from '../core/run/author-programs.js';
import { smallerDraws } from './draws.js';
import type { Shrunk } from './hunt-result.js';
import type { Case, Inputs } from './inputs.js';
import { REDUCTIONS, rowsOf, textOf } from './reductions.js';

export interface Find extends Case {
  readonly outcome: Outcome;
}

export interface Probe {
  /** Runs the program on a case that it has not yet met, and gives the failure, if there is one. */
  attempt(made: Case | undefined): Promise<Find | undefined>;
  isLate(): boolean;
}

/** How many seeds are tried at each smaller size. With no validator they are the only way down. */
const SEEDS = { withValidator: 3, without: 25 };

/** `draw` is where the input came from, when it came from the generator. */
export async function shrink(
  inputs: Inputs,
  probe: Probe,
  first: Find,
  draw: Generated | undefined,
): Promise<Find & { readonly shrunk: Shrunk }> {
  const { game, generator, validators } = inputs.suite;
  if (game) return { ...first, shrunk: 'fully' };
  const driver = generator && withDriver(generator);
  let best = first;
  if (draw) best = await (driver ? byArbitrary(inputs, probe, best, draw, driver) : byDraws(inputs, probe, best, draw));
  if (validators.length > 0) best = await byText(inputs, probe, best);
  return {
    ...best,
    shrunk: probe.isLate() ? 'out-of-time' : validators.length > 0 || driver ? 'fully' : 'no-validator',
  };
}

/** Shorter, or as long and earlier in the order of bytes. No chain of such steps is endless. */
export function compareInputs(a: Buffer, b: Buffer): number {
  return a.length - b.length || Buffer.compare(a, b);
}

async function byDraws(inputs: Inputs, probe: Probe, first: Find, draw: Generated): Promise<Find> {
  let best = first;
  let foundAt = draw.size;
  for (const next of smallerDraws(draw, inputs.suite.validators.length > 0 ? SEEDS.withValidator : SEEDS.without)) {
    if (next.size > foundAt || probe.isLate()) break;
    const find = await probe.attempt(await inputs.draw(next, (input) => compareInputs(input, best.input) < 0));
    if (find) [best, foundAt] = [find, next.size];
  }
  return best;
}

/** Walks down fast-check's tree of shrinks. A path is the index taken at each level. */
async function byArbitrary(inputs: Inputs, probe: Probe, first: Find, draw: Generated, driver: Program): Promise<Find> {
  const { session } = inputs;
  const descend = async (best: Find, path: string): Promise<Find> => {
    const args = [String(draw.seed), String(draw.size), path];
    const facts = await session.slots.share(() => runAuthorProgram(session, driver, { limits: TOOL_LIMITS, args }));
    if (facts.ending.kind !== 'exit' || facts.ending.status !== 0)
      throw new JudgeError(`while shrinking, the generator ${driver.name} ${describeEnding(facts)}`);
    const shrinks = z.array(z.string()).parse(JSON.parse(facts.stdout.toString()));
    for (const [index, text] of shrinks.entries()) {
      if (probe.isLate()) break;
      const find = await probe.attempt(await inputs.adopt(Buffer.from(text)));
      if (find) return descend(find, `${path}:${index}`);
    }
    return best;
  };
  return descend(first, '0');
}

async function byText(inputs: Inputs, probe: Probe, first: Find): Promise<Find> {
  let best = first;
  for (const reduction of REDUCTIONS) {
    // After a success the reduction goes on from the same place, as what came before has just been tried.
    for (let at = 0, edits = reduction(rowsOf(best.input)); !probe.isLate(); ) {
      const edit = edits[at];
      if (!edit) break;
      const input = textOf(edit());
      const find = compareInputs(input, best.input) < 0 ? await probe.attempt(await inputs.adopt(input)) : undefined;
      if (find) [best, edits] = [find, reduction(rowsOf(input))];
      else at++;
    }
  }
  return best === first ? best : byText(inputs, probe, best);
}
