/**
 * Grades a class while the temporary disk fills up, processes are killed from outside and the processors are overloaded.
 * Then it grades the class again into the same folder, with no faults. Only processes that this test started are killed.
 */
import { readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ignoreErrors } from '../../../src/node/ignore-errors.js';
import { ROOT } from '../../support/aval.js';
import { folderWith } from '../../support/folder.js';
import { fixture } from '../../support/judge.js';
import { needsPrograms } from '../../support/needs.js';
import { suiteWith } from '../../support/plain.js';
import { useRunner } from '../../support/runners.js';

const MB = 2 ** 20;
const PROGRAMS = {
  ...Object.fromEntries(
    ['doubles.py', 'echo.py', 'reads-too-much.py', 'syntax-error.py', 'uses-70-percent.py', 'loops.py'].map((name) => [
      name,
      readFileSync(fixture(`plain/${name}`)),
    ]),
  ),
  'pauses.py': 'import time\ntime.sleep(0.2)\nprint(2 * int(input()))\n',
  'writes.py': 'with open("scratch", "w") as f:\n    f.write("x" * 3_000_000)\nprint(2 * int(input()))\n',
  'ignores-write-errors.c':
    '#include <stdio.h>\nchar pad[2000000] = {1};\nint main(void) { int n = 0; FILE *f = fopen("s", "w+"); scanf("%d", &n); fwrite(pad, 1, sizeof pad, f); fprintf(f, "%d", 2 * n); fseek(f, sizeof pad, SEEK_SET); n = -1; fscanf(f, "%d", &n); printf("%d\\n", n); }\n',
  'doubles.cpp': '#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n << "\\n"; }\n',
  'doubles.js': "console.log(2 * require('fs').readFileSync(0, 'utf8')); process.exit(0);\n",
  'Doubles.java':
    'public class Doubles { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }\n',
};

function descendantsOf(pid: number): number[] {
  const children = ignoreErrors(() => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')) ?? '';
  return (children.match(/\d+/g) ?? []).map(Number).flatMap((child) => [child, ...descendantsOf(child)]);
}

/** aval gets a small temporary disk of its own, in a private mount namespace. */
function startGrade(folder: string, suite: string, isolation: string, out: string) {
  const tmp = join(folder, 'tmp');
  const grade = ['grade', suite, 'class', '--out', out, '--isolation', isolation, '--json'];
  const small = ['--dev-bind', '/', '/', '--die-with-parent', '--size', String(200 * MB), '--tmpfs', tmp];
  const env = { TMPDIR: tmp, AVAL_CACHE_DIR: join(folder, `${out}-cache`) };
  return execa('bwrap', [...small, process.execPath, join(ROOT, 'dist/aval.js'), ...grade], {
    cwd: folder,
    env,
    reject: false,
  });
}

const gradesIn = ({ stdout }) =>
  JSON.parse(stdout).submissions.map(({ id, status, score, tests }) => ({
    id,
    status,
    score,
    verdicts: tests.map((each) => each.verdict),
  }));

async function injectFaults(running, tmp: string, seed: number) {
  const burners = Array.from({ length: 3 * availableParallelism() }, () =>
    execa('sh', ['-c', 'while :; do :; done'], { reject: false, timeout: 600_000 }),
  );
  const draws = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
  const draw = (below: number) => draws.pop() % below;
  const done = { kills: 0, fills: 0 };
  try {
    while (running.exitCode === null && running.signalCode === null) {
      await sleep(200 + draw(300));
      const [aval, ...below] = descendantsOf(running.pid);
      const filler = `/proc/${aval}/root${tmp}/filler`;
      ignoreErrors(() => {
        if (below.length > 0 && draw(2) === 0) {
          process.kill(below.at(-1 - draw(Math.min(below.length, 4))), draw(3) === 0 ? 'SIGTERM' : 'SIGKILL');
          done.kills++;
        }
      });
      ignoreErrors(() => {
        rmSync(filler, { force: true });
        if (draw(6) > 0) return;
        const { bavail, bsize, blocks } = statfsSync(join(filler, '..'));
        // Just after the start, the private disk is not there yet.
        if (blocks * bsize !== 200 * MB) return;
        writeFileSync(filler, Buffer.alloc(bavail * bsize - MB));
        done.fills++;
      });
    }
  } finally {
    for (const burner of burners) burner.kill('SIGKILL');
  }
  return done;
}

/** A fault at the very start can stop the whole command. That gives no grade and tests little, so it is run again. */
async function gradeUnderFaults(folder: string, suite: string, isolation: string, seed: number) {
  for (let attempt = 0; attempt < 10; attempt++) {
    const running = startGrade(folder, suite, isolation, 'out');
    const done = await injectFaults(running, join(folder, 'tmp'), seed + 100 * attempt);
    const faulty = await running;
    if (faulty.stdout) return { faulty, ...done };
    console.log(`stopped with status ${faulty.exitCode}: ${faulty.stderr}`);
    expect(faulty.exitCode).not.toBe(0);
  }
  throw new Error('grade never got past its start');
}

test.for([
  ['sandbox', 1],
  ['none', 2],
  ['none', 3],
] as const)('faults leave no wrong grade behind: isolation %s, seed %i', async ([isolation, seed], context) => {
  await useRunner(context, 'sandbox');
  needsPrograms(context, 'gcc', 'g++', 'javac');
  const files = ['a', 'b'].flatMap((copy) =>
    Object.entries(PROGRAMS).map(([name, source], at) => [
      `class/${copy}${at}-${name.replace('.', '-')}/${name}`,
      source,
    ]),
  );
  const folder = folderWith({ ...Object.fromEntries(files), 'tmp/.keep': '' });
  const suite = suiteWith(
    { reference: 'doubles.py', limits: { time: '500ms' }, tests: [1, 2, 3, 4].map((n) => ({ input: n })) },
    { 'doubles.py': PROGRAMS['doubles.py'] },
  );
  const clean = gradesIn(await startGrade(folder, suite, isolation, 'clean'));
  expect(clean.filter(({ score }) => score === 100).length).toBeGreaterThanOrEqual(16);

  const { faulty, kills, fills } = await gradeUnderFaults(folder, suite, isolation, seed);
  expect(kills).toBeGreaterThan(0);
  const given = gradesIn(faulty);
  console.log(
    `${kills} kills, ${fills} full disks, ${given.filter(({ score }) => score === null).length} of ${given.length} without a grade`,
  );
  const wrong = given.filter(
    ({ id, score }, at) => score !== null && score !== clean[at].score && !faulty.stderr.includes(id),
  );
  expect(wrong).toEqual([]);

  expect(gradesIn(await startGrade(folder, suite, isolation, 'out'))).toEqual(clean);
});
