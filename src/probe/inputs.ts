import { describeError, JudgeError } from '../core/messages/errors.js';
import { MB } from '../core/model/limits.js';
import type { Generated, SuiteDraft, TaskDraft, Test, TestDraft } from '../core/model/suite.js';
import { generateInput, preparePassing } from '../core/run/prepare.js';
import { digest, fingerprint } from '../node/files/fingerprint.js';
import type { Session } from '../node/host.js';
import { overrideTime, type Selection } from '../suite/select.js';
import { drawOf, type Sizes, sizesOf } from './draws.js';
import { Memo } from './memo.js';
import { complaintAbout } from './validate.js';

/** A legal input, and the test that it makes. For a game, the input is the secret. */
export interface Case {
  readonly input: Buffer;
  readonly test: Test;
}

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

const NOTHING = Buffer.alloc(0);

/** Makes tests out of new inputs, and remembers them, so that many hunts pay once for the suite's own programs. */
export class Inputs {
  readonly sizes: Sizes;
  /** The test whose settings the new ones take. */
  readonly model: TestDraft;
  readonly #options: InputOptions;
  readonly #drawn = new Memo<Buffer>(32 * MB, (input) => input.length);
  readonly #cases = new Memo<Case | Refusal>(128 * MB, (made) =>
    'test' in made && made.test.task.kind === 'plain' ? made.input.length + made.test.task.expected.length : 0,
  );
  #warned = false;

  constructor(
    readonly session: Session,
    readonly suite: SuiteDraft,
    options: InputOptions,
  ) {
    this.sizes = sizesOf(suite);
    this.model = modelTest(suite);
    this.#options = options;
  }

  /** Undefined when the draw may not be used. A fault of the generator, validator or reference throws. */
  async draw(draw: Generated, wanted: (input: Buffer) => boolean = () => true): Promise<Case | undefined> {
    const { session, suite, sizes } = this;
    const { generator } = suite;
    if (!generator || this.#options.withheld?.seeds.has(draw.seed)) return undefined;
    // No input has size 0 in many problems, and only a validator could say so.
    if (draw.size === 0 && sizes.least > 0 && suite.validators.length === 0) return undefined;
    const at = `With seed ${draw.seed} and size ${draw.size}`;
    const promised = draw.size >= sizes.least && draw.size <= sizes.most;
    const input = await this.#drawn
      .get(at, () => session.slots.share(() => generateInput(session, generator, draw)))
      .catch((error: unknown) => {
        session.throwIfInterrupted();
        if (promised) throw new JudgeError(`${at}, ${describeError(error)}`);
        return undefined;
      });
    if (!input || !wanted(input) || this.#isWithheld(input)) return undefined;
    const made = await this.#make(input);
    if ('test' in made) return made;
    if (!promised) return this.adopt(input);
    throw new JudgeError(
      `${at}, ${'broken' in made ? made.broken : `the generator printed an illegal input: ${made.illegal}`}`,
    );
  }

  /** Undefined when the input may not be used. */
  async adopt(input: Buffer): Promise<Case | undefined> {
    if (this.#isWithheld(input)) return undefined;
    const made = await this.#make(input);
    if ('broken' in made && !this.#warned) {
      this.#warned = true;
      const shown = JSON.stringify(input.subarray(0, 200).toString());
      this.#options.onWarning?.(`the input ${shown} is legal, but was left out, because ${made.broken}`);
    }
    return 'test' in made ? made : undefined;
  }

  #isWithheld(input: Buffer): boolean {
    return this.#options.withheld?.inputs.has(likeness(input)) ?? false;
  }

  #make(input: Buffer): Promise<Case | Refusal> {
    const { session, suite, model } = this;
    return this.#cases.get(digest(input), async () => {
      const validators = suite.game ? [] : suite.validators;
      const illegal = await session.slots.share(() => complaintAbout(session, validators, input));
      if (illegal !== undefined) return { illegal };
      const task = model.task.kind === 'game' ? { ...model.task, secret: String(input) } : { ...model.task, input };
      const tests = await preparePassing(session, suite, { ...model, task });
      const [test] = overrideTime({ ...suite, tests }, this.#options).tests;
      if (!test) throw new Error('no test was prepared');
      return test.task.kind === 'broken' ? { broken: test.task.reason } : { input, test };
    });
  }
}

/** What the suite lacks for a hunt, if anything. */
export function whyNoHunt(suite: SuiteDraft): string | undefined {
  const { name, game, generator, reference, interactor, defaults } = suite;
  if (game) return undefined;
  if (!generator) return `${name} has no generator to draw inputs from. Name one with "generator:"`;
  if (!likeliestModel(suite))
    return `every test of ${name} has secret arguments or files, so nothing shows how to run a new input. Add an open "generate:" entry`;
  if (reference || interactor || defaults.compare.mode === 'checker') return undefined;
  return `${name} has no reference to give the answers to new inputs. Name one with "reference:"`;
}

/** Equal for inputs that differ only in their spacing. */
export function likeness(input: Buffer): string {
  return digest(Buffer.from(input.toString('latin1').trim().replace(/\s+/g, ' '), 'latin1'));
}

/** The largest generated test says how new inputs are run, or else the first test does; but not one with secret settings. */
function likeliestModel({ tests }: SuiteDraft): TestDraft | undefined {
  const usable = tests.filter((test) => !(test.hidden && test.args.length + test.data.length > 0));
  const generated = usable.filter(drawOf);
  return generated.sort((a, b) => (drawOf(b)?.size ?? 0) - (drawOf(a)?.size ?? 0))[0] ?? usable[0];
}

function modelTest(suite: SuiteDraft): TestDraft {
  const like = likeliestModel(suite);
  const { limits = suite.defaults.limits, args = [], data = [] } = like ?? {};
  return {
    id: 'counterexample',
    hidden: false,
    weight: 1,
    limits,
    args,
    data,
    task: withoutAnswers(suite, like?.task),
  };
}

function withoutAnswers(suite: SuiteDraft, task: TaskDraft | undefined): TaskDraft {
  if (task?.kind === 'interactive') return { ...task, input: NOTHING, answer: NOTHING };
  if (task?.kind === 'game') return { ...task, secret: '' };
  const { compare, view } = task ?? suite.defaults;
  const outputFiles = suite.reference ? (task?.outputFiles ?? []).map(({ path }) => ({ path })) : [];
  return { kind: 'plain', input: NOTHING, expected: suite.reference ? undefined : NOTHING, outputFiles, compare, view };
}

/** The keys that a test entry needs, beside its input, to be run as the hunt ran it. */
export function keysToCopy(
  { defaults }: Pick<SuiteDraft, 'defaults'>,
  { args, data, task }: Test | TestDraft,
): string[] {
  const plain = task.kind === 'plain' ? task : undefined;
  const differs = {
    args: args.length > 0,
    data: data.length > 0,
    outputFiles: plain?.outputFiles.length,
    compare: plain && fingerprint(plain.compare) !== fingerprint(defaults.compare),
  };
  return Object.entries(differs).flatMap(([key, needed]) => (needed ? [key] : []));
}
