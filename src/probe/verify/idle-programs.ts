/** What a program earns without solving anything: by doing nothing, by staying as handed out, or by printing a constant. */
import { readFileSync } from 'node:fs';
import { tidy } from '../../core/judge/compare.js';
import { LANGUAGES } from '../../core/languages/table.js';
import { InputError } from '../../core/messages/errors.js';
import type { Program } from '../../core/model/program.js';
import type { Suite } from '../../core/model/suite.js';
import { judgeOnSuite } from '../../core/run/run-tests.js';
import { type Judged, scoreTests } from '../../core/score/test-results.js';
import { assembleProgram } from '../../core/upload/assemble.js';
import { digest } from '../../node/files/fingerprint.js';
import { packagePath } from '../../node/files/package.js';
import type { Session } from '../../node/host.js';
import type { VerifyCheck } from './verification.js';
import { explain } from './wording.js';

/** A constant that earns more than this share of the points is worth a warning. */
const CONSTANT_SHARE = 0.5;
const MOST_CONSTANTS = 8;

export async function checkEmpty(session: Session, suite: Suite): Promise<VerifyCheck[]> {
  const judged = await judgeOnSuite(session, printing(Buffer.alloc(0)), suite);
  return [{ kind: 'empty', subject: 'an empty program', ...mustNotPass(suite, judged) }];
}

export async function checkStarter(session: Session, suite: Suite): Promise<VerifyCheck[]> {
  let starter: Program;
  try {
    starter = assembleProgram('the starter', suite.starter, suite);
  } catch (error) {
    // What is handed out need not be a program.
    if (error instanceof InputError) return [];
    throw error;
  }
  return [
    { kind: 'starter', subject: starter.name, ...mustNotPass(suite, await judgeOnSuite(session, starter, suite)) },
  ];
}

export async function checkConstant(session: Session, suite: Suite): Promise<VerifyCheck[]> {
  const scored = await Promise.all(
    likelyConstants(suite).map(async ({ id, text }) => {
      const { rawScore } = scoreTests(suite, await judgeOnSuite(session, printing(text), suite));
      return rawScore === null ? [] : [{ id, points: rawScore }];
    }),
  );
  const [best] = scored.flat().sort((a, b) => b.points - a.points);
  if (!best) return [];
  const status = best.points > CONSTANT_SHARE * suite.points ? 'warning' : 'passed';
  const detail = `earns ${best.points} of ${suite.points} (the output of ${best.id})`;
  return [{ kind: 'constant', subject: 'the best constant', status, detail }];
}

function mustNotPass(suite: Suite, judged: readonly Judged[]): Pick<VerifyCheck, 'status' | 'detail'> {
  const fault = judged.find(({ outcome }) => outcome.verdict === 'judge-error');
  if (fault) {
    // The suite need not use the language in which this probe is written.
    const lacksTool = fault.outcome.findings.some(({ kind }) => kind === 'missing-tool');
    return { status: lacksTool ? 'warning' : 'judge-error', detail: explain(fault, judged) };
  }
  const { rawScore } = scoreTests(suite, judged);
  const detail = `earns ${rawScore} of ${suite.points}`;
  if (rawScore === suite.points) return { status: 'failed', detail: `${detail}. Add a test that it fails` };
  return { status: 'passed', detail };
}

/** The expected outputs that carry most weight. Where unequal texts never match, the heaviest is the best. */
function likelyConstants({ tests, groups }: Suite): { id: string; text: Buffer }[] {
  const outputs = new Map<string, { id: string; text: Buffer; weight: number }>();
  for (const { id, weight, task } of tests) {
    if (task.kind !== 'plain') continue;
    const key = digest(Buffer.from(tidy(task.expected.toString())));
    const known = outputs.get(key) ?? { id, text: task.expected, weight: 0 };
    outputs.set(key, { ...known, weight: known.weight + weight });
  }
  const isSimple =
    groups.length === 0 &&
    tests.every(({ task }) => task.kind === 'plain' && task.compare.mode === 'lines' && !task.compare.ignoreCase);
  return [...outputs.values()].sort((a, b) => b.weight - a.weight).slice(0, isSimple ? 1 : MOST_CONSTANTS);
}

function printing(text: Buffer): Program {
  const source = { path: 'main.py', content: readFileSync(packagePath('src/core/support/print_constant.py')) };
  return assembleProgram('a constant', [source, { path: 'constant.txt', content: text }], { languages: LANGUAGES });
}
