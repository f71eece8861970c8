import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../src/node/files/package.js';
import { type Figure, JOBS, race, runAval, type Scenario, seconds, writeFile } from './measure.js';
import { writePythonClass, writeTests } from './small-class.js';

const GRADE = ['--fresh', '--isolation=sandbox', `--jobs=${JOBS}`];

export const scale: Scenario = async (folder, scale) => {
  const tests = writeTests(join(folder, 'tests'), 20);
  const students = Math.ceil(100 * scale);
  writePythonClass(join(folder, 'small'), students);
  writePythonClass(join(folder, 'large'), 10 * students);
  let peakMb = 0;
  const time = await race(1, {
    small: () => runAval(folder, ['grade', tests, 'small', '--out=small-out', ...GRADE]),
    large: async () => {
      ({ peakMb } = await runAval(folder, ['grade', tests, 'large', '--out=large-out', ...GRADE]));
    },
  });
  const ratio = time('large') / time('small');
  const measured = `${seconds(time('large'))} against ${seconds(time('small'))}: ${ratio.toFixed(1)}x`;
  return [
    {
      what: `${10 * students} submissions against ${students}`,
      measured,
      target: { text: 'at most 11x', met: ratio <= 11 },
    },
    memory(`${10 * students} submissions x 20 tests`, peakMb),
  ];
};

/** Every output is a 200x200 mesh, and half the class gets most of them wrong. The long runs would only add the programs' own time. */
export const terrain: Scenario = async (folder, scale) => {
  const sources = ['terrain.py', 'wrong-answer/four-neighbours.py'].map((name) =>
    readFileSync(packagePath('reference/terrain', name), 'utf8'),
  );
  const students = Math.ceil(1000 * scale);
  for (let at = 0; at < students; at++) writeFile(join(folder, 'class', `s${at}.py`), `${sources[at % 2]}# ${at}\n`);
  const { peakMb } = await runAval(folder, ['grade', 'terrain', 'class', '--test=!long*', ...GRADE]);
  return [memory(`${students} submissions x 18 meshes`, peakMb)];
};

function memory(what: string, peakMb: number): Figure {
  return {
    what: `Peak memory, ${what}`,
    measured: `${Math.round(peakMb)} MB`,
    target: { text: 'under 300 MB', met: peakMb < 300 },
  };
}
