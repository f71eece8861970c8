import { cached, type Host } from '../core/host.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Program } from '../core/model/program.js';
import type { Suite } from '../core/model/suite.js';
import { type Test, unitsOf } from '../core/model/test.js';
import { identify } from '../core/run/author-programs.js';
import { runTests } from '../core/run/run-tests.js';
import { localExecutor } from '../core/run/run-units.js';
import { toBytes, toText } from '../core/text/bytes.js';
import { BUILD_ID } from '../node/files/package.js';
import type { Lookalike } from '../store/grading.js';
import { unitKeys } from '../store/keys.js';
import type { Behaviour } from './groups.js';
import { worthComparing } from './mistakes.js';
import { outcomeKey, signatureOf } from './symptoms.js';

/**
 * Finds the groups of students whose programs behave like one of the suite's wrong solutions. Each solution first runs
 * only on the first test that each group fails, which is enough to rule out most solutions.
 */
export async function findLookalikes(host: Host, suite: Suite, behaviours: readonly Behaviour[]): Promise<Lookalike[]> {
  const groups = suite.solutions.length > 0 ? worthComparing(behaviours) : [];
  const names = new Map<string, string[]>();
  const testOf = ({ firstFailure }: Behaviour): Test | undefined => suite.tests[firstFailure.position];
  for (const { program, required } of suite.solutions) {
    const candidates = groups.filter(({ verdicts }) =>
      required.some((verdict) => verdict !== 'accepted' && verdicts.has(verdict)),
    );
    if (candidates.length === 0) continue;
    const firstFailures = new Set(candidates.map(testOf));
    const sample = unitsOf(suite.tests, suite.groups)
      .filter((unit) => unit.some((test) => firstFailures.has(test)))
      .flat();
    const sampled = await outcomeKeysOf(host, program, { ...suite, tests: sample });
    const outcomeKeys = new Map<Test | undefined, string | undefined>(sample.map((test, at) => [test, sampled[at]]));
    if (!candidates.some((group) => outcomeKeys.get(testOf(group)) === group.firstFailure.key)) continue;
    const signature = signatureOf(await outcomeKeysOf(host, program, suite));
    names.set(signature, [...(names.get(signature) ?? []), program.name]);
  }
  return groups
    .map(({ ids, signature }) => ({ ids, solutions: names.get(signature) ?? [] }))
    .filter(({ solutions }) => solutions.length > 0);
}

/**
 * Empty when this machine cannot judge the program. A group is then shown without that solution's name, and `aval
 * verify` reports the cause.
 */
async function outcomeKeysOf(host: Host, program: Program, suite: Suite): Promise<string[]> {
  const { isolation, supervised } = host.runner;
  try {
    const tests = await unitKeys(localExecutor(host), unitsOf(suite.tests, suite.groups));
    const order = suite.tests.map(({ id }) => id);
    const key = ['outcome-keys', BUILD_ID, await identify(host, program), tests, order, isolation, supervised];
    const [file] = await cached(host, key, async () => {
      const outcomes = (await runTests(host, program, suite)).map(({ outcome }) => outcome);
      host.signal?.throwIfAborted();
      if (outcomes.some(({ verdict }) => verdict === 'judge-error'))
        throw new JudgeError(`${program.name} was not judged`);
      return [{ path: 'outcome-keys', content: toBytes(outcomes.map(outcomeKey).join('\n')) }];
    });
    return file ? toText(file.content).split('\n') : [];
  } catch (error) {
    if (error instanceof JudgeError) return [];
    throw error;
  }
}
