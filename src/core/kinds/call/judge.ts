import type { SupportFiles } from '../../host.js';
import { judgeEnding, stderrEvidence } from '../../judge/ending.js';
import { JudgeError } from '../../messages/errors.js';
import type { Evidence } from '../../model/evidence.js';
import type { Finding } from '../../model/finding.js';
import type { Judgement, Outcome } from '../../model/outcome.js';
import type { Test } from '../../model/test.js';
import { toBytes, toText } from '../../text/bytes.js';
import { excerptOf } from '../../text/decode.js';
import { sha256 } from '../../text/sha256.js';
import { judgePlain } from '../plain/judge.js';
import { DEFAULT_TASK } from '../plain/task.js';
import { canonical, findMismatch } from './compare.js';
import { explainMisfit, findSkipped, findWrongCount, isOtherLanguage, printsValue } from './explain.js';
import { sayInvalidCall } from './languages/table.js';
import { type CallTask, textFor } from './model.js';
import type { CallResult, Raised } from './result.js';
import { showNear } from './show.js';
import { parseJson, type Step, toValue, type Value } from './value.js';

/** `steps` lead to the place where the values differ. */
type Explained = Judgement & { readonly evidence?: Evidence; readonly steps?: readonly Step[] };

const SHOWN_CHARACTERS = 240;

/** A limit or a crash comes first, then the value or the exception, and then the output. */
export async function judgeCall(support: SupportFiles, result: CallResult, test: Test<CallTask>): Promise<Outcome> {
  const { facts, program, returned } = result;
  const { returns, hasOutput, compare } = test.task;
  const call = { text: excerptOf(toBytes(result.call)) };
  const expected = returns && toValue(parseJson(toText(returns)));
  const failure: Explained | undefined =
    judgeUnfinished(result, test) ?? judgeException(result, test) ?? judgeValue(result, expected, test);
  if (!failure && hasOutput) {
    const { comparePattern } = compare.mode === 'regex' ? await import('../../judge/pattern.js') : {};
    const asPlain = { ...test, task: { ...DEFAULT_TASK, compare } };
    const printed = judgePlain({ program, facts, test: asPlain, comparePattern });
    return { ...printed, evidence: { ...printed.evidence, call } };
  }
  if (!failure) return { verdict: 'accepted', credit: 1, findings: [], usage: facts.usage, evidence: { call } };

  const { steps = [], ...judgement } = failure;
  const say = (value: Value | undefined): string | undefined =>
    value && showNear(value, steps, program.language.id, SHOWN_CHARACTERS);
  const miscounted = await findWrongCount(support, result);
  const printed = facts.stdout.length > 0 ? excerptOf(facts.stdout) : undefined;
  return {
    ...judgement,
    findings:
      miscounted.length > 0 && failure.verdict === 'wrong-answer' ? miscounted : [...miscounted, ...failure.findings],
    usage: facts.usage,
    evidence: {
      ...stderrEvidence(facts),
      ...failure.evidence,
      call: { ...call, expected: say(expected), returned: say(returned), printed },
    },
  };
}

/** Undefined when the call returned or raised, and the driver then ended well. */
function judgeUnfinished(result: CallResult, { limits }: Pick<Test, 'limits'>): Judgement | undefined {
  const { facts, program, returned, raised, hasStarted } = result;
  const ended = judgeEnding(facts, program, limits);
  if (!ended && (returned || raised)) return undefined;
  const isExit = !ended || ended.findings[0]?.kind === 'exit-status';
  const when: Finding[] = !hasStarted
    ? [{ kind: 'call-not-reached' }]
    : isExit && !returned
      ? [{ kind: 'call-exited' }]
      : [];
  return { verdict: ended?.verdict ?? 'runtime-error', credit: 0, findings: [...(ended?.findings ?? []), ...when] };
}

function judgeException(result: CallResult, { task, limits }: Test<CallTask>): Explained | undefined {
  const { raised, program, facts, call } = result;
  const expected = textFor(task.raises, program.language.id);
  if (!raised) return expected === undefined ? undefined : wrong({ kind: 'not-raised', expected });
  const [name = ''] = raised.names;
  const failure = { verdict: 'runtime-error', credit: 0 } as const;
  // A missing function raises an exception too, and that must not pass. Only a missing attribute can be what is tested.
  const misfit =
    raised.byCall && expected !== 'AttributeError' && explainMisfit(`${name}: ${raised.message}`, program, call);
  const isMissing = raised.byCall && /^(Name|Reference)Error$/.test(name);
  if (misfit && isOtherLanguage(misfit)) throw new JudgeError(sayInvalidCall(program, `${name}: ${raised.message}`));
  if (misfit) return { ...failure, findings: [misfit, ...findSkipped(result)], evidence: { stderr: undefined } };
  // The driver has printed the exception as the runtime does when nothing catches it.
  const crash = judgeEnding({ ...facts, ending: { kind: 'exit', status: 1 } }, program, limits);
  if (crash?.verdict === 'memory-limit') return crash;
  if (expected !== undefined && !isMissing && isA(raised, expected)) return undefined;
  const traced = crash?.findings[0]?.kind === 'exception' ? crash.findings : undefined;
  const findings: Finding[] = [
    ...(name === 'SystemExit'
      ? [{ kind: 'call-exited' } as const]
      : (traced ?? [{ kind: 'exception', name, message: raised.message }])),
    ...(expected === undefined ? [] : [{ kind: 'other-exception', expected, actual: name } as const]),
    ...findSkipped(result, traced?.find((each) => each.kind === 'exception')?.place?.code),
  ];
  return { ...failure, findings };
}

/** `any` is every exception but Python's way of exiting. */
function isA({ names }: Raised, expected: string): boolean {
  const bare = (name: string): string => name.replace(/.*[.:$]/, '');
  return expected === 'any' ? names[0] !== 'SystemExit' : names.some((name) => bare(name) === bare(expected));
}

function judgeValue(result: CallResult, expected: Value | undefined, { task }: Test<CallTask>): Explained | undefined {
  const { returned, program, facts } = result;
  if (!expected || !returned) return undefined;
  const { tolerance, exactIntegers } = 'tolerance' in task.compare ? task.compare : {};
  const found = findMismatch(expected, returned, { language: program.language.id, tolerance, exactIntegers });
  if (!found) return undefined;
  const isNothing = returned.type === 'null';
  if (!task.hasOutput && printsValue(facts.stdout, expected, !isNothing)) return wrong({ kind: 'printed-value' });
  if (isNothing) return wrong({ kind: 'no-value' });
  const outputDigest = sha256(toBytes(canonical(returned))).slice(0, 16);
  return { ...wrong({ kind: 'wrong-value', ...found.mismatch }), evidence: { outputDigest }, steps: found.steps };
}

function wrong(finding: Finding): Judgement {
  return { verdict: 'wrong-answer', credit: 0, findings: [finding] };
}
