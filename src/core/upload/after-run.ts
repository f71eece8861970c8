/** After a run, decides whether a failure may come from having run the wrong file, such as an IDE's sample. */
import type { Host } from '../host.js';
import { ReviewError } from '../messages/reasons.js';
import type { Reason } from '../model/reason.js';
import type { Grade } from '../model/results.js';
import type { ScoredSuite, UploadRules } from '../model/suite.js';
import { type Test, unitsOf } from '../model/test.js';
import type { Choice, Upload } from '../model/upload.js';
import { type RunTestsOptions, runTests } from '../run/run-tests.js';
import { chooseProgram } from './choose-program.js';
import { ownBuildFileOf } from './names.js';

/** The trial runs are not stored, so they must be few. With more files than this, the submission needs review. */
const MAX_TRIED_FILES = 4;
const MAX_TRIED_UNITS = 5;

/**
 * A program that earns nothing needs review if it has any rival. One that earns some points is graded, unless a rival
 * does better on a test that it failed, or cannot be tried.
 */
export async function doubtAfterRun(
  host: Host,
  suite: ScoredSuite & UploadRules,
  upload: Upload,
  { program, rivals, unusedPrograms, uploadedAs, unreadCode }: Choice,
  { result, tests }: Grade,
  { executor }: RunTestsOptions,
): Promise<Reason | undefined> {
  const buildFile = ownBuildFileOf(program.files, suite);
  const made = result.reason?.kind === 'judge-error' ? result.reason.made : undefined;
  if (buildFile && made) return { kind: 'unclear-build', path: buildFile.path, files: made };

  const counted = tests.filter((test) => !test.result.policy);
  const failed = new Map(
    counted.filter(({ outcome }) => outcome.credit < 1).map(({ result, outcome }) => [result.id, outcome.credit]),
  );
  const earnsNothing = counted.every((test) => test.result.credit === 0);
  const files = earnsNothing ? [...rivals, ...unreadCode] : rivals;
  if (result.status === 'judge-error' || files.length === 0 || failed.size === 0) return undefined;
  const reason: Reason = { kind: 'unused-work', path: uploadedAs.get(program.entry) ?? program.entry, files };
  const canTry = rivals.length <= MAX_TRIED_FILES && rivals.every((rival) => unusedPrograms.includes(rival));
  if (!canTry || earnsNothing) return reason;

  const units = unitsOf<Test>(suite.tests, suite.groups).filter((unit) => unit.some(({ id }) => failed.has(id)));
  const trial = { groups: suite.groups, tests: units.slice(0, MAX_TRIED_UNITS).flat() };
  try {
    for (const rival of rivals) {
      const other = await chooseProgram(host, suite, { ...upload, chosenByStaff: rival });
      for (const { test, outcome } of await runTests(host, other.program, trial, { executor }))
        if (outcome.verdict === 'judge-error' || outcome.credit > (failed.get(test.id) ?? 1)) return reason;
    }
  } catch (error) {
    if (error instanceof ReviewError) return reason;
    throw error;
  }
  return undefined;
}
