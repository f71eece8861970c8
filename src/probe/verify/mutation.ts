/**
 * Measures how many mutants of a correct program the tests catch, and looks for a new test for each one that they miss.
 */
import pLimit from 'p-limit';
import type { Host } from '../../core/host.js';
import { count } from '../../core/messages/catalogue.js';
import type { Program } from '../../core/model/program.js';
import type { Suite, SuiteDraft } from '../../core/model/suite.js';
import { type Test, type Unit, unitsOf } from '../../core/model/test.js';
import { comparisonOf, kindOf } from '../../core/registry.js';
import { usesDriver } from '../../core/run/drivers.js';
import { sum } from '../../core/score/points.js';
import { decode } from '../../core/text/decode.js';
import { type FailureFinder, failsWithDrivers, withFailureFinder } from '../failure-finder.js';
import { huntFor } from '../hunt.js';
import { type InputOptions, Inputs, whyNoHunt } from '../inputs.js';
import { type Mutant, mutantsOf } from '../mutants.js';
import type { Mutation, MutationScore, Survivor, VerifyCheck } from './verification.js';

interface MutationOptions extends InputOptions {
  readonly onProgress?: (done: number, total: number) => void;
}

/**
 * A hunt ends after a number of draws, so that all machines agree. The time budget matters only for very slow programs.
 */
const SURVIVOR_PLAN = { seed: 1, draws: 200, budgetMs: 120_000 };
const MAX_SHOWN_CHARACTERS = 400;

/** `suite` is the prepared form of `draft`. `correct` must pass all of its tests. */
export async function measureMutation(
  host: Host,
  draft: SuiteDraft,
  suite: Suite,
  correct: Program,
  options: MutationOptions,
): Promise<MutationScore> {
  const units = unitsOf(suite.tests, suite.groups).sort((a, b) => costOf(a) - costOf(b));
  const driven = units.filter((unit) => unit.some(usesDriver));
  const direct = units.filter((unit) => !unit.some(usesDriver));
  const inputs = whyNoHunt(draft) === undefined ? new Inputs(host, draft, options) : undefined;
  const all = await mutantsOf(host, correct);
  let done = 0;
  const survivorOf = async (mutation: Mutation, findFailure: FailureFinder): Promise<Survivor | undefined> => {
    for (const unit of direct) if (await findFailure(unit)) return undefined;
    if (!inputs) return { ...mutation, tries: 0, test: null };
    const { tries, found } = await huntFor(inputs, findFailure, SURVIVOR_PLAN);
    const expected = found && comparisonOf(found.test) ? decode(found.test.expected) : null;
    return { ...mutation, tries, test: found ? { input: decode(found.test.input), expected } : null };
  };
  /** No item when the mutant does not build, and undefined when a test catches it. */
  const tryMutant = async ({ program, ...mutation }: Mutant): Promise<(Survivor | undefined)[]> => {
    const fails = driven.length > 0 && (await failsWithDrivers(host, program, driven));
    if (fails !== false) return fails ? [undefined] : [];
    if (direct.length === 0) return [{ ...mutation, tries: 0, test: null }];
    const result = await withFailureFinder(host, program, (findFailure) => survivorOf(mutation, findFailure));
    return 'log' in result ? [] : [result.value];
  };
  const results = await pLimit(host.slots.jobs).map(all, async (mutant) => {
    const result = await tryMutant(mutant);
    options.onProgress?.(++done, all.length);
    return result;
  });
  const built = results.flat();
  const survivors = built.filter((survivor) => survivor !== undefined);
  return { mutants: built.length, caught: built.length - survivors.length, survivors };
}

export function checkMutation(suite: Suite, correct: Program, score: MutationScore): VerifyCheck[] {
  const { mutants, caught, survivors } = score;
  const check = { kind: 'mutation', subject: `mutants of ${correct.name}` } as const;
  const nothingToChange = `aval finds nothing to change in this ${correct.language.title} program`;
  if (mutants === 0) return [{ ...check, status: 'warning', detail: nothingToChange }];
  const detail = `${caught} of ${mutants} caught (${Math.floor((100 * caught) / mutants)}%)`;
  return [{ ...check, status: 'passed', detail }, ...survivors.map((survivor) => checkSurvivor(suite, survivor))];
}

/** A survivor that a new test catches is a wrong program with full marks. Any other survivor may be a correct program. */
function checkSurvivor(suite: Suite, { file, line, column, from, to, code, tries, test }: Survivor): VerifyCheck {
  const check = { kind: 'mutant', subject: `${file}:${line}:${column} ${from} → ${to || '(nothing)'}` } as const;
  if (test) {
    const lines = [code, 'passes every test, and is wrong. This new test catches it:', ...entryFor(suite, test.input)];
    return { ...check, status: 'failed', detail: lines.join('\n') };
  }
  const note =
    tries > 0
      ? `passes every test, and was not told apart on ${count(tries, 'new input')}`
      : suite.tests.every(usesDriver)
        ? 'passes every test. If it is wrong, add a test that catches it'
        : 'passes every test. A hunt for a new one needs a generator and a reference';
  return { ...check, status: 'warning', detail: `${code}\n${note}` };
}

function entryFor({ defaults }: Suite, input: string): string[] {
  const key = kindOf(defaults).builtInInputs?.keys.one;
  if (key) return [`- ${key}: ${input}`];
  if (input.length > MAX_SHOWN_CHARACTERS)
    return [`an input of ${input.length} characters, which --json gives in full`];
  const lines = input.replace(/\n$/, '').split('\n');
  return [/^\s/.test(input) ? '- input: |2' : '- input: |', ...lines.map((line) => `    ${line}`)];
}

function costOf(unit: Unit<Test>): number {
  return sum(unit.map(({ input }) => input.length));
}
