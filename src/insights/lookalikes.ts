import { cached, type Host } from '../core/host.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Program } from '../core/model/program.js';
import type { Suite } from '../core/model/suite.js';
import type { Test } from '../core/model/test.js';
import { unitsOf } from '../core/model/units.js';
import { identify } from '../core/run/author-programs.js';
import { runTests } from '../core/run/run-tests.js';
import { localExecutor } from '../core/run/run-units.js';
import { toBytes, toText } from '../core/text/bytes.js';
import { BUILD_ID } from '../node/files/package.js';
import type { Lookalike } from '../store/grading.js';
import { unitKeys } from '../store/keys.js';
import { signatureOf, traceOf } from './behaviour.js';
import { type Behaviour, deservesName } from './survey.js';

/** Finds the groups of students that behave like a filed wrong solution. Most solutions are ruled out by a test or two. */
export async function findLookalikes(host: Host, suite: Suite, behaviours: readonly Behaviour[]): Promise<Lookalike[]> {
  const groups = behaviours.filter(deservesName);
  const names = new Map<string, string[]>();
  const testOf = ({ telltale }: Behaviour): Test | undefined => suite.tests[telltale.position];
  for (const { program, required } of suite.solutions) {
    const alike = groups.filter(({ verdicts }) =>
      required.some((verdict) => verdict !== 'accepted' && verdicts.has(verdict)),
    );
    if (alike.length === 0) continue;
    const telltales = new Set(alike.map(testOf));
    const sample = unitsOf(suite.tests, suite.groups)
      .filter((unit) => unit.some((test) => telltales.has(test)))
      .flat();
    const sampled = await tracesOf(host, program, { ...suite, tests: sample });
    const traces = new Map<Test | undefined, string | undefined>(sample.map((test, at) => [test, sampled[at]]));
    if (!alike.some((group) => traces.get(testOf(group)) === group.telltale.trace)) continue;
    const signature = signatureOf(await tracesOf(host, program, suite));
    names.set(signature, [...(names.get(signature) ?? []), program.name]);
  }
  return groups
    .map(({ ids, signature }) => ({ ids, solutions: names.get(signature) ?? [] }))
    .filter(({ solutions }) => solutions.length > 0);
}

/** None when this machine cannot judge the program. That costs a group its name, and `aval verify` tells the cause. */
async function tracesOf(host: Host, program: Program, suite: Suite): Promise<string[]> {
  const { isolation, supervised } = host.runner;
  try {
    const tests = await unitKeys(localExecutor(host), unitsOf(suite.tests, suite.groups));
    const order = suite.tests.map(({ id }) => id);
    const key = ['traces', BUILD_ID, await identify(host, program), tests, order, isolation, supervised];
    const [file] = await cached(host, key, async () => {
      const outcomes = (await runTests(host, program, suite)).map(({ outcome }) => outcome);
      host.signal?.throwIfAborted();
      if (outcomes.some(({ verdict }) => verdict === 'judge-error'))
        throw new JudgeError(`${program.name} was not judged`);
      return [{ path: 'traces', content: toBytes(outcomes.map(traceOf).join('\n')) }];
    });
    return file ? toText(file.content).split('\n') : [];
  } catch (error) {
    if (error instanceof JudgeError) return [];
    throw error;
  }
}
