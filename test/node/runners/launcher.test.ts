import { describe, expect, onTestFinished, test } from 'vitest';
import { completeLimits } from '../../../src/core/model/limits.js';
import type { Box, Facts } from '../../../src/core/runner.js';
import { toText } from '../../../src/core/text/bytes.js';
import { openSupervisedRunner } from '../../../src/node/runners/supervised/supervised-runner.js';
import { needsPrograms } from '../../support/needs.js';
import { EXITED, IS_ROOT, NOTHING, PYTHON, script, talk, textFile, useRunner } from './harness.js';

const limits = completeLimits();
const TRUE = { command: ['/bin/true'], limits };

async function startLauncher(box: Box) {
  for (let run = 0; run < 60; run++) expect((await box.run(TRUE, NOTHING)).ending).toEqual(EXITED);
}

async function countLaunchers(box: Box, signal = 'SIGCONT') {
  const { ending } = await box.run(script(['describes_process.py', signal]), NOTHING);
  return ending.kind === 'exit' ? ending.status : ending;
}

describe.runIf(process.platform === 'linux').for(['sandbox', 'none', ...(IS_ROOT ? ['user'] : [])])(
  '%s',
  (isolation) => {
    const subject = useRunner(() => openSupervisedRunner(isolation, PYTHON, []));
    const newBox = async () => {
      const runner = await subject.open();
      onTestFinished(() => runner.close());
      return runner.open({ files: [], toolchainPaths: [] });
    };

    test('a program starts in the same way by the launcher as by setsid', async (context) => {
      needsPrograms(context, 'cc');
      const box = await newBox();
      const own = (path: string, text: string) => ({
        command: [`./${path}`],
        limits,
        files: [{ ...textFile(path, text), executable: true }],
      });
      const requests = [
        script(['describes_process.py', 'a b', '', 'é'], { env: { ONE: 'a=b', EMPTY: '' } }),
        script(['describes_process.py', 'x'.repeat(50_000)]),
        script(['aborts.py']),
        own('no-first-line', 'echo "$0"; exit 3'),
        own('no-interpreter', '#!/absent\n'),
        { command: ['./absent'], limits },
      ];
      const observe = async () => {
        const all: Facts[] = [];
        for (const request of requests) all.push(await box.run(request, Buffer.from('typed\n')));
        return all.map(({ ending, stdout, stderr }) => [
          ending,
          toText(stdout),
          toText(stderr).replace('setsid: ', ''),
        ]);
      };
      const bySetsid = await observe();
      expect(await countLaunchers(box)).toBe(0);
      await startLauncher(box);
      expect(await countLaunchers(box)).toBe(1);
      expect(await observe()).toEqual(bySetsid);
      expect(bySetsid[0]?.[0]).toEqual(EXITED);
      expect((await box.run(TRUE, NOTHING)).usage.memoryKb).toBeLessThan(5 * 1024);

      const conversation = talk(box, { command: ['/bin/cat'], limits });
      conversation.send(Buffer.from('hello\n'));
      conversation.endInput();
      expect((await conversation.facts).ending).toEqual(EXITED);
      expect(conversation.heard()).toContain('hello\n');
    });

    test.for(['SIGKILL', 'SIGSTOP'])(
      'programs still start after one has sent %s to the launcher',
      async (signal, context) => {
        needsPrograms(context, 'cc');
        const box = await newBox();
        await startLauncher(box);
        expect(await countLaunchers(box, signal)).toBe(1);
        expect(await countLaunchers(box)).toBe(0);
        await startLauncher(box);
        expect(await countLaunchers(box)).toBe(1);
      },
    );

    test.runIf(isolation === 'none')(
      'a program is not charged for a launcher that does not answer',
      async (context) => {
        needsPrograms(context, 'cc');
        const box = await newBox();
        await startLauncher(box);
        const { stdout } = await box.run({ command: ['/bin/sh', '-c', 'pgrep -x -P $PPID launcher'], limits }, NOTHING);
        const pid = Number(toText(stdout));
        expect(pid).toBeGreaterThan(1);
        process.kill(pid, 'SIGSTOP');
        const facts = await box.run({ command: ['/bin/sleep', '0.1'], limits: { ...limits, wallMs: 5000 } }, NOTHING);
        expect(facts.ending).toEqual(EXITED);
        expect(facts.usage.wallMs).toBeLessThan(5000);
      },
    );
  },
);
