import { resolve } from 'node:path';
import { gradeSubmission } from '../core/grade-submission.js';
import { InputError } from '../core/messages/errors.js';
import type { CompactResult } from '../core/model/compact-result.js';
import { exercisesOf, inExercise } from '../core/model/exercises.js';
import type { TestReport } from '../core/model/results.js';
import { unitsOf } from '../core/model/test.js';
import type { Upload } from '../core/model/upload.js';
import { prepareSuite } from '../core/run/prepare.js';
import { localExecutor } from '../core/run/run-units.js';
import { filesInside } from '../core/text/path.js';
import { nameOf } from '../lms/name-of.js';
import { withHost } from '../node/host.js';
import type { Replayed, SubmissionView } from '../report/terminal/submission.js';
import type { Grading } from '../store/grading.js';
import { currentGrading, readSubmission, type StoredSubmission } from '../store/gradings.js';
import { unitKeys } from '../store/keys.js';
import { loadSuite } from '../suite/load.js';
import type { RunOptions } from '../suite/run-options.js';
import { matchTests, overrideTime } from '../suite/select.js';

/** Returns all that is stored about one student, for the staff. `globs` select the tests. */
export function showSubmission(out: string, id: string, globs: readonly string[] = []): SubmissionView {
  const grading = currentGrading(out);
  const result = findStudent(out, grading, id);
  const { grade, files, versions } = readSubmission(out, grading, result);
  const chosen = new Set(globs.length > 0 ? matchTests(grading.tests, globs) : grading.tests);
  return {
    result: grade.result,
    reason: grading.reasons?.find((each) => each.id === result.id)?.reason,
    times: grading.times?.find((each) => each.id === result.id),
    gradedAt: grading.at,
    versions,
    files,
    tests: grade.tests.filter((_, at) => grading.tests[at] && chosen.has(grading.tests[at])),
  };
}

/** Runs one test of the current suite on a student's stored files. Nothing is written to the output folder. */
export async function replay(out: string, id: string, testId: string, options: RunOptions): Promise<Replayed> {
  const grading = currentGrading(out);
  const result = findStudent(out, grading, id);
  const stored = readSubmission(out, grading, result);
  const fullSuite = await loadSuite(grading.suitePath, options);
  const [test, ...others] = matchTests(fullSuite.tests, [testId]);
  if (!test || others.length > 0) throw new InputError(`"${testId}" matches several tests. --replay takes one`);
  const upload = storedUpload(stored, test.exercise);
  const own = exercisesOf(fullSuite).find(({ tests }) => tests.includes(test)) ?? fullSuite;
  const unit = unitsOf(fullSuite.tests, fullSuite.groups).find((each) => each.includes(test)) ?? [];
  const isolation = options.isolation ?? 'sandbox';
  const hide = [...fullSuite.folders, ...(grading.given?.sources ?? []), resolve(out)];
  return withHost({ ...options, isolation }, hide, async (host) => {
    // Of the other parts, only the memory check can change a verdict. With no penalty, it never asks for a review.
    const parts = own.parts.flatMap((part) => (part.kind === 'memory' ? { ...part, penalty: undefined } : []));
    const suite = overrideTime(await prepareSuite(host, { ...own, parts, tests: unit }), grading.given ?? {});
    const isChosenTest = (each: TestReport): boolean => each.result.id === test.id;
    const now = (await gradeSubmission(host, suite, upload)).tests.find(isChosenTest);
    if (!now) throw new InputError(`${result.id}: the suite as it is now finds no program in the stored files`);
    const [key = ''] = await unitKeys(localExecutor(host), [suite.tests]);
    const testChanged = !grading.tests.find((each) => each.id === test.id)?.unit.startsWith(key);
    return { id: result.id, stored: stored.grade.tests.find(isChosenTest) ?? null, replayed: now, testChanged };
  });
}

function findStudent(out: string, { results: { submissions } }: Grading, typed: string): CompactResult {
  const id = typed.normalize('NFC');
  const withKey = submissions.filter((each) => each.student?.key === id);
  const found = submissions.find((each) => each.id === id) ?? (withKey.length === 1 ? withKey[0] : undefined);
  if (found) return found;
  if (withKey.length > 1) {
    throw new InputError(`${out}: "${typed}" is the key of ${withKey.map(nameOf).join(' and ')}. Give an id instead`);
  }
  const named = submissions.filter(({ student }) => student?.name?.toLowerCase().includes(id.toLowerCase()));
  const choices = named.slice(0, 5).map((each) => `${each.id} (${each.student?.name})`);
  const advice = choices.length > 0 ? `Did you mean ${choices.join(' or ')}?` : 'Its grades.csv lists the ids';
  throw new InputError(`${out}: no student has the id "${typed}". ${advice}`);
}

function storedUpload({ grade: { result }, files, versions }: StoredSubmission, exercise?: string): Upload {
  const { entry } = result.exercises?.find(({ id }) => id === exercise) ?? result;
  if (entry === undefined) throw new InputError(`${result.id}: no program was run, so there is none to replay`);
  if (!versions) throw new InputError(`${result.id}: the stored files are damaged. Run "aval grade" again`);
  return { id: result.id, files: filesInside(inExercise(exercise, ''), files), runAsIs: entry };
}
