import assert from 'node:assert';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Results } from '../src/core/model/results.js';
import { packagePath } from '../src/node/files/package.js';
import { race, runAval, type Scenario, seconds, writeFile } from './measure.js';

const PROGRAM = packagePath('bench/programs/asks-often.c');
const INTERACTOR = packagePath('bench/programs/answers.py');

/** aval's time is that of the whole command, with the build. The plain pipes get a program that is already built. */
export const dialogue: Scenario = async (folder, scale) => {
  const exchanges = Math.ceil(150_000 * scale);
  writeFile(join(folder, 'input'), String(exchanges));
  writeFile(
    join(folder, 'suite.yaml'),
    JSON.stringify({ interactor: { program: INTERACTOR }, limits: { time: '2s' }, tests: [{ input: exchanges }] }),
  );
  await execa('gcc', ['-O2', '-o', join(folder, 'program'), PROGRAM]);
  await execa('mkfifo', [join(folder, 'replies')]);
  const time = await race(5, {
    async aval() {
      const { stdout } = await runAval(folder, ['check', 'suite.yaml', PROGRAM, '--json', '--isolation=sandbox']);
      const results: Results = JSON.parse(stdout);
      assert.equal(results.submissions[0]?.tests[0]?.verdict, 'accepted');
    },
    async pipes() {
      const line = './program < replies | python3 "$0" input > replies';
      assert.equal((await execa('sh', ['-c', line, INTERACTOR], { cwd: folder, reject: false })).exitCode, 42);
    },
  });
  const ratio = time('aval') / time('pipes');
  return [
    {
      what: `A dialogue of ${exchanges} exchanges, against plain pipes`,
      measured: `${seconds(time('aval'))} against ${seconds(time('pipes'))}: ${ratio.toFixed(1)}x`,
      target: { text: 'at most 3x', met: ratio <= 3 },
    },
  ];
};
