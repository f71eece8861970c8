/** Checks the scores of programs that solve nothing: an empty program, the starter, and one that prints a constant. */

import { unless } from '../../core/format/format.js';
import { gradeProgram, gradeSubmission } from '../../core/grade-submission.js';
import type { Host } from '../../core/host.js';
import { tidy } from '../../core/judge/compare.js';
import { LANGUAGES } from '../../core/languages/table.js';
import type { Grade } from '../../core/model/results.js';
import type { Suite } from '../../core/model/suite.js';
import { comparisonOf } from '../../core/registry.js';
import { usesDriver } from '../../core/run/drivers.js';
import { sum } from '../../core/score/points.js';
import { hasFullMarks, withoutRubric } from '../../core/score/score.js';
import { NO_BYTES, toBytes, toText } from '../../core/text/bytes.js';
import { assembleProgram } from '../../core/upload/assemble.js';
import { digest } from '../../node/files/fingerprint.js';
import { solutionsOf } from './solutions.js';
import type { VerifyCheck } from './verification.js';
import { explain } from './wording.js';

/** A constant output that earns more than this share of the points causes a warning. */
const CONSTANT_SHARE = 0.5;
const MAX_CONSTANTS = 8;

export async function checkEmpty(host: Host, suite: Suite): Promise<VerifyCheck[]> {
  const check = { kind: 'empty', subject: 'an empty program' } as const;
  if (!suite.tests.some(usesDriver)) return [{ ...check, ...mustNotPass(await gradeConstant(host, suite, NO_BYTES)) }];
  // A driver works only in some languages, and may need the files to have certain names.
  const model = solutionsOf(suite)[0]?.program;
  if (!model) return [{ ...check, status: 'warning', detail: 'not tried: these tests need a reference for that' }];
  const files = model.files.map((file) => (file.provided ? file : { ...file, content: NO_BYTES }));
  return [{ ...check, ...mustNotPass(await gradeProgram(host, suite, { ...model, files })) }];
}

export async function checkStarter(host: Host, suite: Suite): Promise<VerifyCheck[]> {
  const grade = await gradeSubmission(host, suite, { id: 'the starter', files: suite.starter });
  // The starter files may not form a program.
  return grade.choices ? [{ kind: 'starter', subject: grade.result.id, ...mustNotPass(grade) }] : [];
}

/** A printed constant earns nothing on a test with a driver, so those tests are left out, with their share of the points. */
export async function checkConstant(host: Host, whole: Suite): Promise<VerifyCheck[]> {
  const check = { kind: 'constant', subject: 'the best constant' } as const;
  const suite = { ...whole, tests: whole.tests.filter((test) => !usesDriver(test)) };
  const weightOf = ({ tests }: Suite): number => sum(tests.map(({ weight }) => weight));
  if (suite.tests.length === 0)
    return [{ ...check, status: 'passed', detail: 'does not apply: no test runs the whole program' }];
  const share = weightOf(suite) / weightOf(whole) || 0;
  const scored = await Promise.all(
    likelyConstants(suite).map(async ({ id, text }) => {
      const { rawScore, maxScore } = withoutRubric((await gradeConstant(host, suite, text)).result);
      return rawScore === null
        ? []
        : [{ id, maxScore, points: share === 1 ? rawScore : Math.round(100 * rawScore * share) / 100 }];
    }),
  );
  const [best] = scored.flat().sort((a, b) => b.points - a.points);
  if (!best) return [];
  const { maxScore } = best;
  const status = best.points > CONSTANT_SHARE * maxScore ? 'warning' : 'passed';
  const detail = `earns ${best.points} of ${maxScore} (the output of ${best.id})`;
  return [{ ...check, status, detail }];
}

function mustNotPass({ result, tests }: Grade): Pick<VerifyCheck, 'status' | 'detail'> {
  const { rawScore, maxScore } = withoutRubric(result);
  const runs = tests.map(({ result, outcome }) => ({ test: result, outcome }));
  const fault = runs.find(({ outcome }) => outcome.verdict === 'judge-error');
  if (fault) {
    // The constant program is written in Python, which the suite itself may not need.
    const lacksTool = fault.outcome.findings.some(({ kind }) => kind === 'missing-tool');
    return { status: lacksTool ? 'warning' : 'judge-error', detail: explain(fault, runs) };
  }
  const detail = `earns ${rawScore} of ${maxScore}`;
  if (hasFullMarks(result)) return { status: 'failed', detail: `${detail}. Add a test that it fails` };
  return { status: 'passed', detail };
}

/**
 * The expected outputs with the highest total weight. With no groups and the default comparison, the first one always
 * scores best, so only that one is tried.
 */
function likelyConstants({ tests, groups }: Suite): { id: string; text: Uint8Array }[] {
  const outputs = new Map<string, { id: string; text: Uint8Array; weight: number }>();
  for (const { id, weight, expected } of tests.filter(comparisonOf)) {
    const key = digest(toBytes(tidy(toText(expected))));
    const known = outputs.get(key) ?? { id, text: expected, weight: 0 };
    outputs.set(key, { ...known, weight: known.weight + weight });
  }
  const isSimple =
    groups.length === 0 && tests.every((test) => !unless(comparisonOf(test), { mode: 'lines', ignoreCase: false }));
  return [...outputs.values()].sort((a, b) => b.weight - a.weight).slice(0, isSimple ? 1 : MAX_CONSTANTS);
}

async function gradeConstant(host: Host, suite: Suite, text: Uint8Array): Promise<Grade> {
  const files = [
    { path: 'main.py', content: host.supportFile('print_constant.py') },
    { path: 'constant.txt', content: text },
  ];
  // A penalty must not hide that the tests accept this program.
  const parts = suite.parts.filter(({ id }) => id === undefined);
  return gradeProgram(
    host,
    { ...suite, parts },
    await assembleProgram(host, 'a constant', files, { languages: LANGUAGES }),
  );
}
