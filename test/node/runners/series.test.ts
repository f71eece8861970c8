import { describe, expect, test } from 'vitest';
import { completeLimits } from '../../../src/core/model/limits.js';
import type { Facts, Run } from '../../../src/core/runner.js';
import { toText } from '../../../src/core/text/bytes.js';
import { openSupervisedRunner } from '../../../src/node/runners/supervised/supervised-runner.js';
import { EXITED, NOTHING, PYTHON, textFile, useRunner } from './harness.js';

function shell(code: string, limits = {}, input = ''): Run {
  const request = { command: ['/bin/sh', '-c', code], limits: completeLimits(limits), collect: ['made'] };
  return { request, input: Buffer.from(input) };
}

describe.runIf(process.platform === 'linux')('in the sandbox', () => {
  const subject = useRunner(() => openSupervisedRunner('sandbox', PYTHON, []));

  test('each run of a series has the facts that it has alone', async () => {
    const box = await subject.box([textFile('given', 'text')]);
    const runs = [
      shell('cat; echo problem >&2; exit 3', {}, 'input'),
      shell('echo one > made; echo two > /tmp/left; rm given; sleep 100 &'),
      shell('cat given; ls . /tmp; cat /proc/[0-9]*/comm | grep sleep'),
      shell('yes', { outputBytes: 10 }),
      shell('yes | head -c 300000'),
      shell('kill -SEGV $$'),
      shell('sleep 100', { wallMs: 200 }),
    ];
    const seen = ({ ending, stdout, stderr, files }: Facts) => [ending, toText(stdout), toText(stderr), files];
    const [alone, together]: [Facts[], Facts[]] = [[], []];
    for (const { request, input } of runs) alone.push(await box.run(request, input));
    while (together.length < runs.length) together.push(...(await box.runSeries(runs.slice(together.length))));
    expect(together.map(seen)).toEqual(alone.map(seen));
  });

  test('a series ends after a long run', async () => {
    const box = await subject.box();
    expect(await box.runSeries([shell('sleep 0.2'), shell('echo unwanted')])).toMatchObject([{ ending: EXITED }]);
    expect(toText((await box.run(shell('echo next').request, NOTHING)).stdout)).toBe('next\n');
  });

  test('a series ends at a command that cannot start', async () => {
    const box = await subject.box();
    const absent = { request: { command: ['/absent'], limits: completeLimits() }, input: NOTHING };
    expect(await box.runSeries([shell('true'), absent, shell('echo unwanted')])).toHaveLength(1);
    await expect(box.runSeries([absent, shell('echo unwanted')])).rejects.toThrow('Cannot start /absent');
    expect(toText((await box.run(shell('echo next').request, NOTHING)).stdout)).toBe('next\n');
  });

  test('closing the box ends a series', async () => {
    const box = await subject.box();
    const rejected = expect(box.runSeries([shell('sleep 100'), shell('true')])).rejects.toThrow('closed');
    await box.close();
    await rejected;
  });
});
