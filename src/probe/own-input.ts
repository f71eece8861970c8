import type { Host } from '../core/host.js';
import { translate } from '../core/messages/catalogue.js';
import { checkMessages } from '../core/messages/check.js';
import { commandMessages } from '../core/messages/commands.js';
import { InputError } from '../core/messages/errors.js';
import { MAX_FILE_BYTES, MB } from '../core/model/limits.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { comparisonOf, kindOf } from '../core/registry.js';
import { usesDriver } from '../core/run/drivers.js';
import { NO_BYTES } from '../core/text/bytes.js';
import { cleanText } from '../core/text/encoding.js';
import { readLimited } from '../node/files/read.js';
import { defaultTest } from '../suite/tests.js';
import { complaintAbout } from './validate.js';

interface OwnInput {
  /** The suite, with that input as its only test. */
  readonly draft: SuiteDraft;
  /** Whether the program's output can be judged. */
  readonly compared: boolean;
  readonly complaint?: string;
}

/**
 * Makes a test from a student's own input. If the input is legal, the reference or the interactor is used to judge it.
 */
export async function withOwnInput(host: Host, suite: SuiteDraft, path: string): Promise<OwnInput> {
  const { defaults, tests, reference, validators } = suite;
  const { builtInInputs, expectedOutput } = kindOf(defaults);
  if (suite.exercises) throw new InputError(translate(commandMessages, (m) => m.inputNeedsExercise));
  if (tests.every(usesDriver)) throw new InputError(translate(commandMessages, (m) => m.inputNeedsAnswer));
  if (builtInInputs) throw new InputError(builtInInputs.noInputFile);
  if (!expectedOutput && tests.some(({ expected }) => expected?.length))
    throw new InputError(translate(commandMessages, (m) => m.inputNeedsAnswer));
  const input = cleanText(readLimited(path, MAX_FILE_BYTES));
  const complaint = await complaintAbout(host, validators, input);
  // An interactor may fail on an illegal input, and that would look like a judge error.
  if (!expectedOutput && complaint !== undefined)
    throw new InputError(translate(checkMessages, (m) => m.illegalInput(complaint)));

  // The reference's output is not a pattern.
  const hasAnswer = reference !== undefined && comparisonOf(defaults)?.mode !== 'regex';
  const compared = !expectedOutput || (complaint === undefined && hasAnswer);
  // A bundle states the checker of a dialogue on each test, not on the suite.
  const { task } = expectedOutput ? defaults : (tests.find(({ hidden }) => !hidden) ?? defaults);
  const judging = compared ? { task } : { task: expectedOutput.exactly(task), expected: NO_BYTES };
  const test = { ...defaultTest(path, defaults), input, keptBytes: MB, ...judging };
  return { draft: { ...suite, tests: [test] }, compared, complaint };
}
