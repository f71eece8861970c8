import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Outcome } from '../src/core/model/outcome.js';
import { packagePath } from '../src/node/files/package.js';
import { startRedis } from '../test/support/redis-server.js';
import { type StandIn, withStandInWorker } from '../test/support/stand-in-worker.js';
import { type Figure, JOBS, race, runAval, type Scenario, seconds, writeFile } from './measure.js';
import { writePythonClass, writeTests } from './small-class.js';

/** The 1296 secrets are split into this many jobs. */
const JOBS_PER_PLAYER = 13;

/** Redis, the coordinator and the workers share one machine, so the figures include the whole cost of the queue. */
export const queue: Scenario = async (folder, scale) => {
  const scaled = (students: number): number => Math.ceil(students * scale);
  writeTests(join(folder, 'tests'), 20);
  writeFile(join(folder, 'games/suite.yaml'), 'game: { name: mastermind }\ntests: [{ secrets: all }]\n');
  const redis = await startRedis(folder);
  const grade = (suite: string, students: string, ...flags: string[]): ReturnType<typeof runAval> =>
    runAval(folder, ['grade', suite, students, `--out=${students}-out`, '--fresh', `--jobs=${JOBS}`, ...flags]);

  const cost = async (what: string, suite: string, students: string): Promise<Figure> => {
    const time = await race(scale < 1 ? 1 : 3, {
      local: () => grade(suite, students),
      queued: () => grade(suite, students, `--queue=${redis.url}`),
    });
    const percent = 100 * (time('queued') / time('local') - 1);
    return {
      what: `The queue against a local run, ${what}`,
      measured: `${seconds(time('queued'))} against ${seconds(time('local'))}: ${percent.toFixed(0)}%`,
      target: { text: 'under 15%', met: percent < 15 },
    };
  };

  const ceiling = async (what: string, suite: string, students: string, jobs: number): Promise<Figure> =>
    withInstantWorker(redis.url, async () => {
      let peakMb = 0;
      const time = await race(1, {
        queued: async () => {
          ({ peakMb } = await grade(suite, students, `--queue=${redis.url}`));
        },
      });
      return {
        what: `The coordinator's ceiling, ${jobs} jobs of ${what}`,
        measured: `${Math.round(jobs / time('queued'))} jobs a second, in ${Math.round(peakMb)} MB`,
      };
    });

  try {
    writePythonClass(join(folder, 'class'), scaled(200));
    writePythonClass(join(folder, 'large-class'), scaled(2000));
    writePlayers(join(folder, 'players'), scaled(2));
    writePlayers(join(folder, 'many-players'), scaled(100));
    return [
      ...(await withWorkers(redis.url, async () => [
        await cost(`${scaled(200)} submissions x 20 tests`, 'tests', 'class'),
        await cost(`${scaled(2)} x 1296 games`, 'games', 'players'),
      ])),
      await ceiling('20 tests', 'tests', 'large-class', scaled(2000)),
      await ceiling('100 games', 'games', 'many-players', JOBS_PER_PLAYER * scaled(100)),
    ];
  } finally {
    await redis.kill();
  }
};

function writePlayers(folder: string, students: number): void {
  const source = readFileSync(packagePath('reference/mastermind/accepted/lowest-fit.py'), 'utf8');
  for (let at = 0; at < students; at++) writeFile(join(folder, `s${at}.py`), `${source}# ${at}\n`);
}

/** Starts one real worker with `--jobs=1` for each job of a local run. */
async function withWorkers<T>(url: string, work: () => Promise<T>): Promise<T> {
  const args = [packagePath('dist/aval.js'), 'worker', `--queue=${url}`, '--jobs=1'];
  const workers = Array.from({ length: JOBS }, () => execa(process.execPath, args, { reject: false }));
  try {
    // A worker's first output is the message that it is ready.
    await Promise.all(workers.map(({ stderr }) => new Promise((resolve) => stderr.once('data', resolve))));
    return await work();
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all(workers);
  }
}

/** Starts a worker that runs only one test, to get an outcome of realistic size, and returns it at once for every test. */
function withInstantWorker<T>(url: string, work: () => Promise<T>): Promise<T> {
  let sample: Promise<Outcome[][]> | undefined;
  const answer: StandIn = async (program, units, real) => {
    sample ??= real.run(program, units.slice(-1), {});
    const [outcomes = []] = await sample;
    return units.map(() => outcomes);
  };
  return withStandInWorker(url, { answer, jobs: 32 }, work);
}
