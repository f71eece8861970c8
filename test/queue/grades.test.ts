import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { studentView } from '../../src/core/student-view.js';
import type { Results } from '../../src/index.js';
import { BUILD_ID } from '../../src/node/files/package.js';
import { readGrading, readSubmission } from '../../src/store/gradings.js';
import { grade } from '../../src/workflows/grade.js';
import { AVAL, ROOT } from '../support/aval.js';
import { fixture, hasIsolation } from '../support/judge.js';
import { needs } from '../support/needs.js';
import { cluster, gatedClass, until, workersOf } from './cluster.js';

const DOUBLING = {
  'suite/suite.yaml': 'tests: [{ input: "2", output: "4" }]',
  'class/a.py': 'print(2 * int(input()))',
};

const withoutMachine = (results: Results) =>
  JSON.parse(
    JSON.stringify(results, (key, value) => (/^(cpuMs|wallMs|memoryKb|worker)$/.test(key) ? undefined : value)),
  );

describe('with a queue', () => {
  test('two workers in sandboxes give the grades of a local run, and then nothing is run again', async (context) => {
    const { expect } = context;
    needs(context, await hasIsolation('sandbox'), 'a sandbox');
    const site = await cluster(context);
    site.write({
      ...DOUBLING,
      'suite/checker.py': readFileSync(fixture('queue/accepts-the-double.py')),
      'suite/suite.yaml': `tests:
        - { input: "2", output: "4" }
        - { input: "3", output: "6", hidden: true }
        - { input: "4", output: "8", compare: { checker: checker.py } }`,
      'class/b.py': 'import sys; sys.stdout.buffer.write(b"\\xff\\0")',
      'class/c.py': 'print(int(input()) ** 2 // (1 - 1))',
      'class/d.py': 'print(',
      'class/e.py': 'print(int(input()) ** 2)',
    });
    const [suite, students] = [join(site.folder, 'suite'), join(site.folder, 'class')];
    const PATH = site.pathWith('bwrap');
    await Promise.all(['one', 'two'].map((name) => site.worker(name, ['--isolation=sandbox'], { PATH })));
    const local = await grade(suite, [students], { out: join(site.folder, 'local') });
    // The coordinator itself has no sandbox.
    const { results, exitCode } = await site.grade(['--isolation=sandbox'], { PATH: site.pathWith() }).ended;
    expect(exitCode).toBe(0);
    expect(results().submissions.map(({ score }) => score)).toEqual([100, 0, 0, 0, 33.33]);
    expect(withoutMachine(results())).toEqual(withoutMachine(local));
    expect(['one', 'two']).toEqual(expect.arrayContaining(workersOf(results())));

    const stored = (name: string) => {
      const out = join(site.folder, name);
      const grading = readGrading(out, 1);
      return grading?.results.submissions.map((result) => readSubmission(out, grading, result).grade) ?? [];
    };
    const evidence = (name: string) =>
      stored(name).flatMap(({ tests }) => tests.map(({ outcome }) => [outcome.findings, outcome.evidence.stdout]));
    expect(evidence('out')).toEqual(evidence('local'));
    const hidden = stored('out').map((each) => studentView(each, new Map()).tests[1]);
    expect(JSON.stringify(hidden)).not.toContain('worker');

    expect(await site.client.keys('aval:*-0')).toEqual([]);
    const again = await grade(suite, [students], { out: join(site.folder, 'out'), queue: site.redis.url });
    expect(again.counts).toEqual({ ran: 0, reused: 15 });
  });

  test('one submission with many games is split into jobs, and its results keep their order', async (context) => {
    const site = await cluster(context);
    site.write({
      'suite/suite.yaml': 'game: { name: mastermind, length: 3, digits: 5 }\ntests: [{ secrets: all }]',
      'class/a.py': 'print(111, flush=True)\ninput()',
    });
    const worker = await site.worker('one');
    const { tests } = (await site.grade().ended).results().submissions[0] ?? { tests: [] };
    await worker.says('Judged 2 Python jobs');
    const secrets = tests.map(({ game }) => game?.secret);
    context.expect(secrets).toEqual([...new Set(secrets)].sort());
    context.expect(secrets).toHaveLength(125);
    context.expect(tests.filter(({ verdict }) => verdict === 'accepted')).toMatchObject([{ game: { secret: '111' } }]);
  });

  test('workers with another build or weaker isolation decline, and the coordinator says why', async (context) => {
    const { expect } = context;
    const site = await cluster(context);
    site.write(DOUBLING);
    const old = join(site.folder, 'old');
    cpSync(join(ROOT, 'dist'), join(old, 'dist'), { recursive: true, filter: (path) => !path.endsWith('types') });
    for (const name of ['package.json', 'src']) symlinkSync(join(ROOT, name), join(old, name));
    writeFileSync(join(old, 'dist/build-id'), '0.0.1+old');
    const [outdated] = await Promise.all([site.worker('old', [], {}, join(old, 'dist/aval.js')), site.worker('open')]);

    const refused = await site.grade(['--isolation=sandbox'], { AVAL_QUEUE_GRACE: '1' }).ended;
    expect(refused.exitCode).toBe(3);
    expect(refused.stderr).toContain(`old declines: it runs aval 0.0.1+old, and the batch is for aval ${BUILD_ID}`);
    expect(refused.stderr).toContain('open declines: its isolation is "none", and the batch is for "sandbox"');

    const gate = gatedClass(site, ['a'], 1);
    const taken = site.grade();
    await outdated.says('This worker declines batch');
    await until(() => gate.runs().length === 1);
    gate.open();
    expect((await taken.ended).results().submissions).toMatchObject([
      { score: 100, isolation: 'none', tests: [{ worker: 'open' }] },
    ]);
  });

  test('a language that no worker has gives a judge error to its submissions only, until a worker has it', async (context) => {
    const { expect } = context;
    const site = await cluster(context);
    site.write({
      ...DOUBLING,
      'suite/suite.yaml': `languages: { python: , shell: { extensions: [.sh], run: [sh, "{entry}"] } }
${DOUBLING['suite/suite.yaml']}`,
      'class/b.sh': 'echo 4',
    });
    await site.worker('bare');
    const first = await site.grade().ended;
    expect(first.exitCode).toBe(3);
    expect(first.stderr).toContain('no worker has sh');
    expect(first.results().submissions).toMatchObject([{ score: 100 }, { status: 'judge-error', score: null }]);

    await site.worker('full', [], { PATH: site.pathWith('sh') });
    const second = await site.grade().ended;
    expect(second.stderr).toContain('worker bare declines some jobs: it has no sh');
    expect(second.results()).toMatchObject({
      counts: { ran: 1, reused: 1 },
      submissions: [{ tests: [{ worker: 'bare' }] }, { score: 100, tests: [{ worker: 'full' }] }],
    });
  });
});

test('without --queue, no queue code is loaded', async (context) => {
  const site = await cluster(context);
  site.write(DOUBLING);
  const loadsQueue = async (args: string[]) => {
    const { stderr } = await site.start([AVAL, ...args], {}, `--import=${fixture('queue/report-modules.js')}`).ended;
    const files = Array.from(stderr.matchAll(/^loaded (file:.*)/gm), ([, url = '']) =>
      readFileSync(new URL(url), 'utf8'),
    );
    context.expect(files.length).toBeGreaterThan(1);
    return files.some((code) => /NOAUTH|moveToActive/.test(code));
  };
  context.expect(await loadsQueue(['grade', 'suite', 'class', '--isolation=none'])).toBe(false);
  context.expect(await loadsQueue(['grade', 'suite', 'class', '--queue=nonsense'])).toBe(true);
});
