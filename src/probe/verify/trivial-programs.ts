/** Checks the scores of programs that solve nothing: an empty program, the starter, and one that prints a constant. */

import { unless } from '../../core/format/format.js';
import { gradeProgram, gradeSubmission } from '../../core/grade-submission.js';
import type { Host } from '../../core/host.js';
import { tidy } from '../../core/judge/compare.js';
import { LANGUAGES } from '../../core/languages/table.js';
import type { Grade } from '../../core/model/results.js';
import type { Suite } from '../../core/model/suite.js';
import { comparisonOf } from '../../core/registry.js';
import { NO_BYTES, toBytes, toText } from '../../core/text/bytes.js';
import { assembleProgram } from '../../core/upload/assemble.js';
import { digest } from '../../node/files/fingerprint.js';
import type { VerifyCheck } from './verification.js';
import { explain } from './wording.js';

/** A constant output that earns more than this share of the points causes a warning. */
const CONSTANT_SHARE = 0.5;
const MAX_CONSTANTS = 8;

export async function checkEmpty(host: Host, suite: Suite): Promise<VerifyCheck[]> {
  return [{ kind: 'empty', subject: 'an empty program', ...mustNotPass(await gradeConstant(host, suite, NO_BYTES)) }];
}

export async function checkStarter(host: Host, suite: Suite): Promise<VerifyCheck[]> {
  const grade = await gradeSubmission(host, suite, { id: 'the starter', files: suite.starter });
  // The starter files may not form a program.
  return grade.choices ? [{ kind: 'starter', subject: grade.result.id, ...mustNotPass(grade) }] : [];
}

export async function checkConstant(host: Host, suite: Suite): Promise<VerifyCheck[]> {
  const scored = await Promise.all(
    likelyConstants(suite).map(async ({ id, text }) => {
      const { rawScore } = (await gradeConstant(host, suite, text)).result;
      return rawScore === null ? [] : [{ id, points: rawScore }];
    }),
  );
  const [best] = scored.flat().sort((a, b) => b.points - a.points);
  if (!best) return [];
  const status = best.points > CONSTANT_SHARE * suite.points ? 'warning' : 'passed';
  const detail = `earns ${best.points} of ${suite.points} (the output of ${best.id})`;
  return [{ kind: 'constant', subject: 'the best constant', status, detail }];
}

function mustNotPass({ result: { rawScore, maxScore }, tests }: Grade): Pick<VerifyCheck, 'status' | 'detail'> {
  const runs = tests.map(({ result, outcome }) => ({ test: result, outcome }));
  const fault = runs.find(({ outcome }) => outcome.verdict === 'judge-error');
  if (fault) {
    // The constant program is written in Python, which the suite itself may not need.
    const lacksTool = fault.outcome.findings.some(({ kind }) => kind === 'missing-tool');
    return { status: lacksTool ? 'warning' : 'judge-error', detail: explain(fault, runs) };
  }
  const detail = `earns ${rawScore} of ${maxScore}`;
  if (rawScore === maxScore) return { status: 'failed', detail: `${detail}. Add a test that it fails` };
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
  return gradeProgram(host, suite, await assembleProgram(host, 'a constant', files, { languages: LANGUAGES }));
}
