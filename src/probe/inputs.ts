import { unless } from '../core/format/format.js';
import type { Host } from '../core/host.js';
import { describeError, JudgeError } from '../core/messages/errors.js';
import { MB } from '../core/model/limits.js';
import type { SuiteDraft } from '../core/model/suite.js';
import type { Generated, Test, TestDraft } from '../core/model/test.js';
import { comparisonOf, kindOf } from '../core/registry.js';
import { generateInput, prepareUnit } from '../core/run/prepare.js';
import { fromCharCodes, NO_BYTES, toLatin1, toText } from '../core/text/bytes.js';
import { digest } from '../node/files/fingerprint.js';
import { overrideTime, type Selection } from '../suite/select.js';
import { drawOf, type Sizes, sizesOf } from './draws.js';
import { Memo } from './memo.js';
import { complaintAbout } from './validate.js';

/** What a hunt for a student must stay away from. */
export interface Withheld {
  readonly seeds: ReadonlySet<number>;
  /** By `likeness`. */
  readonly inputs: ReadonlySet<string>;
}

export interface InputOptions extends Pick<Selection, 'timeMs'> {
  readonly withheld?: Withheld;
  readonly onWarning?: (warning: string) => void;
}

type Refusal = { readonly illegal: string } | { readonly broken: string };

/** Makes tests out of new inputs, and remembers them, so that many hunts pay once for the suite's own programs. */
export class Inputs {
  readonly sizes: Sizes;
  /** The test whose settings the new ones take. */
  readonly model: TestDraft;
  readonly #options: InputOptions;
  readonly #drawn = new Memo<Uint8Array>(32 * MB, (input) => input.length);
  readonly #cases = new Memo<Test | Refusal>(128 * MB, (made) =>
    'input' in made ? made.input.length + made.expected.length : 0,
  );
  #warned = false;

  constructor(
    readonly host: Host,
    readonly suite: SuiteDraft,
    options: InputOptions,
  ) {
    this.sizes = sizesOf(suite);
    this.model = modelTest(suite);
    this.#options = options;
  }

  /** Undefined when the draw may not be used. A fault of the generator, validator or reference throws. */
  async draw(draw: Generated, wanted: (input: Uint8Array) => boolean = () => true): Promise<Test | undefined> {
    const { host, suite, sizes } = this;
    const { generator } = suite;
    if (!generator || this.#options.withheld?.seeds.has(draw.seed)) return undefined;
    // No input has size 0 in many problems, and only a validator could say so.
    if (draw.size === 0 && sizes.least > 0 && suite.validators.length === 0) return undefined;
    const at = `With seed ${draw.seed} and size ${draw.size}`;
    const promised = draw.size >= sizes.least && draw.size <= sizes.most;
    const input = await this.#drawn
      .get(at, () => host.slots.share(() => generateInput(host, generator, draw)))
      .catch((error: unknown) => {
        host.signal?.throwIfAborted();
        if (promised) throw new JudgeError(`${at}, ${describeError(error)}`);
        return undefined;
      });
    if (!input || !wanted(input) || this.#isWithheld(input)) return undefined;
    const made = await this.#make(input);
    if ('input' in made) return made;
    if (!promised) return this.adopt(input);
    throw new JudgeError(
      `${at}, ${'broken' in made ? made.broken : `the generator printed an illegal input: ${made.illegal}`}`,
    );
  }

  /** Undefined when the input may not be used. */
  async adopt(input: Uint8Array): Promise<Test | undefined> {
    if (this.#isWithheld(input)) return undefined;
    const made = await this.#make(input);
    if ('broken' in made && !this.#warned) {
      this.#warned = true;
      const shown = JSON.stringify(toText(input.subarray(0, 200)));
      this.#options.onWarning?.(`the input ${shown} is legal, but was left out, because ${made.broken}`);
    }
    return 'input' in made ? made : undefined;
  }

  #isWithheld(input: Uint8Array): boolean {
    return this.#options.withheld?.inputs.has(likeness(input)) ?? false;
  }

  #make(input: Uint8Array): Promise<Test | Refusal> {
    const { host, suite, model } = this;
    return this.#cases.get(digest(input), async () => {
      const illegal = await host.slots.share(() => complaintAbout(host, suite.validators, input));
      if (illegal !== undefined) return { illegal };
      const tests = await prepareUnit(host, suite, [{ ...model, input }], false);
      const [test] = overrideTime({ ...suite, tests }, this.#options).tests;
      if (!test) throw new Error('no test was prepared');
      return test.fault === undefined ? test : { broken: test.fault };
    });
  }
}

/** What the suite lacks for a hunt, if anything. */
export function whyNoHunt(suite: SuiteDraft): string | undefined {
  const { name, generator, reference, defaults } = suite;
  if (kindOf(defaults).builtInInputs) return undefined;
  if (!generator) return `${name} has no generator to draw inputs from. Name one with "generator:"`;
  if (!likeliestModel(suite))
    return `every test of ${name} has secret arguments or files, so nothing shows how to run a new input. Add an open "generate:" entry`;
  if (reference || (comparisonOf(defaults)?.mode ?? 'checker') === 'checker') return undefined;
  return `${name} has no reference to give the answers to new inputs. Name one with "reference:"`;
}

/** Equal for inputs that differ only in their spacing. */
export function likeness(input: Uint8Array): string {
  return digest(toLatin1(fromCharCodes(input).trim().replace(/\s+/g, ' ')));
}

/** The largest generated test says how new inputs are run, or else the first test does; but not one with secret settings. */
function likeliestModel({ tests }: SuiteDraft): TestDraft | undefined {
  const usable = tests.filter((test) => !(test.hidden && test.args.length + test.data.length > 0));
  const generated = usable.filter(drawOf);
  return generated.sort((a, b) => (drawOf(b)?.size ?? 0) - (drawOf(a)?.size ?? 0))[0] ?? usable[0];
}

function modelTest(suite: SuiteDraft): TestDraft {
  const { limits, task, args, data, outputFiles } = {
    args: [],
    data: [],
    outputFiles: [],
    ...suite.defaults,
    ...likeliestModel(suite),
  };
  const answers = suite.reference
    ? { outputFiles: outputFiles.map(({ path }) => ({ path })) }
    : { expected: NO_BYTES, outputFiles: [] };
  return { id: 'counterexample', hidden: false, weight: 1, limits, args, data, input: NO_BYTES, ...answers, task };
}

/** The keys that a test entry needs, beside its input, to be run as the hunt ran it. */
export function keysToCopy({ defaults }: Pick<SuiteDraft, 'defaults'>, test: TestDraft): string[] {
  const differs = {
    args: test.args.length > 0,
    data: test.data.length > 0,
    outputFiles: test.outputFiles.length > 0,
    compare: unless(comparisonOf(test), comparisonOf(defaults)),
  };
  return Object.entries(differs).flatMap(([key, needed]) => (needed ? [key] : []));
}
