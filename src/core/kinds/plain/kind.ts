import type { Judgement } from '../../model/outcome.js';
import type { Test } from '../../model/test.js';
import { runChecker } from '../../run/author-programs.js';
import type { RunRequest } from '../../runner.js';
import { excerptOf } from '../../text/decode.js';
import type { TestKind } from '../kind.js';
import { reachedAnswer } from './exit.js';
import { withExpectedOutputs } from './expected.js';
import { plainFormat } from './format.js';
import { judgePlain } from './judge.js';
import { judgeTyped, readingsOf } from './judge-typed.js';
import { type PlainTask, PlainTaskSchema } from './task.js';
import { runTyped } from './typed-run.js';

export const plain: TestKind<PlainTask> = {
  name: 'plain',
  taskSchema: PlainTaskSchema,
  format: plainFormat,
  prepare: withExpectedOutputs,
  async run({ host, box, request, program }, test) {
    const { compare, stdin } = test.task;
    const whole = withOutputFiles(request, test);
    const facts = await (stdin ? runTyped(host, box, program, whole, test.input) : box.run(whole, test.input));
    const readings = stdin && readingsOf({ program, test, facts });
    const output = readings?.main ?? facts.stdout;
    const check = compare.mode === 'checker' && (() => runChecker(host, compare.checker, test, output));
    // After a crash the checker only tells whether the output was right, so its own failure changes nothing.
    const crashed = facts.ending.kind !== 'limit' && facts.stdout.length > 0;
    let checked: Judgement | undefined;
    if (check && reachedAnswer(facts, program, test.task)) checked = await check();
    else if (check && crashed) checked = await check().catch(() => undefined);
    const { comparePattern } = compare.mode === 'regex' ? await import('../../judge/pattern.js') : {};
    const run = { program, test, facts, checked, comparePattern };
    return readings ? judgeTyped(run, readings) : judgePlain(run);
  },
  onlyRun(request, test) {
    const { compare, stdin } = test.task;
    if (stdin || compare.mode === 'checker') return undefined;
    return { request: withOutputFiles(request, test), input: test.input };
  },
  identify({ task, input, expected, outputFiles }) {
    const compare = task.compare.mode === 'checker' ? task.compare.checker : task.compare;
    return { ...task, compare, input, expected, outputFiles };
  },
  programs: ({ compare }) => (compare.mode === 'checker' ? [compare.checker.program] : []),
  expectedOutput: {
    comparison: ({ compare }) => compare,
    exactly: (task) => ({ ...task, compare: { mode: 'exact' } }),
  },
  preview: ({ input, expected }) => ({ input: excerptOf(input), expected: excerptOf(expected) }),
};

function withOutputFiles(request: RunRequest, { outputFiles }: Test): RunRequest {
  return { ...request, collect: outputFiles.map((file) => file.path) };
}
