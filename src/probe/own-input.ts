import { translate } from '../core/messages/catalogue.js';
import { checkMessages } from '../core/messages/check.js';
import { commandMessages } from '../core/messages/commands.js';
import { InputError } from '../core/messages/errors.js';
import { MB } from '../core/model/limits.js';
import type { SuiteDraft, TaskDraft } from '../core/model/suite.js';
import { toLf, toUtf8 } from '../core/text/encoding.js';
import { readLimited } from '../node/files/read.js';
import type { Session } from '../node/host.js';
import { MAX_FILE_BYTES } from '../suite/bounds.js';
import { complaintAbout } from './validate.js';

export interface OwnInput {
  /** The suite, with that input as its only test. */
  readonly draft: SuiteDraft;
  /** Whether anything can say what the right answer is. */
  readonly compared: boolean;
  readonly complaint?: string;
}

/** A student's own input is judged by the reference or the interactor, where there is one and the input is legal. */
export async function withOwnInput(session: Session, suite: SuiteDraft, path: string): Promise<OwnInput> {
  if (suite.game) throw new InputError(translate(commandMessages, (m) => m.inputForGame));
  const dialogues = suite.tests.flatMap(({ task }) => (task.kind === 'interactive' ? [task] : []));
  if (dialogues.some(({ answer }) => answer.length > 0))
    throw new InputError(translate(commandMessages, (m) => m.inputNeedsAnswer));
  const { content, encoding } = toUtf8(readLimited(path, MAX_FILE_BYTES));
  const input = encoding === 'binary' ? content : toLf(content);
  const complaint = await complaintAbout(session, suite.validators, input);
  const { interactor, defaults } = suite;
  // An interactor may well fail on an illegal input, which would look like the judge's fault.
  if (interactor && complaint !== undefined)
    throw new InputError(translate(checkMessages, (m) => m.illegalInput(complaint)));
  const compared = complaint === undefined && Boolean(suite.reference ?? interactor);
  const nothing = Buffer.alloc(0);
  const task: TaskDraft = interactor
    ? { kind: 'interactive', interactor, input, answer: nothing, checker: dialogues[0]?.checker }
    : {
        kind: 'plain',
        input,
        outputFiles: [],
        view: defaults.view,
        keptBytes: MB,
        ...(compared ? { compare: defaults.compare } : { compare: { mode: 'exact' }, expected: nothing }),
      };
  const test = { id: path, hidden: false, weight: 1, limits: defaults.limits, args: [], data: [], task };
  return { draft: { ...suite, tests: [test] }, compared, complaint };
}
