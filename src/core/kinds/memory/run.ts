/**
 * The ordinary build decides each verdict, under the suite's limits. Then the same program is built with the sanitizers
 * and run again, and what they find is added to the outcome. So it is stored, and comes back from a worker, with the rest.
 */
import type { Host } from '../../host.js';
import type { Outcome } from '../../model/outcome.js';
import type { Language, Program } from '../../model/program.js';
import type { Test, Unit } from '../../model/test.js';
import type { Verdict } from '../../model/verdict.js';
import { kindOf } from '../../registry.js';
import type { BuildVariant } from '../../run/built-program.js';
import type { BuildAndRun } from '../../run/drivers.js';
import type { RunContext } from '../kind.js';
import type { MemoryRun } from './model.js';
import { readReport } from './report.js';
import { proveSanitizers, raisedLimits, reportingBox, type SanitizedRun, withSanitizers } from './sanitizers.js';

/** After these, a second run would only reach the same limit, and take longer. */
const NOT_RUN_AGAIN: readonly Verdict[] = ['time-limit', 'memory-limit', 'output-limit', 'judge-error', 'skipped'];

export function withMemoryCheck(
  host: Host,
  language: Language,
  ordinary: BuildAndRun,
  withVariant: (variant: BuildVariant) => BuildAndRun,
): BuildAndRun {
  const options = [`detect_leaks=${Number(language.memoryCheck === 'all')}`];
  const runAgain = async (program: Program, units: readonly Unit<Test>[]): Promise<Outcome[][] | undefined> => {
    // An optimiser removes some errors, and blurs lines. But a C function that is `inline` may link only with one.
    for (const optimisation of units.length > 0 ? ['-O0', ''] : []) {
      const ran = await withVariant({
        plan: (plan) => withSanitizers(host, plan, optimisation),
        run: (context, test) => runTest(context, test, options),
      })(program, units);
      if (!('log' in ran)) return ran;
    }
    return undefined;
  };
  return async (program, units) => {
    const first = await ordinary(program, units);
    if ('log' in first) return first;
    const wanted = [...units.entries()].filter(([at]) => !NOT_RUN_AGAIN.includes(first[at]?.[0]?.verdict ?? 'skipped'));
    const raised = wanted.map(([, unit]) => unit.map((test) => ({ ...test, limits: raisedLimits(test.limits) })));
    const second = await runAgain(program, raised);
    const outcomes = [...first];
    for (const [index, [at, unit]] of wanted.entries()) outcomes[at] = join(unit, first[at] ?? [], second?.[index]);
    const isUnchecked = ({ memory }: Outcome): boolean =>
      memory !== undefined && memory.state !== 'clean' && !memory.errors;
    if (outcomes.flat().some(isUnchecked)) await proveSanitizers(host, language);
    return outcomes;
  };
}

async function runTest(context: RunContext, test: Test, options: readonly string[]): Promise<Outcome> {
  const runWith = async (all: readonly string[]): Promise<Outcome & { readonly memory: MemoryRun }> => {
    const runs: SanitizedRun[] = [];
    const box = reportingBox(context.box, all, (run) => runs.push(run));
    const outcome = await kindOf(test).run({ ...context, box }, test);
    return { ...outcome, memory: judgeRun(runs.at(-1), outcome, context.program) };
  };
  const outcome = await runWith(options);
  if (context.request.keepFolder || !outcome.memory.errors?.some(({ place }) => !place)) return outcome;
  // The quick way to record a stack loses the student's line when a library allocates, as `getline` does.
  const { memory } = await runWith([...options, 'fast_unwind_on_malloc=0']);
  return memory.errors?.every(({ place }) => place) ? { ...outcome, memory } : outcome;
}

function judgeRun(run: SanitizedRun | undefined, { verdict }: Outcome, program: Program): MemoryRun {
  const { errors, finished, ranOut } = readReport(run?.report ?? '', program);
  if (errors.length > 0) return { state: 'errors', errors };
  if (ranOut || verdict === 'time-limit' || verdict === 'memory-limit') return { state: 'over-limit' };
  return { state: finished || run?.ending.kind === 'stopped' ? 'clean' : 'differs' };
}

/** The outcomes of one unit. `checked` is undefined when the program does not build with the sanitizers. */
function join(unit: Unit<Test>, ordinary: readonly Outcome[], checked: readonly Outcome[] | undefined): Outcome[] {
  const failed = ordinary.findIndex(({ verdict }) => verdict !== 'accepted');
  const usesChecked = isOnlyMemoryCrash(unit[failed], ordinary[failed], checked?.[failed]);
  return ordinary.map((own, at): Outcome => {
    const again = checked?.[at];
    if (again && usesChecked && at >= failed) return again;
    if (NOT_RUN_AGAIN.includes(own.verdict)) return own;
    if (again?.verdict === 'judge-error') return again;
    const memory = checked ? again?.memory : { state: 'not-built' as const };
    if (!memory) return own;
    if (memory.state === 'clean' && (again?.credit ?? 0) < own.credit) return { ...own, memory: { state: 'differs' } };
    return own.credit > 0 || memory.state === 'errors' || memory.state === 'clean' ? { ...own, memory } : own;
  });
}

/** The C library ends a program at a second `free`, often after the right answer. That costs the penalty, not the test. */
function isOnlyMemoryCrash(test?: Test, own?: Outcome, again?: Outcome): boolean {
  const crashed = own?.verdict === 'runtime-error' && own.findings.some(({ kind }) => kind === 'signal');
  const isInTime = (again?.usage.cpuMs ?? 0) <= (test?.limits.cpuMs ?? 0);
  return crashed && isInTime && again?.verdict === 'accepted' && again.memory?.state === 'errors';
}
