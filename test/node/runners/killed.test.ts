import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { openSupervisedRunner } from '../../../src/node/runners/supervised/supervised-runner.js';
import { folderWith } from '../../support/folder.js';
import { FIXTURES, IS_ROOT, isRunning, PATIENTLY, PYTHON, useRunner } from './harness.js';

describe.for(IS_ROOT ? (['sandbox', 'user', 'none'] as const) : (['sandbox', 'none'] as const))('%s', (isolation) => {
  useRunner(() => openSupervisedRunner(isolation, PYTHON, []));

  test('kill -9 of aval leaves no process and no folder', async () => {
    const [mark, temporary] = [randomUUID(), folderWith()];
    chmodSync(temporary, 0o755);
    const args = [join(FIXTURES, 'holds_a_run_open.ts'), isolation, mark, PYTHON.path, ...PYTHON.paths];
    const aval = execa(process.execPath, ['--import', 'tsx', ...args], { env: { TMPDIR: temporary }, reject: false });
    await Promise.race([once(aval.stdout, 'data'), aval]);
    aval.kill('SIGKILL');
    expect(await aval).toMatchObject({ stdout: expect.stringContaining('started'), signal: 'SIGKILL' });
    await expect.poll(() => isRunning(mark), PATIENTLY).toBe(false);
    await expect.poll(() => readdirSync(temporary).filter((name) => name.startsWith('aval')), PATIENTLY).toEqual([]);
  });
});
