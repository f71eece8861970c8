import { cached, type Host } from '../../host.js';
import { findMismatch } from '../../judge/compare.js';
import { describeEnding } from '../../judge/evaluator.js';
import { JudgeError } from '../../messages/errors.js';
import { TOOL_LIMITS } from '../../model/limits.js';
import type { NamedFile, Program } from '../../model/program.js';
import type { Limits, Test, TestDraft, Unit } from '../../model/test.js';
import { identify, withAuthorBox } from '../../run/author-programs.js';
import { runRequest } from '../../run/build.js';
import type { Facts } from '../../runner.js';
import { decode } from '../../text/decode.js';
import { turnsOf, withEcho } from './exchange.js';
import { chosenStatus, endedAsExpected } from './exit.js';
import { answersOf } from './prompts.js';
import { DEFAULT_TASK, type PlainTask } from './task.js';
import { runTyped } from './typed-run.js';

type PlainDraft = TestDraft<Uint8Array> & { readonly task: PlainTask };

/** Runs the reference for each expected output or file that the suite does not state. */
export async function withExpectedOutputs(
  host: Host,
  reference: Program | undefined,
  unit: Unit<PlainDraft>,
  useCache: boolean,
): Promise<Test[]> {
  const isComplete = unit.every(({ expected, outputFiles }) => expected && outputFiles.every((file) => file.content));
  const mayHavePrompts = reference && unit.some(({ task }) => task.prompts);
  const made = isComplete && !mayHavePrompts ? [] : await runReference(host, reference, unit, useCache);
  return unit.map((test, index) => {
    const output = (path: string): Uint8Array => {
      const content = made.find((file) => file.path === `${index}/${path}`)?.content;
      if (!content) throw new JudgeError(`the reference did not write ${path}`);
      return content;
    };
    const outputFiles = test.outputFiles.map(({ path, content }) => ({ path, content: content ?? output(path) }));
    const expected = test.expected && made.length === 0 ? test.expected : output('');
    if (test.task.compare.mode !== 'checker' && expected.length > test.limits.outputBytes) {
      throw new JudgeError(
        `the expected output has ${expected.length} bytes, more than a program may print. Raise "limits.output"`,
      );
    }
    return { ...test, expected, outputFiles };
  });
}

/** For the test at each index, `INDEX/` holds the expected output and `INDEX/PATH` each file that the reference wrote. */
async function runReference(
  host: Host,
  reference: Program | undefined,
  unit: Unit<PlainDraft>,
  useCache: boolean,
): Promise<readonly NamedFile[]> {
  if (!reference) throw new JudgeError('the suite has no reference');
  const runs = unit.map(({ input, expected, outputFiles, args, data, task: { exit, stdin, prompts, echo } }) => ({
    input,
    expected,
    task: { exit, stdin, prompts, echo },
    collect: outputFiles.map((file) => file.path),
    args,
    files: data,
  }));
  const warm = !useCache && host.warm;
  const make = (): Promise<NamedFile[]> =>
    withAuthorBox(host, reference, async (box, executable) => {
      const outputs: NamedFile[] = [];
      for (const [index, { input, expected, task, args, ...run }] of runs.entries()) {
        const request = runRequest(executable, referenceLimits(unit[index]?.limits ?? TOOL_LIMITS), args);
        const whole = { ...request, ...run, warm, keepFolder: index < runs.length - 1 };
        const facts = await (task.stdin ? runTyped(host, box, reference, whole, input) : box.run(whole, input));
        const { files } = requireExpectedEnding(facts, reference, task);
        const stdout = expectedOutput(facts, reference, { input, expected, args, data: run.files }, task);
        for (const { path, content } of [{ path: '', content: stdout }, ...files])
          outputs.push({ path: `${index}/${path}`, content });
      }
      return outputs;
    });
  return useCache ? cached(host, ['outputs', await identify(host, reference), runs], make) : make();
}

/** A stated output stays as it is, unless it is all that the reference prints. Then its prompts are known, and left out. */
function expectedOutput(
  facts: Facts,
  reference: Program,
  test: Pick<PlainDraft, 'input' | 'expected' | 'args' | 'data'>,
  { prompts, echo }: Pick<PlainTask, 'prompts' | 'echo'>,
): Uint8Array {
  const { input, expected } = test;
  if (expected && (!prompts || findMismatch(decode(expected), decode(facts.stdout), DEFAULT_TASK.compare)))
    return expected;
  if (prompts) return answersOf(turnsOf(facts, input), reference, test);
  return echo ? withEcho(turnsOf(facts, input)) : facts.stdout;
}

function requireExpectedEnding(facts: Facts, reference: Program, task: Pick<PlainTask, 'exit'>): Facts {
  if (endedAsExpected(facts, reference, task)) return facts;
  const status = chosenStatus(facts, reference);
  const advice = status === undefined ? '' : `\nIf that status is right for this test, give the test "exit: ${status}"`;
  throw new JudgeError(`the reference ${reference.name} ${describeEnding(facts)}${advice}`);
}

/** Only the reference's answer matters here, so a slow machine must not break the test. `verify` applies the real limits. */
export function referenceLimits(limits: Limits): Limits {
  const memoryKb = Math.max(limits.memoryKb, TOOL_LIMITS.memoryKb);
  return { ...limits, cpuMs: 3 * limits.cpuMs + 2000, wallMs: 3 * limits.wallMs + 2000, memoryKb };
}
