/**
 * Puts calls into drivers. When a compiled driver does not build, the cause is either the student's code, which fails
 * every call, or some calls that do not fit that code. Those get their own outcomes, and the others are built again.
 */

import type { Host } from '../../host.js';
import { compileError } from '../../judge/build-log.js';
import { JudgeError } from '../../messages/errors.js';
import { judgeErrorOutcome, type Outcome, type TestRun, withoutRun } from '../../model/outcome.js';
import type { Program } from '../../model/program.js';
import type { Test } from '../../model/test.js';
import { once } from '../../once.js';
import { build, openBox, planBuild } from '../../run/build.js';
import { syntaxErrorLines } from '../../source/syntax-errors.js';
import { toBytes } from '../../text/bytes.js';
import { excerptOf } from '../../text/decode.js';
import type { Driver } from '../kind.js';
import { explainMisfit, isOtherLanguage } from './explain.js';
import type { Call } from './languages/language.js';
import { callFor, callLanguageOf, sayInvalidCall } from './languages/table.js';
import type { CallTask } from './model.js';
import { RESULT_FILE } from './result.js';

interface Item {
  readonly test: Test<CallTask>;
  readonly call: Call;
}

const MAX_LOG_CHARACTERS = 1500;
const ERROR_IN_SOURCE = /^.+:\d+: (fatal )?error: /m;
const ERROR_IN_DRIVER = /^(\.\/)?(\.?aval\/|aval-calls).*:\d+: (fatal )?error: /m;

/** `hasSlot` says that the caller already holds one of the host's job slots. */
export async function callDrivers(
  host: Host,
  given: Program,
  tests: readonly Test<CallTask>[],
  hasSlot = false,
): Promise<Driver[]> {
  const program = { ...given, files: given.files.filter(({ path }) => path !== RESULT_FILE) };
  const { assemble, compiled } = callLanguageOf(program);
  let ownLog: Promise<string | undefined> | undefined;
  const buildWithoutCalls = async (): Promise<string | undefined> => {
    const log = await logOf(host, await assemble(host, program, []));
    if (log === undefined || !ERROR_IN_DRIVER.test(log)) return log;
    // A brace that the student has left open shows as an error in the driver.
    const plain = await logOf(host, program);
    if (plain !== undefined && ERROR_IN_SOURCE.test(plain)) return plain;
    throw new JudgeError(`the driver for calls does not build, though the program does:\n${log}`);
  };

  const driverFor = async (items: readonly Item[]): Promise<Driver> => {
    const calls = [...new Map(items.map(({ call }) => [call.name, call])).values()];
    const driver = await assemble(host, program, calls);
    return {
      program: driver,
      tests: items.map(({ test }) => test),
      whenBuildFails: (log) => divide(items, driver, log),
    };
  };

  const divide = async (items: readonly Item[], driver: Program, log: string): ReturnType<Driver['whenBuildFails']> => {
    if (!compiled) return ownFault(log, program);
    const found = items.map(({ test, call }) => {
      const errors = [...new Set(compiled.errorsOf(log, driver, call))].join('\n');
      return { test, call, errors, again: errors ? compiled.retry?.(call, errors) : call };
    });
    const isExplained = found.some(({ errors }) => errors);
    // A change of form is the usual case in Java, and needs no other build to explain it.
    if (!isExplained || found.some(({ again }) => !again)) {
      ownLog ??= hasSlot ? buildWithoutCalls() : host.slots.share(buildWithoutCalls);
      const own = await ownLog;
      if (own !== undefined) return ownFault(own, program);
    }
    if (!isExplained) {
      if (items.length === 1) return Promise.all(items.map((item) => misfit(host, program, item, withoutDriver(log))));
      return Promise.all([items.slice(0, items.length >> 1), items.slice(items.length >> 1)].map(driverFor));
    }
    const failed = found.filter(({ again }) => !again).map((item) => misfit(host, program, item, item.errors));
    const rest = found.flatMap(({ test, again }) => (again ? { test, call: again } : []));
    return Promise.all([...failed, ...(rest.length > 0 ? [driverFor(rest)] : [])]);
  };

  const byContext = new Map<string | undefined, Item[]>();
  for (const test of tests) {
    const call = callFor(test.task, program);
    once(byContext, await compiled?.contextOf(host, program, call), () => []).push({ test, call });
  }
  return Promise.all([...byContext.values()].map(driverFor));
}

async function logOf(host: Host, driver: Program): Promise<string | undefined> {
  const plan = await planBuild(host, driver);
  const box = await openBox(host, plan);
  const built = await build(host, plan, box).finally(() => box.close());
  return 'log' in built ? built.log : undefined;
}

/** The log comes from a build with no calls in it, so it can be shown for a hidden test too. */
function ownFault(log: string, program: Program): Outcome {
  const outcome = compileError(withoutDriver(log), program);
  const findings = outcome.findings.map((each) =>
    each.kind === 'build-failed' ? { ...each, quotesHidden: false } : each,
  );
  return { ...outcome, findings };
}

function withoutDriver(log: string): string {
  return log.replace(/^In file included from aval-calls\.\w+:\d+:\n|,\n +from aval-calls\.\w+:\d+(?=:)/gm, '');
}

async function misfit(host: Host, program: Program, { test, call }: Item, errors: string): Promise<TestRun> {
  const cause = explainMisfit(errors, program, call.text);
  const alone = callLanguageOf(program).compiled?.alone(call, program);
  if (isOtherLanguage(cause) || (alone && (await syntaxErrorLines(host, alone)).length > 0))
    return { test, outcome: judgeErrorOutcome(sayInvalidCall(program, errors)) };
  const outcome = withoutRun(
    'compile-error',
    cause ?? { kind: 'call-not-built', log: errors.slice(0, MAX_LOG_CHARACTERS) },
  );
  return { test, outcome: { ...outcome, evidence: { call: { text: excerptOf(toBytes(call.text)) } } } };
}
