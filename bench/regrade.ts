import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Results } from '../src/core/model/results.js';
import { JOBS, race, runAval, type Scenario, seconds, writeFile } from './measure.js';
import { writePythonClass, writeTests } from './small-class.js';

const TESTS = 20;

export const regrade: Scenario = async (folder, scale) => {
  const tests = writeTests(join(folder, 'tests'), TESTS);
  const students = Math.ceil(600 * scale);
  writePythonClass(join(folder, 'class'), students);
  const grade = async (rounds: number): Promise<{ time: number; ran: number }> => {
    const args = ['grade', tests, 'class', '--out=out', '--isolation=sandbox', `--jobs=${JOBS}`];
    const time = await race(rounds, { grade: () => runAval(folder, args) });
    const { counts }: Results = JSON.parse(readFileSync(join(folder, 'out/results.json'), 'utf8'));
    return { time: time('grade'), ran: counts.ran };
  };
  const first = await grade(1);
  const again = await grade(3);
  writeFile(join(tests, '7.in'), '2\n1 2\n');
  writeFile(join(tests, '7.out'), '1 2 3\n');
  const changed = await grade(1);
  const share = again.time / first.time;
  return [
    {
      what: `Grading ${students} submissions x ${TESTS} tests again, unchanged`,
      measured: `${seconds(again.time)} against ${seconds(first.time)}: ${(100 * share).toFixed(1)}%`,
      target: { text: 'under 10%', met: share < 0.1 && again.ran === 0 },
    },
    {
      what: 'Grading them again after one test changed',
      measured: `${changed.ran} tests run, in ${seconds(changed.time)}`,
      target: { text: `only those ${students}`, met: changed.ran === students },
    },
  ];
};
