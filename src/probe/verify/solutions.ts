import { verdictNames } from '../../core/messages/verdicts.js';
import type { TestRun } from '../../core/model/outcome.js';
import type { Solution, Suite } from '../../core/model/suite.js';
import type { VerifyCheck } from './verification.js';
import { explain, tally } from './wording.js';

export interface SolutionRuns {
  readonly solution: Solution;
  readonly runs: readonly TestRun[];
}

/** The reference, then the other solutions. Running the reference checks the expected outputs written in the suite. */
export function solutionsOf({ reference, solutions }: Pick<Suite, 'reference' | 'solutions'>): Solution[] {
  if (!reference) return [...solutions];
  return [
    { program: reference, folderName: 'accepted', required: ['accepted'], permitted: ['accepted'] },
    ...solutions,
  ];
}

/** Checks that each solution gets its expected verdicts. `isWhole` is false when only some of the tests were run. */
export function checkSolutions(suite: Suite, solutions: readonly SolutionRuns[], isWhole: boolean): VerifyCheck[] {
  const checks = solutions.map(
    (each): VerifyCheck => ({
      kind: each.solution.program === suite.reference ? 'reference' : 'solution',
      subject: each.solution.program.name,
      ...checkVerdicts(each, isWhole),
    }),
  );
  if (solutions.some(({ solution }) => isMeantToPass(solution))) return checks;
  const detail = 'no reference or solution shows that these tests can be passed';
  return [{ kind: 'reference', subject: suite.name, status: 'warning', detail }, ...checks];
}

export function isMeantToPass({ required, permitted }: Solution): boolean {
  return required.includes('accepted') && permitted.every((verdict) => verdict === 'accepted' || verdict === 'partial');
}

function checkVerdicts({ solution, runs }: SolutionRuns, isWhole: boolean): Pick<VerifyCheck, 'status' | 'detail'> {
  const fault = runs.find(({ outcome }) => outcome.verdict === 'judge-error');
  if (fault) return { status: 'judge-error', detail: explain(fault, runs) };
  const forbidden = runs.find(
    ({ outcome }) => outcome.verdict !== 'skipped' && !solution.permitted.includes(outcome.verdict),
  );
  const first = runs.find(({ outcome }) => outcome.verdict !== 'accepted');
  if (forbidden && solution.onlyFirstFailureCounts && first && solution.required.includes(first.outcome.verdict)) {
    return { status: 'warning', detail: `its first failure is as filed, but then ${explain(forbidden, runs)}` };
  }
  if (forbidden) return { status: 'failed', detail: explain(forbidden, runs) };
  if (!isWhole || runs.some(({ outcome }) => solution.required.includes(outcome.verdict)))
    return { status: 'passed', detail: tally(runs) };
  const required = solution.required.map((verdict) => verdictNames.en[verdict]).join(' or ');
  return { status: 'failed', detail: `no test gave it ${required} (${tally(runs)})` };
}
