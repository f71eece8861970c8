/** Makes a failing input small: by the generator's own means first, and then by cutting its text. */
import * as z from 'zod';
import { TOOL_LIMITS } from '../core/model/limits.js';
import type { TestRun } from '../core/model/outcome.js';
import type { Program } from '../core/model/program.js';
import type { Generated, Test } from '../core/model/test.js';
import { kindOf } from '../core/registry.js';
import { withDriver } from '../core/run/arbitrary.js';
import { requireSuccess, runAuthorProgram } from '../core/run/author-programs.js';
import { toBytes, toText } from '../core/text/bytes.js';
import { smallerDraws } from './draws.js';
import type { Shrunk } from './hunt-result.js';
import type { Inputs } from './inputs.js';
import { REDUCTIONS, rowsOf, textOf } from './reductions.js';

export interface Probe {
  /** Runs the program on a case that it has not yet met, and gives the failure, if there is one. */
  attempt(made: Test | undefined): Promise<TestRun | undefined>;
  isLate(): boolean;
}

/** How many seeds are tried at each smaller size. With no validator they are the only way down. */
const SEEDS = { withValidator: 3, without: 25 };

/** `draw` is where the input came from, when it came from the generator. */
export async function shrink(
  inputs: Inputs,
  probe: Probe,
  first: TestRun,
  draw: Generated | undefined,
): Promise<TestRun & { readonly shrunk: Shrunk }> {
  const { defaults, generator, validators } = inputs.suite;
  if (kindOf(defaults).builtInInputs) return { ...first, shrunk: 'fully' };
  const driver = generator && withDriver(inputs.host, generator);
  let best = first;
  if (draw) best = await (driver ? byArbitrary(inputs, probe, best, draw, driver) : byDraws(inputs, probe, best, draw));
  if (validators.length > 0) best = await byText(inputs, probe, best);
  return {
    ...best,
    shrunk: probe.isLate() ? 'out-of-time' : validators.length > 0 || driver ? 'fully' : 'no-validator',
  };
}

/** Shorter, or as long and earlier in the order of bytes. No chain of such steps is endless. */
export function compareInputs(a: Uint8Array, b: Uint8Array): number {
  return a.length - b.length || Buffer.compare(a, b);
}

async function byDraws(inputs: Inputs, probe: Probe, first: TestRun, draw: Generated): Promise<TestRun> {
  let best = first;
  let foundAt = draw.size;
  for (const next of smallerDraws(draw, inputs.suite.validators.length > 0 ? SEEDS.withValidator : SEEDS.without)) {
    if (next.size > foundAt || probe.isLate()) break;
    const find = await probe.attempt(await inputs.draw(next, (input) => compareInputs(input, best.test.input) < 0));
    if (find) [best, foundAt] = [find, next.size];
  }
  return best;
}

/** Walks down fast-check's tree of shrinks. A path is the index taken at each level. */
async function byArbitrary(
  inputs: Inputs,
  probe: Probe,
  first: TestRun,
  draw: Generated,
  driver: Program,
): Promise<TestRun> {
  const { host } = inputs;
  const descend = async (best: TestRun, path: string): Promise<TestRun> => {
    const args = [String(draw.seed), String(draw.size), path];
    const facts = await host.slots.share(() => runAuthorProgram(host, driver, { limits: TOOL_LIMITS, args }));
    const { stdout } = requireSuccess(facts, `while shrinking, the generator ${driver.name}`);
    const shrinks = z.array(z.string()).parse(JSON.parse(toText(stdout)));
    for (const [index, text] of shrinks.entries()) {
      if (probe.isLate()) break;
      const find = await probe.attempt(await inputs.adopt(toBytes(text)));
      if (find) return descend(find, `${path}:${index}`);
    }
    return best;
  };
  return descend(first, '0');
}

async function byText(inputs: Inputs, probe: Probe, first: TestRun): Promise<TestRun> {
  let best = first;
  for (const reduction of REDUCTIONS) {
    // After a success the reduction goes on from the same place, as what came before has just been tried.
    for (let at = 0, edits = reduction(rowsOf(best.test.input)); !probe.isLate(); ) {
      const edit = edits[at];
      if (!edit) break;
      const input = textOf(edit());
      const find =
        compareInputs(input, best.test.input) < 0 ? await probe.attempt(await inputs.adopt(input)) : undefined;
      if (find) [best, edits] = [find, reduction(rowsOf(input))];
      else at++;
    }
  }
  return best === first ? best : byText(inputs, probe, best);
}
