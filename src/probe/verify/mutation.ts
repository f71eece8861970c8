/** How many small changes to a correct program the tests catch, and a new test for each change that they miss. */
import pLimit from 'p-limit';
import type { Host } from '../../core/host.js';
import { count } from '../../core/messages/catalogue.js';
import type { Program } from '../../core/model/program.js';
import type { Suite, SuiteDraft } from '../../core/model/suite.js';
import type { Test } from '../../core/model/test.js';
import { type Unit, unitsOf } from '../../core/model/units.js';
import { comparisonOf, kindOf } from '../../core/registry.js';
import { sum } from '../../core/score/points.js';
import { decode } from '../../core/text/decode.js';
import { huntFor } from '../hunt.js';
import { type InputOptions, Inputs, whyNoHunt } from '../inputs.js';
import { type Mutant, mutantsOf } from '../mutants.js';
import { type Subject, withSubject } from '../subject.js';
import type { MutationScore, Survivor, VerifyCheck } from './verification.js';

export interface MutationOptions extends InputOptions {
  readonly onProgress?: (done: number, total: number) => void;
}

/** The count of draws is what ends a hunt, so that two machines agree. The time is only for very slow programs. */
const SURVIVOR_PLAN = { seed: 1, draws: 200, budgetMs: 120_000 };
const MOST_SHOWN = 400;

/** `correct` must pass every test of `suite`, which is `draft` prepared. */
export async function measureMutation(
  host: Host,
  draft: SuiteDraft,
  suite: Suite,
  correct: Program,
  options: MutationOptions,
): Promise<MutationScore> {
  const units = unitsOf(suite.tests, suite.groups).sort((a, b) => costOf(a) - costOf(b));
  const inputs = whyNoHunt(draft) === undefined ? new Inputs(host, draft, options) : undefined;
  const all = await mutantsOf(host, correct);
  let done = 0;
  const fates = await pLimit(host.slots.jobs).map(all, async (mutant) => {
    const fate = await withSubject(host, mutant.program, (subject) => survive(mutant, subject, units, inputs));
    options.onProgress?.(++done, all.length);
    return 'log' in fate ? [] : [fate.value];
  });
  const built = fates.flat();
  const survivors = built.filter((fate) => fate !== undefined);
  return { mutants: built.length, caught: built.length - survivors.length, survivors };
}

/** A survivor that a new test catches is a wrong program with full marks, and fails. Any other may be equivalent. */
export function checkMutation(suite: Suite, correct: Program, score: MutationScore): VerifyCheck[] {
  const { mutants, caught, survivors } = score;
  const check = { kind: 'mutation', subject: `mutants of ${correct.name}` } as const;
  if (mutants === 0)
    return [
      { ...check, status: 'warning', detail: `aval finds nothing to change in this ${correct.language.title} program` },
    ];
  return [
    { ...check, status: 'passed', detail: `${caught} of ${mutants} caught (${Math.floor((100 * caught) / mutants)}%)` },
    ...survivors.map(
      ({ file, line, column, from, to, code, tries, test }): VerifyCheck => ({
        kind: 'mutant',
        subject: `${file}:${line}:${column} ${from} → ${to || '(nothing)'}`,
        status: test ? 'failed' : 'warning',
        detail: [
          code,
          ...(test
            ? ['passes every test, and is wrong. This new test catches it:', ...entryFor(suite, test.input)]
            : [
                tries > 0
                  ? `passes every test, and was not told apart on ${count(tries, 'new input')}`
                  : 'passes every test. A hunt for a new one needs a generator and a reference',
              ]),
        ].join('\n'),
      }),
    ),
  ];
}

/** Undefined when a test catches the mutant. */
async function survive(
  { program: _, ...mutation }: Mutant,
  subject: Subject,
  units: readonly Unit<Test>[],
  inputs: Inputs | undefined,
): Promise<Survivor | undefined> {
  for (const unit of units) if (await subject(unit)) return undefined;
  if (!inputs) return { ...mutation, tries: 0, test: null };
  const { tries, find } = await huntFor(inputs, subject, SURVIVOR_PLAN);
  const expected = find && comparisonOf(find.test) ? decode(find.test.expected) : null;
  return { ...mutation, tries, test: find ? { input: decode(find.test.input), expected } : null };
}

function entryFor({ defaults }: Suite, input: string): string[] {
  const key = kindOf(defaults).builtInInputs?.keys.one;
  if (key) return [`- ${key}: ${input}`];
  if (input.length > MOST_SHOWN) return [`an input of ${input.length} characters, which --json gives in full`];
  return [
    /^\s/.test(input) ? '- input: |2' : '- input: |',
    ...input
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => `    ${line}`),
  ];
}

function costOf(unit: Unit<Test>): number {
  return sum(unit.map(({ input }) => input.length));
}
