import { assembleReport } from '../core/grade-submission.js';
import { InputError, JudgeError } from '../core/messages/errors.js';
import type { Outcome } from '../core/model/outcome.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { decode } from '../core/text/decode.js';
import { statOf } from '../node/files/read.js';
import { writeWhole } from '../node/files/write.js';
import { withSession } from '../node/host.js';
import type { RunOptions } from '../node/run-options.js';
import { findProgram } from '../node/uploads/read-upload.js';
import { confirm, huntFor } from '../probe/hunt.js';
import type { HuntResult } from '../probe/hunt-result.js';
import { type Case, Inputs, keysToCopy, whyNoHunt } from '../probe/inputs.js';
import { withSubject } from '../probe/subject.js';
import type { HuntView } from '../report/terminal/hunt.js';
import { loadSuite } from '../suite/load.js';

export interface HuntOptions extends Omit<RunOptions, 'tests'> {
  readonly seed?: number;
  /** For the search and the shrinking together. */
  readonly budgetMs?: number;
  /** Writes what is found as a test: this path with `.in`, and with `.out`. */
  readonly save?: string;
}

const NOTHING_FOUND = { found: false, input: null, expected: null, actual: null, verdict: null };

/** Looks for a smallest legal input on which a program is wrong. */
export async function hunt(suite: string, program: string, options: HuntOptions = {}): Promise<HuntResult> {
  return (await huntProgram(suite, program, options)).result;
}

export async function huntProgram(reference: string, path: string, options: HuntOptions = {}): Promise<HuntView> {
  const { seed = 1, budgetMs = 10_000 } = options;
  const suite = await loadSuite(reference);
  for (const warning of suite.warnings) options.onWarning?.(warning);
  const lack = whyNoHunt(suite);
  if (lack) throw new InputError(lack);
  const stem = options.save === undefined ? undefined : freeStem(suite, options.save);
  const program = findProgram(path, suite);
  return withSession(options, suite.folders, async (session) => {
    const inputs = new Inputs(session, suite, options);
    const hunted = await withSubject(session, program, async (subject): Promise<HuntView> => {
      const { tries, find } = await huntFor(inputs, subject, { seed, budgetMs });
      if (tries === 0) throw new JudgeError('the generator gave no legal input');
      if (!find) return { result: { format: 1, ...NOTHING_FOUND, tries, seed }, saved: [] };
      const outcome = await confirm(subject, find, find.test.limits.outputBytes);
      const { tests } = assembleReport(suite, path, program, session.runner.isolation, [{ test: find.test, outcome }]);
      return {
        result: { format: 1, found: true, ...textsOf(find, outcome), verdict: outcome.verdict, tries, seed },
        test: tests[0],
        shrunk: find.shrunk,
        saved: stem === undefined ? [] : save(stem, find),
        keysToCopy: keysToCopy(suite, find.test),
      };
    });
    if ('log' in hunted) throw new InputError(`${path} does not build, so no input was tried:\n${hunted.log}`);
    return hunted.value;
  });
}

function textsOf(
  { input, test: { task } }: Case,
  { evidence }: Outcome,
): Pick<HuntResult, 'input' | 'expected' | 'actual'> {
  const said = (evidence.transcript?.lines ?? []).filter(({ from }) => from === 'program');
  return {
    input: decode(input),
    expected: task.kind === 'plain' ? decode(task.expected) : null,
    actual: evidence.stdout?.text ?? said.map(({ text }) => `${text}\n`).join(''),
  };
}

function freeStem({ game }: SuiteDraft, path: string): string {
  if (game) throw new InputError('a game has no test files. Leave out --save, and add "- secret: CODE" to the tests');
  const stem = path.replace(/\.in$/i, '');
  if (/(^|[\\/])$/.test(stem) || statOf(stem)?.isDirectory())
    throw new InputError(`--save ${path}: name the test, not only its folder, as in closed/found`);
  const taken = [`${stem}.in`, `${stem}.out`].find(statOf);
  if (taken) throw new InputError(`${taken}: already exists. Give --save another name`);
  return stem;
}

function save(stem: string, { input, test: { task } }: Case): string[] {
  writeWhole(`${stem}.in`, input);
  if (task.kind !== 'plain') return [`${stem}.in`];
  writeWhole(`${stem}.out`, task.expected);
  return [`${stem}.in`, `${stem}.out`];
}
