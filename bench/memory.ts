import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../src/node/files/package.js';
import type { ResultsDocument } from '../src/report/results-document.js';
import { type Figure, JOBS, runAval, type Scenario, writeFile } from './measure.js';

const GAMES = 1296;
const TARGET_MB = 500;

/** A large class plays every secret of Mastermind, and is then graded again with no change. */
export const memory: Scenario = async (folder, scale) => {
  const students = Math.ceil(600 * scale);
  writeFile(join(folder, 'games/suite.yaml'), 'game: { name: mastermind }\ntests: [{ secrets: all }]\n');
  writeSolvers(join(folder, 'class'), students);
  const grade = async (what: string, expectedRuns: number): Promise<Figure> => {
    const flags = ['--out=out', '--isolation=sandbox', `--jobs=${JOBS}`, '--json', '--junit=junit.xml'];
    const { stdout, peakMb } = await runAval(folder, ['grade', 'games', 'class', ...flags]);
    const { counts, submissions }: ResultsDocument = JSON.parse(stdout);
    const perfect = submissions.filter(({ games }) => games?.wins === GAMES).length;
    if (counts.ran !== expectedRuns || perfect !== students - Math.floor(students / 10))
      throw new Error(`${counts.ran} games were played, and ${perfect} of ${students} solvers won all of theirs`);
    return {
      what: `Peak memory, ${what}`,
      measured: `${Math.round(peakMb)} MB`,
      target: { text: `under ${TARGET_MB} MB`, met: peakMb < TARGET_MB },
    };
  };
  return [
    await grade(`${students} solvers x ${GAMES} games`, students * GAMES),
    await grade('the same class again, unchanged', 0),
  ];
};

/** Each solver starts from another code, so no two play the same games. Every tenth gives up after six guesses. */
function writeSolvers(folder: string, students: number): void {
  const source = readFileSync(packagePath('bench/programs/first-fit.py'), 'utf8');
  for (let at = 0; at < students; at++) {
    const own = source.replace('FIRST = 0', `FIRST = ${(37 * at) % GAMES}`);
    writeFile(join(folder, `s${at}.py`), at % 10 === 9 ? own.replace('MAX_TURNS = 30', 'MAX_TURNS = 6') : own);
  }
}
