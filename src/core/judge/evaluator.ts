/** The Kattis and testlib conventions: the arguments of a checker or an interactor, and what its exit status means. */

import type { Evaluator } from '../model/comparison.js';
import type { Finding } from '../model/finding.js';
import { type Judgement, judgeErrorOutcome } from '../model/outcome.js';
import type { Facts, RunRequest } from '../runner.js';
import { NO_BYTES, toText } from '../text/bytes.js';
import { decodeStart, tailOf } from '../text/decode.js';
import { parseDecimal } from './tolerance.js';

/** The student's output for a testlib checker, and the log that a testlib interactor writes. */
export const TESTLIB_OUTPUT = 'aval-test/output';

const INPUT = 'aval-test/input.in';
const ANSWER = 'aval-test/answer.ans';
const FEEDBACK = 'aval-feedback/';
const MESSAGE_BYTES = 2000;

/** A Kattis checker reads `output` on stdin. An interactor has none. */
export function evaluatorCall(
  evaluator: Evaluator,
  input: Uint8Array,
  answer: Uint8Array,
  output?: Uint8Array,
): Pick<RunRequest, 'files' | 'collect'> & { readonly args: string[] } {
  const files = [
    { path: INPUT, content: input },
    { path: ANSWER, content: answer },
  ];
  if (evaluator.protocol === 'testlib') {
    return {
      args: [INPUT, TESTLIB_OUTPUT, ANSWER, ...evaluator.args],
      files: output ? [...files, { path: TESTLIB_OUTPUT, content: output }] : files,
      collect: output ? [] : [TESTLIB_OUTPUT],
    };
  }
  return {
    args: [INPUT, ANSWER, FEEDBACK, ...evaluator.args],
    // The convention wants the feedback folder to exist.
    files: [...files, { path: `${FEEDBACK}.keep`, content: NO_BYTES }],
    collect: ['judgemessage.txt', 'teammessage.txt', 'score.txt', 'score_multiplier.txt'].map(
      (name) => FEEDBACK + name,
    ),
  };
}

export function readJudgement(evaluator: Evaluator, facts: Facts): Judgement {
  const { ending } = facts;
  if (ending.kind !== 'exit') return evaluatorFault(evaluator, describeEnding(facts));
  return evaluator.protocol === 'kattis'
    ? kattisJudgement(evaluator, ending.status, facts)
    : testlibJudgement(evaluator, ending.status, facts);
}

/** Says how one of the suite's own programs failed. Only the staff read this. */
export function describeEnding({ ending, stderr }: Facts): string {
  const said = stderr.length > 0 ? `:\n${tailOf(stderr)}` : '';
  if (ending.kind === 'exit') return `exited with status ${ending.status}${said}`;
  if (ending.kind === 'signal') return `was ended by ${ending.signal}${said}`;
  if (ending.kind === 'stopped') return `did not finish in time${said}`;
  return `passed its ${ending.limit === 'cpu' || ending.limit === 'wall' ? 'time' : ending.limit} limit${said}`;
}

export function evaluatorFault(evaluator: Evaluator, what: string): Judgement {
  const { verdict, credit, findings } = judgeErrorOutcome(`${evaluator.program.name} ${what}`);
  return { verdict, credit, findings };
}

function kattisJudgement(evaluator: Evaluator, status: number, facts: Facts): Judgement {
  if (status !== 42 && status !== 43)
    return evaluatorFault(evaluator, `must exit with 42 or 43, but ${describeEnding(facts)}`);
  const feedback = (name: string): Uint8Array | undefined =>
    facts.files.find((file) => file.path === FEEDBACK + name)?.content;
  const findings = [
    ...message(feedback('teammessage.txt'), 'student'),
    ...message(feedback('judgemessage.txt'), 'staff'),
  ];
  const [score, multiplier] = [feedback('score.txt'), feedback('score_multiplier.txt')];
  if (score && multiplier) return evaluatorFault(evaluator, 'wrote both score.txt and score_multiplier.txt');
  const written = score ?? multiplier;
  const given = written && toText(written).trim();
  if (status === 43) {
    if (given && parseDecimal(given) !== 0)
      return evaluatorFault(evaluator, 'gave a score to an output that it rejected');
    return { verdict: 'wrong-answer', credit: 0, findings };
  }
  if (given === undefined || evaluator.fullScore === 0) return { verdict: 'accepted', credit: 1, findings };
  return scored(evaluator, given, score ? evaluator.fullScore : 1, findings);
}

function testlibJudgement(evaluator: Evaluator, status: number, facts: Facts): Judgement {
  const said = decodeStart(facts.stderr, MESSAGE_BYTES).trim();
  const findings = message(facts.stderr, 'staff');
  // Only the first line that starts like a verdict is the checker's own. Later ones may quote the student's output.
  const word =
    /^(?:ok|wrong answer|wrong output|unexpected eof|FAIL|points|partially correct)\b.*/m.exec(said)?.[0] ?? '';
  // testlib's `_pc(n)` exits with n or n + 50, which may equal the status of another verdict. So its message is read
  // too.
  const percent = /^partially correct \((\d+)\)/.exec(word)?.[1];
  if (percent && [0, 50].includes(status - Number(percent))) {
    return scored(evaluator, percent, evaluator.fullScore === 1 ? 100 : evaluator.fullScore, findings);
  }
  if (status === 0) return { verdict: 'accepted', credit: 1, findings };
  if (status === 7) {
    const points = /^points (\S+)/.exec(word)?.[1] ?? '';
    if (!points.startsWith('points_info=')) return scored(evaluator, points, evaluator.fullScore, findings);
    // `quitpi` does not reject the output. In place of a score, it gives a label for a contest's own scoring program.
    if (evaluator.fullScore === 0) return { verdict: 'accepted', credit: 1, findings };
    const advice = 'Call quitp with a number, or set "fullScore: 0" to give such an output full credit';
    return evaluatorFault(evaluator, `called quitpi, which gives a label and no score. ${advice}`);
  }
  // An uncaught exception also exits with 1, and must not be taken for a wrong answer.
  const crashed = /^(Traceback \(most recent call|Exception in thread |Node\.js v\d)/m.test(tailOf(facts.stderr, 100));
  if ([1, 2, 8].includes(status) && !crashed) return { verdict: 'wrong-answer', credit: 0, findings };
  return evaluatorFault(evaluator, describeEnding(facts));
}

function scored(evaluator: Evaluator, text: string, full: number, findings: readonly Finding[]): Judgement {
  const score = parseDecimal(text);
  // When scores are ignored, testlib's 0 points still mean that the output earned nothing.
  if (full === 0 && score !== undefined && score >= 0) return scored(evaluator, score > 0 ? '1' : '0', 1, findings);
  if (score === undefined || score < 0 || score > full) {
    return evaluatorFault(
      evaluator,
      `gave the score "${text.slice(0, 40)}", which is no number from 0 to ${full} (see fullScore)`,
    );
  }
  const verdict = score === full ? 'accepted' : score === 0 ? 'wrong-answer' : 'partial';
  return { verdict, credit: score / full, findings };
}

function message(bytes: Uint8Array | undefined, audience: 'student' | 'staff'): Finding[] {
  const text = bytes && decodeStart(bytes, MESSAGE_BYTES).trim();
  return text ? [{ kind: 'evaluator-message', text, audience }] : [];
}
