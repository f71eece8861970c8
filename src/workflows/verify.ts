import { judgeOnSuite } from '../grading/judge-program.js';
import { prepareSuite } from '../grading/prepare.js';
import { overrideTime, selectTests } from '../grading/select.js';
import { type Session, withSession } from '../grading/session.js';
import type { Judged } from '../judge/score.js';
import { InputError } from '../messages/errors.js';
import { sayFinding } from '../messages/findings.js';
import { verdictNames } from '../messages/verdicts.js';
import type { Solution, Suite, SuiteDraft } from '../model/suite.js';
import { VERDICTS } from '../model/verdict.js';
import type { SuiteVerification, Verification, VerifyCheck } from '../model/verification.js';
import { findSuites, loadSuite } from '../suite/load.js';
import { progressCounter, type RunOptions } from './options.js';

/** Proves that suites and their solutions hold together. With none given: `./suite.yaml`, or those under `./suites/`. */
export async function verify(suites: readonly string[] = [], options: RunOptions = {}): Promise<Verification> {
  const references = suites.length > 0 ? suites : findSuites('.');
  if (references.length === 0)
    throw new InputError('no suite.yaml here, and no suites under ./suites/. Name one: aval verify SUITE');
  const drafts: SuiteDraft[] = [];
  for (const reference of references) drafts.push(selectTests(await loadSuite(reference), options));
  for (const warning of drafts.flatMap((draft) => draft.warnings)) options.onWarning?.(warning);
  const onProgress = progressCounter(
    options,
    drafts.reduce((total, draft) => total + draft.tests.length * solutionsOf(draft).length, 0),
  );
  return withSession(
    options,
    drafts.flatMap((draft) => draft.folders),
    async (session) => {
      const verified: SuiteVerification[] = [];
      for (const draft of drafts) {
        const suite = overrideTime(await prepareSuite(session, draft), options);
        verified.push({ name: suite.name, path: suite.path, checks: await verifySuite(session, suite, onProgress) });
      }
      const ok = verified.every(({ checks }) =>
        checks.every(({ status }) => status === 'passed' || status === 'warning'),
      );
      return { format: 1, ok, suites: verified };
    },
  );
}

async function verifySuite(
  session: Session,
  suite: Suite,
  onProgress: (tests: number) => void,
): Promise<VerifyCheck[]> {
  const broken = suite.tests.flatMap(({ id, task }): VerifyCheck[] =>
    task.kind === 'broken' ? [{ kind: 'tests', subject: id, status: 'judge-error', detail: task.reason }] : [],
  );
  if (broken.length > 0) return broken;
  const checks: VerifyCheck[] = [];
  for (const solution of solutionsOf(suite)) {
    const judged = await judgeOnSuite(session, solution.program, suite, { onProgress });
    checks.push({
      kind: solution.program === suite.reference ? 'reference' : 'solution',
      subject: solution.program.name,
      ...holdTo(solution, judged),
    });
  }
  return checks.length > 0
    ? checks
    : [
        {
          kind: 'reference',
          subject: suite.name,
          status: 'warning',
          detail: 'no reference or solution shows that these tests can be passed',
        },
      ];
}

function solutionsOf({ reference, solutions }: Pick<Suite, 'reference' | 'solutions'>): Solution[] {
  const own: Solution[] = reference
    ? [{ program: reference, filedAs: 'accepted', required: ['accepted'], permitted: ['accepted'] }]
    : [];
  return [...own, ...solutions];
}

function holdTo(solution: Solution, judged: readonly Judged[]): Pick<VerifyCheck, 'status' | 'detail'> {
  const tally = VERDICTS.flatMap((verdict) => {
    const n = judged.filter(({ outcome }) => outcome.verdict === verdict).length;
    return n > 0 ? [`${n} ${verdictNames.en[verdict]}`] : [];
  }).join(', ');
  const stray =
    judged.find(({ outcome }) => outcome.verdict === 'judge-error') ??
    judged.find(({ outcome }) => outcome.verdict !== 'skipped' && !solution.permitted.includes(outcome.verdict));
  if (stray) {
    const { verdict, findings } = stray.outcome;
    const detail = [
      `${stray.test.id} got ${verdictNames.en[verdict]} (${tally})`,
      ...findings.map((finding) => sayFinding(finding, 'en')),
    ].join('\n');
    return { status: verdict === 'judge-error' ? 'judge-error' : 'failed', detail };
  }
  if (judged.some(({ outcome }) => solution.required.includes(outcome.verdict)))
    return { status: 'passed', detail: tally };
  return {
    status: 'failed',
    detail: `no test gave it ${solution.required.map((verdict) => verdictNames.en[verdict]).join(' or ')} (${tally})`,
  };
}
