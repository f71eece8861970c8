import { reportsOn } from '../core/grade-submission.js';
import { InputError, JudgeError } from '../core/messages/errors.js';
import type { Outcome } from '../core/model/outcome.js';
import type { SuiteDraft } from '../core/model/suite.js';
import type { Test } from '../core/model/test.js';
import { comparisonOf, kindOf } from '../core/registry.js';
import { decode } from '../core/text/decode.js';
import { chooseProgram } from '../core/upload/choose-program.js';
import { SUPPORT } from '../node/files/package.js';
import { statOf } from '../node/files/read.js';
import { writeAtomically } from '../node/files/write.js';
import { withHost } from '../node/host.js';
import { readUpload } from '../node/uploads/read-upload.js';
import { withFailureFinder } from '../probe/failure-finder.js';
import { confirm, huntFor } from '../probe/hunt.js';
import type { HuntResult } from '../probe/hunt-result.js';
import { Inputs, keysToCopy, whyNoHunt } from '../probe/inputs.js';
import type { HuntView } from '../report/terminal/hunt.js';
import { loadSuite } from '../suite/load.js';
import type { RunOptions } from '../suite/run-options.js';

export interface HuntOptions extends Omit<RunOptions, 'tests'> {
  readonly seed?: number;
  /** The time for the search and the shrinking together. */
  readonly budgetMs?: number;
  /** Saves the failing input as a test, in the files `PATH.in` and `PATH.out`. */
  readonly save?: string;
}

const NOTHING_FOUND = { found: false, input: null, expected: null, actual: null, verdict: null };

/** Looks for a smallest legal input on which a program is wrong. */
export async function hunt(suite: string, program: string, options: HuntOptions = {}): Promise<HuntResult> {
  return (await huntProgram(suite, program, options)).result;
}

export async function huntProgram(suitePath: string, path: string, options: HuntOptions = {}): Promise<HuntView> {
  const { seed = 1, budgetMs = 10_000 } = options;
  const suite = await loadSuite(suitePath, options);
  for (const warning of suite.warnings) options.onWarning?.(warning);
  const obstacle = whyNoHunt(suite);
  if (obstacle) throw new InputError(obstacle);
  const stem = options.save === undefined ? undefined : checkSavePath(suite, options.save);
  const { program } = await chooseProgram(SUPPORT, suite, await readUpload(path, suite));
  return withHost(options, suite.folders, async (host) => {
    const inputs = new Inputs(host, suite, options);
    const hunted = await withFailureFinder(host, program, async (findFailure): Promise<HuntView> => {
      const { tries, found } = await huntFor(inputs, findFailure, { seed, budgetMs });
      if (tries === 0) throw new JudgeError('the generator gave no legal input');
      if (!found) return { result: { format: 1, ...NOTHING_FOUND, tries, seed }, saved: [] };
      const outcome = await confirm(findFailure, found.test, found.test.limits.outputBytes);
      return {
        result: { format: 1, found: true, ...textsOf(found.test, outcome), verdict: outcome.verdict, tries, seed },
        test: reportsOn([{ test: found.test, outcome }])[0],
        shrunk: found.shrunk,
        saved: stem === undefined ? [] : save(stem, found.test),
        keysToCopy: keysToCopy(suite, found.test),
      };
    });
    if ('log' in hunted) throw new InputError(`${path} does not build, so no input was tried:\n${hunted.log}`);
    return hunted.value;
  });
}

function textsOf(test: Test, { evidence }: Outcome): Pick<HuntResult, 'input' | 'expected' | 'actual'> {
  const printed = (evidence.transcript?.lines ?? []).filter(({ from }) => from === 'program');
  return {
    input: decode(test.input),
    expected: comparisonOf(test) ? decode(test.expected) : null,
    actual: evidence.stdout?.text ?? printed.map(({ text }) => `${text}\n`).join(''),
  };
}

/** Checks that a test can be saved at this path, and returns the path without `.in`. */
function checkSavePath({ defaults }: SuiteDraft, path: string): string {
  const key = kindOf(defaults).builtInInputs?.keys.one;
  if (key)
    throw new InputError(
      `this suite has no test files. Leave out --save, and add what is found to its tests, as "- ${key}: ..."`,
    );
  const stem = path.replace(/\.in$/i, '');
  if (/(^|[\\/])$/.test(stem) || statOf(stem)?.isDirectory())
    throw new InputError(`--save ${path}: name the test, not only its folder, as in closed/found`);
  const taken = [`${stem}.in`, `${stem}.out`].find(statOf);
  if (taken) throw new InputError(`${taken}: already exists. Give --save another name`);
  return stem;
}

function save(stem: string, test: Test): string[] {
  writeAtomically(`${stem}.in`, test.input);
  if (!comparisonOf(test)) return [`${stem}.in`];
  writeAtomically(`${stem}.out`, test.expected);
  return [`${stem}.in`, `${stem}.out`];
}
