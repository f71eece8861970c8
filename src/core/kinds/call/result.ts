/**
 * Runs one call, and reads what came of it. A driver prints a mark before and after the call, and then writes
 * `{"returned": VALUE}` or `{"raised": …}` to the result file. It is never given the expected value, so a program that
 * writes this file itself gains no more than it would by returning a guess.
 */

import * as z from 'zod';
import type { SupportFiles } from '../../host.js';
import { JudgeError } from '../../messages/errors.js';
import { MB } from '../../model/limits.js';
import type { Program } from '../../model/program.js';
import { boolean, type Data, string } from '../../model/schema.js';
import type { Test } from '../../model/test.js';
import { type Box, endedWell, type Facts, type RunRequest } from '../../runner.js';
import { fromCharCodes, NO_BYTES, toBytes, toText } from '../../text/bytes.js';
import { decode, tailOf } from '../../text/decode.js';
import { callFor, callLanguageOf, sayInvalidCall } from './languages/table.js';
import type { CallTask } from './model.js';
import { MAX_VALUE_MB, parseJson, toValue, type Value } from './value.js';

export const RESULT_FILE = 'aval-result.json';

const MARK = '\x1eaval\x1e';
/** The drivers of Python and JavaScript end with this, having printed nothing, when the call has a syntax error. */
const BAD_CALL_STATUS = 78;

const TOO_LARGE = { returned: { $other: `${4 * MAX_VALUE_MB}+ MB` } };

const short = string.transform((text) => text.slice(0, 300));

const RaisedSchema = z.object({
  /** Its class, and then the classes that it extends. */
  names: z.array(short),
  message: short,
  /** The call itself raised it, not a function of the student's. */
  byCall: boolean.optional(),
});

const ResultSchema = z.object({
  returned: z.unknown().optional(),
  raised: RaisedSchema.optional(),
  /** The top-level statements that failed. `error` is empty for one that read input. `names` are those that it sets. */
  skipped: z.array(z.object({ file: string, line: string, error: short, names: z.array(string) })).default([]),
});

export type Raised = Data<typeof RaisedSchema>;

export interface CallResult extends Pick<Data<typeof ResultSchema>, 'raised' | 'skipped'> {
  readonly call: string;
  /** The student's program, with its own line numbers. */
  readonly program: Program;
  /** Its stdout has only what was printed during the call. */
  readonly facts: Facts;
  readonly hasStarted: boolean;
  readonly returned?: Value;
}

export async function makeCall(
  support: SupportFiles,
  box: Box,
  driver: Program,
  request: RunRequest,
  { task, input }: Test<CallTask>,
): Promise<CallResult> {
  const { runFiles, restore, compiled } = callLanguageOf(driver);
  const call = callFor(task, driver);
  const files = [...(request.files ?? []), ...((await runFiles?.(support, driver, call)) ?? [])];
  const env = compiled ? { ...request.env, AVAL_CALL: call.name } : request.env;
  const facts = await box.run({ ...request, files, env, collect: [RESULT_FILE] }, input);
  const { ending, stdout } = facts;
  if (!compiled && ending.kind === 'exit' && ending.status === BAD_CALL_STATUS && stdout.length === 0)
    throw new JudgeError(sayInvalidCall(driver, tailOf(facts.stderr)));

  const [before = '', during, after] = fromCharCodes(stdout).split(MARK, 3);
  const start = before.length + MARK.length;
  const printed = during === undefined ? NO_BYTES : stdout.subarray(start, start + during.length);
  const written = after === undefined ? undefined : facts.files[0];
  const json =
    written && (written.content.length > 4 * MAX_VALUE_MB * MB ? TOO_LARGE : parseJson(decode(written.content)));
  const result = ResultSchema.safeParse(json).data;
  if (written && !result && endedWell(facts)) throw new JudgeError("the result of this test's call cannot be read");
  const { returned, raised, skipped = [] } = result ?? {};
  const restored = restore?.(driver, toText(facts.stderr));
  return {
    call: call.text,
    program: restored?.program ?? driver,
    facts: { ...facts, stdout: printed, stderr: restored ? toBytes(restored.stderr) : facts.stderr },
    hasStarted: during !== undefined,
    returned: returned === undefined ? undefined : toValue(returned),
    raised,
    skipped,
  };
}
