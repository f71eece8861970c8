import { verdictNames } from '../../core/messages/verdicts.js';
import type { TestRun } from '../../core/model/outcome.js';
import type { Solution, Suite } from '../../core/model/suite.js';
import type { VerifyCheck } from './verification.js';
import { explain, tally } from './wording.js';

export interface JudgedSolution {
  readonly solution: Solution;
  readonly judged: readonly TestRun[];
}

/** The reference comes first. To accept it is to find that it agrees with each written output. */
export function solutionsOf({ reference, solutions }: Pick<Suite, 'reference' | 'solutions'>): Solution[] {
  const own: Solution[] = reference
    ? [{ program: reference, filedAs: 'accepted', required: ['accepted'], permitted: ['accepted'] }]
    : [];
  return [...own, ...solutions];
}

/** Each solution gets the verdicts that it is filed under. */
export function checkSolutions(suite: Suite, solutions: readonly JudgedSolution[], isWhole: boolean): VerifyCheck[] {
  const checks = solutions.map(
    (each): VerifyCheck => ({
      kind: each.solution.program === suite.reference ? 'reference' : 'solution',
      subject: each.solution.program.name,
      ...holdTo(each, isWhole),
    }),
  );
  if (solutions.some(({ solution }) => isMeantToPass(solution))) return checks;
  const detail = 'no reference or solution shows that these tests can be passed';
  return [{ kind: 'reference', subject: suite.name, status: 'warning', detail }, ...checks];
}

export function isMeantToPass({ required, permitted }: Solution): boolean {
  return required.includes('accepted') && permitted.every((verdict) => verdict === 'accepted' || verdict === 'partial');
}

function holdTo({ solution, judged }: JudgedSolution, isWhole: boolean): Pick<VerifyCheck, 'status' | 'detail'> {
  const fault = judged.find(({ outcome }) => outcome.verdict === 'judge-error');
  if (fault) return { status: 'judge-error', detail: explain(fault, judged) };
  const stray = judged.find(
    ({ outcome }) => outcome.verdict !== 'skipped' && !solution.permitted.includes(outcome.verdict),
  );
  const first = judged.find(({ outcome }) => outcome.verdict !== 'accepted');
  if (stray && solution.filedByFirstFailure && first && solution.required.includes(first.outcome.verdict)) {
    return { status: 'warning', detail: `its first failure is as filed, but then ${explain(stray, judged)}` };
  }
  if (stray) return { status: 'failed', detail: explain(stray, judged) };
  if (!isWhole || judged.some(({ outcome }) => solution.required.includes(outcome.verdict)))
    return { status: 'passed', detail: tally(judged) };
  const required = solution.required.map((verdict) => verdictNames.en[verdict]).join(' or ');
  return { status: 'failed', detail: `no test gave it ${required} (${tally(judged)})` };
}
