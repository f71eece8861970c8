/** Holds the programs that are meant to pass to the parts of the grade that check the work. */
import { describePartChecks } from '../../core/describe.js';
import { gradeRuns } from '../../core/grade-submission.js';
import type { Host } from '../../core/host.js';
import { partMessages } from '../../core/messages/parts.js';
import { ReviewError } from '../../core/messages/reasons.js';
import type { Suite } from '../../core/model/suite.js';
import { isMeantToPass, type SolutionRuns } from './solutions.js';
import type { VerifyCheck } from './verification.js';

/** Only the first program can fail. Another may solve the problem in a forbidden way, to confirm the answers. */
export async function checkParts(host: Host, suite: Suite, all: readonly SolutionRuns[]): Promise<VerifyCheck[]> {
  if (suite.parts.length === 0) return [];
  const [first = [], ...others] = await Promise.all(
    all.filter(({ solution }) => isMeantToPass(solution)).map((each) => checksOf(host, suite, each)),
  );
  const warnings = others.flat().filter(({ status }) => status !== 'passed');
  return [...first, ...warnings.map((check): VerifyCheck => ({ ...check, status: 'warning' }))];
}

async function checksOf(host: Host, suite: Suite, { solution, runs }: SolutionRuns): Promise<VerifyCheck[]> {
  const { program } = solution;
  try {
    const { result } = await gradeRuns(host, suite, program, runs);
    return describePartChecks(result, 'en').map(({ id, label, status, details = [] }) => ({
      kind: 'part',
      subject: `${id} in ${program.name}`,
      status: status === 'skipped' ? 'warning' : status,
      detail: [
        label,
        ...details.flatMap(({ text = [], places = [] }) =>
          [text, places.map((place) => `${partMessages.en.place(place)}  ${place.code}`)].flat(),
        ),
      ].join('\n'),
    }));
  } catch (error) {
    if (!(error instanceof ReviewError)) throw error;
    return [{ kind: 'part', subject: program.name, status: 'failed', detail: error.message }];
  }
}
