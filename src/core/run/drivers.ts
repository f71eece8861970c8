/** Decides what is built for each test: the program itself, or a driver that the test's kind makes around it. */

import type { Host } from '../host.js';
import { compileError } from '../judge/build-log.js';
import type { Driver } from '../kinds/kind.js';
import type { Finding } from '../model/finding.js';
import { forAllTests, judgeErrorOutcome, type Outcome } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { Test, Unit } from '../model/test.js';
import { once } from '../once.js';
import { kindOf } from '../registry.js';

type Units = readonly Unit<Test>[];

/** Builds one program and runs it on some units. Returns the compiler's log if it does not build. */
export type BuildAndRun = (program: Program, units: Units) => Promise<Outcome[][] | { readonly log: string }>;

export function usesDriver(test: Pick<Test, 'task' | 'fault'>): boolean {
  return test.fault === undefined && kindOf(test).drivers !== undefined;
}

/** The outcomes of each unit. A test that uses a driver is always a unit of its own. */
export async function runWithDrivers(
  host: Host,
  program: Program,
  units: Units,
  run: BuildAndRun,
): Promise<Outcome[][]> {
  const outcomes = new Map<Test, Outcome | undefined>();
  const record = (some: Units, results: readonly Outcome[][]): void => {
    for (const [at, unit] of some.entries())
      for (const [index, test] of unit.entries()) outcomes.set(test, results[at]?.[index]);
  };
  const runDriver = async (driver: Driver): Promise<void> => {
    const own = driver.tests.map((test) => [test]);
    const ran = await run(driver.program, own);
    if (!('log' in ran)) return record(own, ran);
    const instead = await driver.whenBuildFails(ran.log);
    for (const next of 'verdict' in instead ? driver.tests.map((test) => ({ test, outcome: instead })) : instead) {
      if ('program' in next) await runDriver(next);
      else outcomes.set(next.test, next.test.hidden ? withLogHidden(next.outcome) : next.outcome);
    }
  };

  const direct = units.filter((unit) => !unit.some(usesDriver));
  // A test that could not be made needs no build, and code that only a driver can run may have no main function.
  const faults = direct.map((unit) =>
    unit.flatMap(({ fault }) => (fault === undefined ? [] : judgeErrorOutcome(fault))),
  );
  if (faults.flat().length === direct.flat().length) record(direct, faults);
  else {
    const ran = await run(program, direct);
    record(direct, 'log' in ran ? forAllTests(direct, compileError(ran.log, program)) : ran);
  }
  for (const tests of byKindAndVisibility(units.flat().filter(usesDriver))) {
    const drivers = tests[0] && (await kindOf(tests[0]).drivers?.(host, program, tests));
    for (const driver of drivers ?? []) await runDriver(driver);
  }
  return units.map((unit) => unit.map((test) => outcomes.get(test) ?? judgeErrorOutcome('no driver ran this test')));
}

function byKindAndVisibility(tests: readonly Test[]): Test[][] {
  const sets = new Map<string, Test[]>();
  for (const test of tests) once(sets, `${test.task.kind} ${test.hidden}`, () => []).push(test);
  return [...sets.values()];
}

/** A log is hidden unless the kind has said that it quotes no test. */
function withLogHidden(outcome: Outcome): Outcome {
  const mark = (finding: Finding): Finding =>
    finding.kind === 'build-failed' ? { ...finding, quotesHidden: finding.quotesHidden ?? true } : finding;
  return { ...outcome, findings: outcome.findings.map(mark) };
}
