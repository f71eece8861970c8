import { cached, type Host, MissingToolError } from '../host.js';
import { describeError, JudgeError } from '../messages/errors.js';
import { exercisesOf } from '../model/exercises.js';
import { TOOL_LIMITS } from '../model/limits.js';
import type { Program } from '../model/program.js';
import type { Suite, SuiteDraft } from '../model/suite.js';
import { type Generated, type Test, type TestDraft, type Unit, unitsOf } from '../model/test.js';
import { kindOf } from '../registry.js';
import { NO_BYTES } from '../text/bytes.js';
import { toLf } from '../text/encoding.js';
import { withDriver } from './arbitrary.js';
import { identify, requireSuccess, runAuthorProgram } from './author-programs.js';
import { withDerivedTime } from './time-limit.js';

/** Makes the parts of a suite that need programs to run: a derived time limit, generated inputs and expected outputs. */
export async function prepareSuite(host: Host, given: SuiteDraft): Promise<Suite> {
  if (given.exercises) {
    const exercises = await Promise.all(exercisesOf(given).map((exercise) => prepareSuite(host, exercise)));
    return { ...given, tests: exercises.flatMap(({ tests }) => tests) };
  }
  const draft = await withDerivedTime(host, given);
  const units = unitsOf(draft.tests, draft.groups).map((unit) => prepareUnit(host, draft, unit));
  const prepared = new Map((await Promise.all(units)).flat().map((test) => [test.id, test]));
  return { ...draft, tests: draft.tests.flatMap(({ id }) => prepared.get(id) ?? []) };
}

/** A test that cannot be made gets a `fault`. Turn `useCache` off for a test that is used only once, as in a hunt. */
export function prepareUnit(host: Host, draft: SuiteDraft, unit: Unit<TestDraft>, useCache = true): Promise<Test[]> {
  return host.slots.share(async () => {
    try {
      const tests: TestDraft<Uint8Array>[] = [];
      for (const test of unit) tests.push({ ...test, input: await inputOf(host, draft, test) });
      const [first] = tests;
      const prepared = first && kindOf(first).prepare?.(host, draft.reference, tests, useCache);
      return (await prepared) ?? tests.map((test) => ({ expected: NO_BYTES, ...test, outputFiles: [] }));
    } catch (error) {
      host.signal?.throwIfAborted();
      if (error instanceof MissingToolError) throw error;
      // The error may quote a hidden test's input.
      const anyHidden = unit.some((test) => test.hidden);
      return unit.map((test) => {
        const fault = anyHidden && !test.hidden ? 'a test of its group cannot be made' : describeError(error);
        return { ...test, input: NO_BYTES, expected: NO_BYTES, outputFiles: [], fault };
      });
    }
  });
}

export async function generateInput(host: Host, generator: Program, { seed, size }: Generated): Promise<Uint8Array> {
  const args = [String(seed), String(size)];
  const facts = await runAuthorProgram(host, withDriver(host, generator) ?? generator, { limits: TOOL_LIMITS, args });
  return toLf(requireSuccess(facts, `the generator ${generator.name}`).stdout);
}

async function inputOf(host: Host, { generator }: SuiteDraft, { input }: TestDraft): Promise<Uint8Array> {
  if (input instanceof Uint8Array) return input;
  if (!generator) throw new JudgeError('the suite has no generator');
  const [made] = await cached(host, ['input', await identify(host, generator), input], async () => [
    { path: 'input', content: await generateInput(host, generator, input) },
  ]);
  return made?.content ?? NO_BYTES;
}
