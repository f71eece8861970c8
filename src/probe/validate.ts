import type { Host } from '../core/host.js';
import { describeEnding } from '../core/judge/evaluator.js';
import { JudgeError } from '../core/messages/errors.js';
import { TOOL_LIMITS } from '../core/model/limits.js';
import type { InputValidator } from '../core/model/suite.js';
import { runAuthorProgram } from '../core/run/author-programs.js';
import { tailOf } from '../core/text/decode.js';

/** A validator's message about why an input is illegal. Undefined when every validator accepts it. */
export async function complaintAbout(
  host: Host,
  validators: readonly InputValidator[],
  input: Uint8Array,
): Promise<string | undefined> {
  for (const { program, args, legalStatus } of validators) {
    const facts = await runAuthorProgram(host, program, { limits: TOOL_LIMITS, args, input });
    const { ending } = facts;
    if (ending.kind === 'limit') throw new JudgeError(`the validator ${program.name} ${describeEnding(facts)}`);
    if (ending.kind === 'exit' && ending.status === legalStatus) continue;
    return tailOf(facts.stderr, 2) || tailOf(facts.stdout, 2) || `${program.name} ${describeEnding(facts)}`;
  }
  return undefined;
}
