/** Makes a failing input smaller: first by asking the generator for smaller inputs, and then by editing the text. */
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
import type { ShrinkResult } from './hunt-result.js';
import type { Inputs } from './inputs.js';
import { REDUCTIONS, rowsOf, textOf } from './reductions.js';

/** One hunt, as the shrinking steps use it. */
export interface Search {
  readonly inputs: Inputs;
  /** Runs the program on a test, unless its input was tried before. Returns the run if it failed. */
  attempt(test: Test | undefined): Promise<TestRun | undefined>;
  isOutOfTime(): boolean;
}

export type Counterexample = TestRun & { readonly shrunk: ShrinkResult };

/** How many seeds are tried at each smaller size. Without a validator, other seeds are the only way to shrink. */
const SEEDS = { withValidator: 3, without: 25 };

/** `draw` is the generator's seed and size, if the input was generated. */
export async function shrink(search: Search, first: TestRun, draw: Generated | undefined): Promise<Counterexample> {
  const { host, suite } = search.inputs;
  const { defaults, generator, validators } = suite;
  if (kindOf(defaults).builtInInputs) return { ...first, shrunk: 'fully' };
  const driver = generator && withDriver(host, generator);
  let best = first;
  if (draw) best = await (driver ? byDriver(search, best, draw, driver) : byDraws(search, best, draw));
  if (validators.length > 0) best = await byText(search, best);
  if (search.isOutOfTime()) return { ...best, shrunk: 'out-of-time' };
  return { ...best, shrunk: validators.length > 0 || driver ? 'fully' : 'no-validator' };
}

/** Orders inputs by length, and then by their bytes. Shrinking always moves down this order, so it must end. */
export function compareInputs(a: Uint8Array, b: Uint8Array): number {
  return a.length - b.length || Buffer.compare(a, b);
}

async function byDraws(search: Search, first: TestRun, draw: Generated): Promise<TestRun> {
  const { inputs } = search;
  let best = first;
  let foundAt = draw.size;
  for (const next of smallerDraws(draw, inputs.suite.validators.length > 0 ? SEEDS.withValidator : SEEDS.without)) {
    if (next.size > foundAt || search.isOutOfTime()) break;
    const failure = await search.attempt(await inputs.draw(next, (input) => compareInputs(input, best.test.input) < 0));
    if (failure) [best, foundAt] = [failure, next.size];
  }
  return best;
}

/** Searches fast-check's tree of smaller values. A path lists the index chosen at each level. */
async function byDriver(search: Search, best: TestRun, draw: Generated, driver: Program, path = '0'): Promise<TestRun> {
  const { host } = search.inputs;
  const args = [String(draw.seed), String(draw.size), path];
  const facts = await host.slots.share(() => runAuthorProgram(host, driver, { limits: TOOL_LIMITS, args }));
  const { stdout } = requireSuccess(facts, `while shrinking, the generator ${driver.name}`);
  const shrinks = z.array(z.string()).parse(JSON.parse(toText(stdout)));
  for (const [index, text] of shrinks.entries()) {
    if (search.isOutOfTime()) break;
    const failure = await search.attempt(await search.inputs.testFrom(toBytes(text)));
    if (failure) return byDriver(search, failure, draw, driver, `${path}:${index}`);
  }
  return best;
}

async function byText(search: Search, first: TestRun): Promise<TestRun> {
  let best = first;
  for (const reduction of REDUCTIONS) {
    // After a successful edit, continue at the same index, because the earlier edits have just been tried.
    for (let at = 0, edits = reduction(rowsOf(best.test.input)); !search.isOutOfTime(); ) {
      const edit = edits[at];
      if (!edit) break;
      const input = textOf(edit());
      const isSmaller = compareInputs(input, best.test.input) < 0;
      const failure = isSmaller && (await search.attempt(await search.inputs.testFrom(input)));
      if (failure) [best, edits] = [failure, reduction(rowsOf(input))];
      else at++;
    }
  }
  return best === first ? best : byText(search, best);
}
