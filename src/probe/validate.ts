import { describeEnding } from '../core/judge/evaluator.js';
import { JudgeError } from '../core/messages/errors.js';
import { TOOL_LIMITS } from '../core/model/limits.js';
import type { InputValidator } from '../core/model/suite.js';
import { runAuthorProgram } from '../core/run/author-programs.js';
import { tailOf } from '../core/text/excerpt.js';
import type { Session } from '../node/host.js';

/** Why an input is illegal, in a validator's own words; undefined when every validator takes it. */
export async function complaintAbout(
  session: Session,
  validators: readonly InputValidator[],
  input: Buffer,
): Promise<string | undefined> {
  for (const { program, args, legalStatus } of validators) {
    const facts = await runAuthorProgram(session, program, { limits: TOOL_LIMITS, args, input });
    const { ending } = facts;
    if (ending.kind === 'limit') throw new JudgeError(`the validator ${program.name} ${describeEnding(facts)}`);
    if (ending.kind === 'exit' && ending.status === legalStatus) continue;
    return tailOf(facts.stderr, 2) || tailOf(facts.stdout, 2) || `${program.name} ${describeEnding(facts)}`;
  }
  return undefined;
}
