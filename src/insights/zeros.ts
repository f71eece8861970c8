/** Reviews the zeros of a class, to find those that may have nothing to do with the student's algorithm. */

import { gradesByExercise, resultsByExercise } from '../core/model/exercises.js';
import type { Finding } from '../core/model/finding.js';
import type { Grade, SubmissionScore } from '../core/model/results.js';
import { listed } from '../core/text/listed.js';
import type { SuspectZero } from './insights.js';
import { failsOnlyOnFormatting } from './symptoms.js';

/** `gradeOf` reads a submission's evidence. A zero that the policy has replaced with a score needs no review. */
export function suspectZeros<Result extends SubmissionScore>(
  results: readonly Result[],
  gradeOf: (result: Result) => Grade,
): SuspectZero[] {
  return results
    .filter(
      ({ status, adjustments }) => (status === 'graded' || status === 'pending') && adjustments[0]?.kind !== 'set',
    )
    .filter((result) => resultsByExercise(result).some(earnedNothing))
    .map((result) => ({ id: result.id, signs: gradesByExercise(gradeOf(result)).flatMap(signsIn) }))
    .filter(({ signs }) => signs.length > 0);
}

/** Points that the policy gives to everyone, and tests that are worth nothing, must not hide a zero. */
function earnedNothing({ tests }: SubmissionScore): boolean {
  const counted = tests.filter(({ policy, weight }) => !policy && weight > 0);
  return counted.length > 0 && counted.every(({ credit }) => credit === 0);
}

function signsIn({ result, tests }: Grade): string[] {
  if (!earnedNothing(result)) return [];
  const { unusedPrograms, exercises: [exercise] = [] } = result;
  const outcomes = tests.filter(({ result }) => !result.policy).map(({ outcome }) => outcome);
  const signs = outcomes.flatMap(({ findings }) => findings.flatMap((finding) => signOf(finding) ?? []));
  if (failsOnlyOnFormatting(outcomes)) signs.push('the answers are right, and only their formatting differs');
  if (unusedPrograms) signs.push(`${listed(unusedPrograms)} could be the program, and was not run`);
  return [...new Set(signs)].map((sign) => (exercise ? `in ${exercise.id}, ${sign}` : sign));
}

function signOf(finding: Finding): string | undefined {
  switch (finding.kind) {
    case 'right-output':
      return 'the output is right, but the program ends with an error or a bad exit status';
    case 'allow-exit':
      return 'if the status does not matter, add "exit: any" to the suite';
    case 'missing-module':
      return `${finding.name} is missing${finding.origin === 'own' ? ' from the upload' : ''}`;
    case 'windows-only':
      return finding.harmless ? undefined : `it uses ${finding.name}, which needs Windows`;
    case 'redirected':
      return `it uses a file in place of ${finding.stream}`;
    case 'second-reader':
      return 'it reads the input with two Scanners, which works only when the input is typed';
    case 'never-called':
      return 'nothing calls its main function';
    case 'busy-machine':
      return 'it ran out of time on a busy machine';
    default:
      return undefined;
  }
}
