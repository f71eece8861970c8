import { cached } from '../../node/files/cache.js';
import type { Session } from '../../node/host.js';
import { describeEnding } from '../judge/evaluator.js';
import { describeError, JudgeError } from '../messages/errors.js';
import type { Facts } from '../model/facts.js';
import { type Limits, TOOL_LIMITS } from '../model/limits.js';
import type { NamedFile, Program } from '../model/program.js';
import type { Generated, PlainTaskDraft, Suite, SuiteDraft, Task, Test, TestDraft } from '../model/suite.js';
import { type Unit, unitsOf } from '../model/units.js';
import { toLf } from '../text/encoding.js';
import { withDriver } from './arbitrary.js';
import { identify, runAuthorProgram, withAuthorBox } from './author-programs.js';
import { MissingToolError, runRequest } from './build.js';
import { withDerivedTime } from './time-limit.js';

/** A test whose input is known. */
type WithInput = Omit<Test, 'task'> & { readonly task: Exclude<Task, { kind: 'plain' }> | PlainWithInput };
type PlainWithInput = PlainTaskDraft & { readonly input: Buffer };

/**
 * Makes what needs programs to be run: a derived time limit, generated inputs, and the reference's outputs. A test
 * that cannot be made is `broken`.
 */
export async function prepareSuite(session: Session, given: SuiteDraft): Promise<Suite> {
  const draft = await withDerivedTime(session, given);
  const units = unitsOf(draft.tests, draft.groups).map((unit) =>
    session.slots.share(() => prepareUnit(session, draft, unit)),
  );
  const prepared = new Map((await Promise.all(units)).flat().map((test) => [test.id, test]));
  return { ...draft, tests: draft.tests.flatMap(({ id }) => prepared.get(id) ?? []) };
}

/** Prepares a test that will not come again, such as one try of a hunt: its outputs are not kept on disk. */
export async function preparePassing(session: Session, draft: SuiteDraft, test: TestDraft): Promise<Test[]> {
  return session.slots.share(() => prepareUnit(session, draft, [test], true));
}

export async function generateInput(session: Session, generator: Program, { seed, size }: Generated): Promise<Buffer> {
  const args = [String(seed), String(size)];
  const facts = await runAuthorProgram(session, withDriver(generator) ?? generator, { limits: TOOL_LIMITS, args });
  return toLf(succeeded(facts, `the generator ${generator.name}`).stdout);
}

async function prepareUnit(
  session: Session,
  draft: SuiteDraft,
  unit: Unit<TestDraft>,
  passing = false,
): Promise<Test[]> {
  try {
    const tests: WithInput[] = [];
    for (const test of unit) tests.push(await withInput(session, draft, test));
    const made = tests.some(lacksOutput) ? await referenceOutputs(session, draft.reference, tests, passing) : [];
    return tests.map((test, index) =>
      withOutputs(test, (path) => made.find((file) => file.path === `${index}/${path}`)?.content),
    );
  } catch (error) {
    session.throwIfInterrupted();
    if (error instanceof MissingToolError) throw error;
    // The cause may quote a hidden test's input.
    const isSecret = unit.some((test) => test.hidden);
    const reasonFor = ({ hidden }: TestDraft): string =>
      isSecret && !hidden ? 'a test of its group cannot be made' : describeError(error);
    return unit.map((test) => ({ ...test, task: { kind: 'broken', reason: reasonFor(test) } }));
  }
}

async function withInput(session: Session, { generator }: SuiteDraft, test: TestDraft): Promise<WithInput> {
  const { task } = test;
  if (task.kind === 'game') return { ...test, task };
  const { input } = task;
  if (Buffer.isBuffer(input)) return { ...test, task: { ...task, input } };
  if (!generator) throw new JudgeError('the suite has no generator');
  const [made] = await cached(['input', await identify(session, generator), input], async () => [
    { path: 'input', content: await generateInput(session, generator, input) },
  ]);
  return { ...test, task: { ...task, input: made?.content ?? Buffer.alloc(0) } };
}

function lacksOutput({ task }: WithInput): boolean {
  return task.kind === 'plain' && (!task.expected || task.outputFiles.some((file) => !file.content));
}

/** For the test at each index, `INDEX/` holds its stdout and `INDEX/PATH` each file that it wrote. */
async function referenceOutputs(
  session: Session,
  reference: Program | undefined,
  unit: Unit<WithInput>,
  passing: boolean,
): Promise<readonly NamedFile[]> {
  if (!reference) throw new JudgeError('the suite has no reference');
  const runs = unit.map(({ task, args, data }) => ({
    input: task.kind === 'plain' ? task.input : Buffer.alloc(0),
    collect: task.kind === 'plain' ? task.outputFiles.map((file) => file.path) : [],
    args,
    files: data,
  }));
  const warm = passing && session.warm;
  const make = (): Promise<NamedFile[]> =>
    withAuthorBox(session, reference, async (box, executable) => {
      const outputs: NamedFile[] = [];
      for (const [index, { input, args, ...run }] of runs.entries()) {
        const request = runRequest(executable, referenceLimits(unit[index]?.limits ?? TOOL_LIMITS), args);
        const facts = await box.run({ ...request, ...run, warm, keepFolder: index < runs.length - 1 }, input);
        const { stdout, files } = succeeded(facts, `the reference ${reference.name}`);
        outputs.push(
          ...[{ path: '', content: stdout }, ...files].map(({ path, content }) => ({
            path: `${index}/${path}`,
            content,
          })),
        );
      }
      return outputs;
    });
  return passing ? make() : cached(['outputs', await identify(session, reference), runs], make);
}

/** Here only the reference's answer matters, so a slow machine must not break the test. `verify` holds it to the real limits. */
function referenceLimits(limits: Limits): Limits {
  return {
    ...limits,
    cpuMs: 3 * limits.cpuMs + 2000,
    wallMs: 3 * limits.wallMs + 2000,
    memoryKb: Math.max(limits.memoryKb, TOOL_LIMITS.memoryKb),
  };
}

function withOutputs(test: WithInput, made: (path: string) => Buffer | undefined): Test {
  const { task } = test;
  if (task.kind !== 'plain') return { ...test, task };
  const output = (path: string): Buffer => {
    const content = made(path);
    if (!content) throw new JudgeError(`the reference did not write ${path}`);
    return content;
  };
  const outputFiles = task.outputFiles.map(({ path, content }) => ({ path, content: content ?? output(path) }));
  const expected = task.expected ?? output('');
  if (task.compare.mode !== 'checker' && expected.length > test.limits.outputBytes) {
    throw new JudgeError(
      `the expected output has ${expected.length} bytes, more than a program may print. Raise "limits.output"`,
    );
  }
  return { ...test, task: { ...task, expected, outputFiles } };
}

function succeeded(facts: Facts, who: string): Facts {
  if (facts.ending.kind === 'exit' && facts.ending.status === 0) return facts;
  throw new JudgeError(`${who} ${describeEnding(facts)}`);
}
