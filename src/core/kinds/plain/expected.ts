import { cached, type Host } from '../../host.js';
import { JudgeError } from '../../messages/errors.js';
import { TOOL_LIMITS } from '../../model/limits.js';
import type { NamedFile, Program } from '../../model/program.js';
import type { Limits, Test, TestDraft, Unit } from '../../model/test.js';
import { identify, requireSuccess, withAuthorBox } from '../../run/author-programs.js';
import { runRequest } from '../../run/build.js';
import type { PlainTask } from './task.js';

type PlainDraft = TestDraft<Uint8Array> & { readonly task: PlainTask };

/** Runs the reference for each expected output or file that the suite does not state. */
export async function withExpectedOutputs(
  host: Host,
  reference: Program | undefined,
  unit: Unit<PlainDraft>,
  useCache: boolean,
): Promise<Test[]> {
  const isComplete = unit.every(({ expected, outputFiles }) => expected && outputFiles.every((file) => file.content));
  const made = isComplete ? [] : await runReference(host, reference, unit, useCache);
  return unit.map((test, index) => {
    const output = (path: string): Uint8Array => {
      const content = made.find((file) => file.path === `${index}/${path}`)?.content;
      if (!content) throw new JudgeError(`the reference did not write ${path}`);
      return content;
    };
    const outputFiles = test.outputFiles.map(({ path, content }) => ({ path, content: content ?? output(path) }));
    const expected = test.expected ?? output('');
    if (test.task.compare.mode !== 'checker' && expected.length > test.limits.outputBytes) {
      throw new JudgeError(
        `the expected output has ${expected.length} bytes, more than a program may print. Raise "limits.output"`,
      );
    }
    return { ...test, expected, outputFiles };
  });
}

/** For the test at each index, `INDEX/` holds the reference's stdout and `INDEX/PATH` each file that it wrote. */
async function runReference(
  host: Host,
  reference: Program | undefined,
  unit: Unit<PlainDraft>,
  useCache: boolean,
): Promise<readonly NamedFile[]> {
  if (!reference) throw new JudgeError('the suite has no reference');
  const runs = unit.map(({ input, outputFiles, args, data }) => ({
    input,
    collect: outputFiles.map((file) => file.path),
    args,
    files: data,
  }));
  const warm = !useCache && host.warm;
  const make = (): Promise<NamedFile[]> =>
    withAuthorBox(host, reference, async (box, executable) => {
      const outputs: NamedFile[] = [];
      for (const [index, { input, args, ...run }] of runs.entries()) {
        const request = runRequest(executable, referenceLimits(unit[index]?.limits ?? TOOL_LIMITS), args);
        const facts = await box.run({ ...request, ...run, warm, keepFolder: index < runs.length - 1 }, input);
        const { stdout, files } = requireSuccess(facts, `the reference ${reference.name}`);
        for (const { path, content } of [{ path: '', content: stdout }, ...files])
          outputs.push({ path: `${index}/${path}`, content });
      }
      return outputs;
    });
  return useCache ? cached(host, ['outputs', await identify(host, reference), runs], make) : make();
}

/** Only the reference's answer matters here, so a slow machine must not break the test. `verify` applies the real limits. */
export function referenceLimits(limits: Limits): Limits {
  const memoryKb = Math.max(limits.memoryKb, TOOL_LIMITS.memoryKb);
  return { ...limits, cpuMs: 3 * limits.cpuMs + 2000, wallMs: 3 * limits.wallMs + 2000, memoryKb };
}
