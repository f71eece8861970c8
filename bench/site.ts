import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import { sum } from '../src/core/score/points.js';
import { packagePath } from '../src/node/files/package.js';
import { ignoreErrors } from '../src/node/ignore-errors.js';
import { linksIn, SiteClient, startServe } from '../test/support/site-client.js';
import { JOBS, type Scenario, seconds, writeFile } from './measure.js';

/** The example class's programs for fit, with the grade of each. */
const PROGRAMS = [
  ['s001', 10],
  ['s003', 6],
  ['s005', 0],
  ['s006', 8.5],
] as const;

/**
 * A class signs in, opens the assignment and hands in, all within one minute. Each student then follows their receipt as
 * its page does. The instructor opens the class page in the middle of that, and again at the end.
 */
export const site: Scenario = async (folder, scale) => {
  const ids = Array.from({ length: Math.ceil(600 * scale) }, (_, at) => `s${1000 + at}`);
  const windowMs = 60_000 * scale;
  writeFile(join(folder, 'class.csv'), `id\n${ids.join('\n')}\n`);
  writeFile(
    join(folder, 'course.yaml'),
    'timeZone: UTC\nroster: class.csv\nstaff: { t1: instructor }\nassignments: [{ suite: fit }]\n',
  );
  const running = await startServe(folder, [`--jobs=${JOBS}`], { AVAL_CACHE_DIR: join(folder, 'cache') });
  let peakMb = 0;
  const sampler = setInterval(() => (peakMb = Math.max(peakMb, memoryOfTreeMb(running.pid))), 250);
  try {
    const links = await linksIn(folder);
    const instructor = await SiteClient.signedIn(links.get('t1') ?? '');
    const handIn = async (id: string, at: number): Promise<{ receiptMs: number; resultMs: number }> => {
      await setTimeout((at * windowMs) / ids.length);
      const student = await SiteClient.signedIn(links.get(id) ?? '');
      await student.get('/assignments/fit');
      const source = readFileSync(packagePath(`examples/class/fit/${PROGRAMS[at % PROGRAMS.length]?.[0]}.py`), 'utf8');
      const started = performance.now();
      const { location } = await student.upload('fit', { 'lab11.py': `${source}# ${id}\n` });
      if (!location || !(await student.get(location)).text.includes('SHA-256')) throw new Error(`${id} got no receipt`);
      const receiptMs = performance.now() - started;
      await student.waitForResult(location, Infinity);
      await student.get(location);
      return { receiptMs, resultMs: performance.now() - started };
    };
    const classPage = setTimeout(windowMs / 2).then(() => instructor.get('/staff/fit/class/index.html'));
    const [times] = await Promise.all([Promise.all(ids.map(handIn)), classPage]);
    const rows = parse<Record<string, string>>((await instructor.get('/staff/fit/class/grades.csv')).body, {
      columns: true,
    });
    const right = rows.filter(({ score }, at) => score === String(PROGRAMS[at % PROGRAMS.length]?.[1])).length;
    const receipt = percentile95(times.map(({ receiptMs }) => receiptMs)) / 1000;
    const ownMb = kbIn(`/proc/${running.pid}/status`, 'VmHWM') / 1024;
    return [
      {
        what: `${ids.length} uploads in ${windowMs / 1000} s: those with the right grade at the end`,
        measured: String(right),
        target: { text: 'all', met: right === ids.length },
      },
      {
        what: 'From sending an upload to having its receipt, for 95% of them',
        measured: `${seconds(receipt)}; the slowest ${seconds(Math.max(...times.map(({ receiptMs }) => receiptMs)) / 1000)}`,
        target: { text: 'within 1 s', met: receipt <= 1 },
      },
      {
        what: 'To seeing its result, for 95% of them',
        measured: seconds(percentile95(times.map(({ resultMs }) => resultMs)) / 1000),
      },
      {
        what: "Peak memory of the site with all its processes, and of the site's own",
        measured: `${Math.round(peakMb)} MB, and ${Math.round(ownMb)} MB`,
        target: { text: 'under 500 MB', met: peakMb < 500 },
      },
    ];
  } finally {
    clearInterval(sampler);
    await running.stop('SIGTERM');
  }
};

function percentile95(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(0.95 * values.length) - 1] ?? Number.NaN;
}

/** The proportional set size, which counts a page that several processes share only once. */
function memoryOfTreeMb(pid: number): number {
  const threads = ignoreErrors(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  const children = threads.flatMap(
    (thread) => ignoreErrors(() => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8'))?.match(/\d+/g) ?? [],
  );
  return kbIn(`/proc/${pid}/smaps_rollup`, 'Pss') / 1024 + sum(children.map((child) => memoryOfTreeMb(Number(child))));
}

/** 0 for a process that has ended. */
function kbIn(path: string, field: string): number {
  return Number(
    new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(ignoreErrors(() => readFileSync(path, 'utf8')) ?? '')?.[1] ?? 0,
  );
}
