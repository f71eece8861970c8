import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { openRunner, type RunnerOptions } from '../../../src/node/runners/open-runner.js';
import { folderWith } from '../../support/folder.js';
import { PYTHON } from './harness.js';

afterEach(() => vi.unstubAllEnvs());

async function opened(options: Omit<RunnerOptions, 'hide'>) {
  const runner = await openRunner({ ...options, hide: [] });
  await runner.close();
  return `${runner.isolation}, ${runner.supervised ? 'supervised' : 'portable'}`;
}

function useBubblewrap(shellCommand: string) {
  const folder = folderWith({ bwrap: `#!/bin/sh\n${shellCommand}\n` });
  chmodSync(join(folder, 'bwrap'), 0o755);
  vi.stubEnv('PATH', folder);
}

test('the portable runner is used without a working Python, or on request', async () => {
  expect(await opened({ isolation: 'auto' })).toBe('none, portable');
  expect(await opened({ isolation: 'none', python: { path: '/no/such/python', paths: [] } })).toBe('none, portable');
  vi.stubEnv('AVAL_RUNNER', 'portable');
  expect(await opened({ isolation: 'auto', python: PYTHON })).toBe('none, portable');
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test('without bubblewrap, auto falls back and sandbox says what to do', async () => {
    vi.stubEnv('PATH', folderWith());
    expect(await opened({ isolation: 'auto', python: PYTHON })).toBe('none, supervised');
    const attempt = opened({ isolation: 'sandbox', python: PYTHON });
    await expect(attempt).rejects.toThrow(/not installed.*apt install bubblewrap.*--isolation none/s);
  });

  test('the error that bubblewrap prints is shown', async () => {
    useBubblewrap('echo "bwrap: No permissions to create new namespace" >&2; exit 1');
    const attempt = opened({ isolation: 'sandbox', python: PYTHON });
    await expect(attempt).rejects.toThrow(/No permissions to create new namespace.*--isolation user/s);
  });

  test('an old bubblewrap is tried again without --size', async () => {
    useBubblewrap('case "$*" in *--size*) echo "bwrap: Unknown option --size";; *) echo "second try";; esac >&2');
    await expect(opened({ isolation: 'sandbox', python: PYTHON })).rejects.toThrow('second try');
  });

  test('a missing Python is named', async () => {
    await expect(opened({ isolation: 'user' })).rejects.toThrow('Python 3.8');
  });
});
