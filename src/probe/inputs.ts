import { unless } from '../core/format/format.js';
import type { Host } from '../core/host.js';
import { describeError, JudgeError } from '../core/messages/errors.js';
import { MB } from '../core/model/limits.js';
import type { SuiteDraft } from '../core/model/suite.js';
import type { Generated, Test, TestDraft } from '../core/model/test.js';
import { comparisonOf, kindOf } from '../core/registry.js';
import { usesDriver } from '../core/run/drivers.js';
import { generateInput, prepareUnit } from '../core/run/prepare.js';
import { fromCharCodes, NO_BYTES, toLatin1, toText } from '../core/text/bytes.js';
import { digest } from '../node/files/fingerprint.js';
import { overrideTime, type Selection } from '../suite/select.js';
import { defaultTest } from '../suite/tests.js';
import { drawOf, type Sizes, sizesOf } from './draws.js';
import { Memo } from './memo.js';
import { complaintAbout } from './validate.js';

/** The seeds and inputs of hidden tests. A hunt whose result a student will see must not use them. */
export interface Withheld {
  readonly seeds: ReadonlySet<number>;
  /** The `hashIgnoringSpaces` of each input. */
  readonly inputs: ReadonlySet<string>;
}

export interface InputOptions extends Pick<Selection, 'timeMs'> {
  readonly withheld?: Withheld;
  readonly onWarning?: (warning: string) => void;
}

type Rejection = { readonly illegal: string } | { readonly broken: string };

/**
 * Makes tests from new inputs. It caches them, so that many hunts share one run of the generator, validators and
 * reference.
 */
export class Inputs {
  readonly sizes: Sizes;
  /** New tests copy their settings from this one. */
  readonly model: TestDraft;
  readonly #drawn = new Memo<Uint8Array>(32 * MB, (input) => input.length);
  readonly #tests = new Memo<Test | Rejection>(128 * MB, (made) =>
    'input' in made ? made.input.length + made.expected.length : 0,
  );
  #warned = false;

  constructor(
    readonly host: Host,
    readonly suite: SuiteDraft,
    readonly options: InputOptions,
  ) {
    this.sizes = sizesOf(suite);
    this.model = modelTest(suite);
  }

  /**
   * Generates a test. Undefined when the draw cannot be used. Throws if the generator, a validator or the reference is
   * at fault.
   */
  async draw(draw: Generated, wanted: (input: Uint8Array) => boolean = () => true): Promise<Test | undefined> {
    const { host, suite, sizes } = this;
    const { generator } = suite;
    if (!generator || this.options.withheld?.seeds.has(draw.seed)) return undefined;
    // Many problems have no legal input of size 0, and only a validator can detect that.
    if (draw.size === 0 && sizes.least > 0 && suite.validators.length === 0) return undefined;
    const at = `With seed ${draw.seed} and size ${draw.size}`;
    const mustWork = draw.size >= sizes.least && draw.size <= sizes.most;
    const input = await this.#drawn
      .get(at, () => host.slots.share(() => generateInput(host, generator, draw)))
      .catch((error: unknown) => {
        host.signal?.throwIfAborted();
        if (mustWork) throw new JudgeError(`${at}, ${describeError(error)}`);
        return undefined;
      });
    if (!input || !wanted(input) || this.#isWithheld(input)) return undefined;
    const made = await this.#make(input);
    if ('input' in made) return made;
    if (!mustWork) return this.testFrom(input);
    const fault = 'broken' in made ? made.broken : `the generator printed an illegal input: ${made.illegal}`;
    throw new JudgeError(`${at}, ${fault}`);
  }

  /** Makes a test from a given input. Undefined when the input cannot be used. */
  async testFrom(input: Uint8Array): Promise<Test | undefined> {
    if (this.#isWithheld(input)) return undefined;
    const made = await this.#make(input);
    if ('broken' in made && !this.#warned) {
      this.#warned = true;
      const shown = JSON.stringify(toText(input.subarray(0, 200)));
      this.options.onWarning?.(`the input ${shown} is legal, but was left out, because ${made.broken}`);
    }
    return 'input' in made ? made : undefined;
  }

  #isWithheld(input: Uint8Array): boolean {
    return this.options.withheld?.inputs.has(hashIgnoringSpaces(input)) ?? false;
  }

  #make(input: Uint8Array): Promise<Test | Rejection> {
    const { host, suite } = this;
    return this.#tests.get(digest(input), async () => {
      const illegal = await host.slots.share(() => complaintAbout(host, suite.validators, input));
      if (illegal !== undefined) return { illegal };
      const tests = await prepareUnit(host, suite, [{ ...this.model, input }], false);
      const [test] = overrideTime({ ...suite, tests }, this.options).tests;
      if (!test) throw new Error('no test was prepared');
      return test.fault === undefined ? test : { broken: test.fault };
    });
  }
}

/** Why the suite cannot be used for a hunt, or undefined if it can. */
export function whyNoHunt(suite: SuiteDraft): string | undefined {
  const { name, generator, reference, defaults } = suite;
  if (suite.exercises) return `${name} has several exercises. Hunt with the suite of one of them`;
  if (kindOf(defaults).builtInInputs) return undefined;
  if (suite.tests.every(usesDriver))
    return `a hunt does not apply to ${name}: it tries new inputs on a whole program, and these tests call the program's functions`;
  if (!generator) return `${name} has no generator to draw inputs from. Name one with "generator:"`;
  const model = findModel(suite);
  if (!model)
    return `every test of ${name} has hidden arguments or files, so nothing shows how to run a new input. Add an open "generate:" entry`;
  if (comparisonOf(model)?.mode === 'regex')
    return `${name} compares with patterns, and the reference cannot make one for a new input`;
  if (reference || (comparisonOf(defaults)?.mode ?? 'checker') === 'checker') return undefined;
  return `${name} has no reference to give the answers to new inputs. Name one with "reference:"`;
}

/** A hash that is the same for inputs that differ only in whitespace. */
export function hashIgnoringSpaces(input: Uint8Array): string {
  return digest(toLatin1(fromCharCodes(input).trim().replace(/\s+/g, ' ')));
}

/**
 * The test whose settings new inputs use: the largest generated test, or else the first test. A hidden test with
 * arguments or data files is never chosen, because a hunt would reveal them.
 */
function findModel({ tests }: SuiteDraft): TestDraft | undefined {
  const usable = tests.filter((test) => !usesDriver(test) && !(test.hidden && test.args.length + test.data.length > 0));
  const generated = usable.filter(drawOf);
  return generated.sort((a, b) => (drawOf(b)?.size ?? 0) - (drawOf(a)?.size ?? 0))[0] ?? usable[0];
}

function modelTest(suite: SuiteDraft): TestDraft {
  const blank = defaultTest('counterexample', suite.defaults);
  const { limits, task, args, data, outputFiles } = findModel(suite) ?? blank;
  const answers = suite.reference ? { outputFiles: outputFiles.map(({ path }) => ({ path })) } : { expected: NO_BYTES };
  return { ...blank, limits, task, args, data, ...answers };
}

/** The keys that a test entry needs, besides its input, to run in the same way as in the hunt. */
export function keysToCopy({ defaults }: Pick<SuiteDraft, 'defaults'>, test: TestDraft): string[] {
  const differs = {
    args: test.args.length > 0,
    data: test.data.length > 0,
    outputFiles: test.outputFiles.length > 0,
    compare: unless(comparisonOf(test), comparisonOf(defaults)),
  };
  const ofTask = ['exit', 'stdin', 'prompts', 'echo'].filter(
    (key) => Reflect.get(test.task, key) !== Reflect.get(defaults.task, key),
  );
  return [...Object.entries(differs).flatMap(([key, needed]) => (needed ? [key] : [])), ...ofTask];
}
