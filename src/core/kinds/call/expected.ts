/** Gets the reference's value for a call that states neither `returns` nor `raises`. */

import { cached, type Host } from '../../host.js';
import { describeEnding } from '../../judge/evaluator.js';
import { JudgeError } from '../../messages/errors.js';
import { MB } from '../../model/limits.js';
import type { Outcome } from '../../model/outcome.js';
import type { Program } from '../../model/program.js';
import type { Test } from '../../model/test.js';
import { identify } from '../../run/author-programs.js';
import { build, openBox, planBuild, runRequest } from '../../run/build.js';
import { machineFault, watchedBox } from '../../run/machine-faults.js';
import { endedWell } from '../../runner.js';
import { toBytes } from '../../text/bytes.js';
import type { Driver } from '../kind.js';
import { referenceLimits } from '../plain/expected.js';
import { callDrivers } from './drivers.js';
import { sayCallFinding } from './messages.js';
import type { CallTask } from './model.js';
import { type CallResult, makeCall } from './result.js';
import { MAX_VALUE_MB, partsOf, toJson } from './value.js';

export async function referenceValue(
  host: Host,
  reference: Program,
  test: Test<CallTask>,
): Promise<Uint8Array | undefined> {
  const { task, input, args, data } = test;
  const key = ['value', await identify(host, reference), task.call, input, args, data];
  const [file] = await cached(host, key, async () => {
    const who = `the reference ${reference.name}`;
    const result = await runOrBuildAgain(host, await callDrivers(host, reference, [test], true), test);
    if ('verdict' in result) throw new JudgeError(`${who} does not build with this call:\n${whyNotBuilt(result)}`);
    const { returned, raised, facts } = result;
    if (raised)
      throw new JudgeError(
        `${who} raised ${raised.names[0]}: ${raised.message}. If it should, add "raises" to the test`,
      );
    if (!returned || !endedWell(facts)) throw new JudgeError(`${who} gave no value: it ${describeEnding(facts)}`);
    for (const part of partsOf(returned)) {
      if (part.type === 'other')
        throw new JudgeError(`${who} gave <${part.name}>, which cannot be compared. Make the call give its content`);
    }
    const content = toBytes(toJson(returned));
    if (content.length > MAX_VALUE_MB * MB) throw new JudgeError(`${who} gave a value of more than ${MAX_VALUE_MB} MB`);
    return [{ path: 'value', content }];
  });
  return file?.content;
}

async function runOrBuildAgain(
  host: Host,
  next: Awaited<ReturnType<Driver['whenBuildFails']>>,
  test: Test<CallTask>,
): Promise<CallResult | Outcome> {
  if ('verdict' in next) return next;
  const [driver] = next;
  if (!driver) throw new Error('no driver has this test');
  if ('outcome' in driver) return driver.outcome;
  const plan = await planBuild(host, driver.program);
  const box = await openBox(host, plan);
  try {
    const built = await build(host, plan, box);
    if ('log' in built) return await runOrBuildAgain(host, await driver.whenBuildFails(built.log), test);
    const request = { ...runRequest(built.executable, referenceLimits(test.limits), test.args), files: test.data };
    const watched = watchedBox(box, (facts) => machineFault(facts, plan.program));
    return await makeCall(host, watched, plan.program, request, test);
  } finally {
    await box.close();
  }
}

function whyNotBuilt({ findings: [cause] }: Outcome): string | undefined {
  if (cause?.kind === 'build-failed') return cause.log;
  return cause?.kind === 'judge-error' ? cause.detail : cause && sayCallFinding(cause, 'en');
}
