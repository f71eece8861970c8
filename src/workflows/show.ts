import { resolve } from 'node:path';
import { localJudge } from '../batch/executor.js';
import { assembleReport } from '../core/grade-submission.js';
import { InputError } from '../core/messages/errors.js';
import type { Program } from '../core/model/program.js';
import type { TestReport } from '../core/model/report.js';
import type { SubmissionResult } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { unitsOf } from '../core/model/units.js';
import { prepareSuite } from '../core/run/prepare.js';
import { judgeOnSuite } from '../core/run/run-tests.js';
import { assembleProgram } from '../core/upload/assemble.js';
import { withSession } from '../node/host.js';
import type { RunOptions } from '../node/run-options.js';
import type { Replayed, SubmissionView } from '../report/terminal/submission.js';
import { currentGrading, type Grading, readSubmission, type StoredSubmission } from '../store/gradings.js';
import { unitKeys } from '../store/keys.js';
import { loadSuite } from '../suite/load.js';
import { matchTests, overrideTime } from '../suite/select.js';

/** All that is stored about one student, for the staff. `globs` choose tests. */
export function showSubmission(out: string, id: string, globs: readonly string[] = []): SubmissionView {
  const grading = currentGrading(out);
  const result = findStudent(out, grading, id);
  const { report, files, versions } = readSubmission(out, grading, result);
  const chosen = new Set(globs.length > 0 ? matchTests(grading.tests, globs) : grading.tests);
  return {
    result,
    reason: grading.reasons?.find((each) => each.id === result.id)?.reason,
    gradedAt: grading.at,
    versions,
    files,
    tests: report.tests.filter((_, at) => grading.tests[at] && chosen.has(grading.tests[at])),
  };
}

/** Runs one test of the suite, as it is now, on a student's stored files. Nothing is written to the output folder. */
export async function replay(out: string, id: string, testId: string, options: RunOptions): Promise<Replayed> {
  const grading = currentGrading(out);
  const result = findStudent(out, grading, id);
  const stored = readSubmission(out, grading, result);
  const whole = await loadSuite(grading.suitePath);
  const program = storedProgram(stored, whole);
  const [test, ...others] = matchTests(whole.tests, [testId]);
  if (!test || others.length > 0) throw new InputError(`"${testId}" matches several tests. --replay takes one`);
  const unit = unitsOf(whole.tests, whole.groups).find((each) => each.includes(test)) ?? [];
  const isolation = options.isolation ?? 'sandbox';
  const hide = [...whole.folders, ...(grading.given?.sources ?? []), resolve(out)];
  return withSession({ ...options, isolation }, hide, async (session) => {
    const suite = overrideTime(await prepareSuite(session, { ...whole, tests: unit }), grading.given ?? {});
    const judged = await judgeOnSuite(session, program, suite);
    const isIt = (each: TestReport): boolean => each.result.id === test.id;
    const now = assembleReport(suite, result.id, program, session.runner.isolation, judged).tests.find(isIt);
    if (!now) throw new InputError(`no result came for ${test.id}`);
    const [key = ''] = await unitKeys(localJudge(session), [suite.tests]);
    const testChanged = !grading.tests.find((each) => each.id === test.id)?.unit.startsWith(key);
    return { id: result.id, stored: stored.report.tests.find(isIt) ?? null, replayed: now, testChanged };
  });
}

function findStudent(out: string, { results: { submissions } }: Grading, typed: string): SubmissionResult {
  const id = typed.normalize('NFC');
  const found = submissions.find((each) => each.id === id) ?? submissions.find((each) => each.student?.key === id);
  if (found) return found;
  const named = submissions.filter(({ student }) => student?.name?.toLowerCase().includes(id.toLowerCase()));
  const choices = named.slice(0, 5).map((each) => `${each.id} (${each.student?.name})`);
  const advice = choices.length > 0 ? `Did you mean ${choices.join(' or ')}?` : 'Its grades.csv lists the ids';
  throw new InputError(`${out}: no student has the id "${typed}". ${advice}`);
}

function storedProgram({ report: { result }, files, versions }: StoredSubmission, suite: SuiteDraft): Program {
  if (result.tests.length === 0) throw new InputError(`${result.id}: no program was run, so there is none to replay`);
  if (!versions) throw new InputError(`${result.id}: the stored files are damaged. Run "aval grade" again`);
  return assembleProgram(result.id, files, { ...suite, entry: result.entry });
}
