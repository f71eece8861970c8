import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { grade } from '../../../src/index.js';
import { folderWith } from '../../support/folder.js';
import { fixture } from '../../support/judge.js';
import { suiteWith } from '../../support/plain.js';

const QUIET = [
  'doubles.py',
  'echo.py',
  'reads-too-much.py',
  'doubles-noisily.py',
  'prompts.py',
  'syntax-error.py',
  'doubles.py',
  'uses-70-percent.py',
];

export const ROWDY = {
  'loops.py': 'time-limit',
  'floods.py': 'output-limit',
  'forks.py': 'runtime-error',
  'sleeps.py': 'time-limit',
  'eats-memory.py': 'memory-limit',
};

/** The verdicts of twenty ordinary students, and of the five who run away, if they are in the class. */
export async function gradeClassOf(rowdy: boolean, tests: number) {
  const names = Array.from({ length: 25 }, (_, at) =>
    at % 5 === 2 ? Object.keys(ROWDY)[(at - 2) / 5] : QUIET[at % QUIET.length],
  );
  const present = [...names.entries()].filter(([, name]) => rowdy || !(name in ROWDY));
  const folder = folderWith(
    Object.fromEntries(
      present.map(([at, name]) => [`class/s${at + 10}-${name}`, readFileSync(fixture(`plain/${name}`))]),
    ),
  );
  const suite = suiteWith({
    limits: { time: '500ms', wall: '1s', memory: '64MB', output: '100KB' },
    tests: Array.from({ length: tests }, (_, n) => ({ input: `${n}`, output: `${2 * n}` })),
  });
  const { submissions } = await grade(suite, [join(folder, 'class')], { out: join(folder, 'out'), jobs: 3 });
  const verdicts = submissions.map(({ id, tests }) => ({
    name: `${id.slice(4)}.py`,
    id,
    verdicts: tests.map(({ verdict }) => verdict),
  }));
  return {
    others: verdicts.filter(({ name }) => !(name in ROWDY)),
    runaways: Object.fromEntries(
      verdicts.filter(({ name }) => name in ROWDY).map(({ name, verdicts }) => [name, [...new Set(verdicts)].join()]),
    ),
  };
}
