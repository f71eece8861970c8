import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findTool } from '../../src/node/toolchain.js';
import { folderWith } from '../support/folder.js';
import { PYTHON } from './runners/harness.js';

// `which` cannot see an alias of the Microsoft Store, although the system can start it.
vi.mock('which', () => ({ default: { sync: () => null } }));

test.skipIf(process.platform === 'win32').for(['python', 'py'])('on Windows, %s is started by name', async (name) => {
  const folder = folderWith();
  symlinkSync(PYTHON.path, join(folder, name));
  vi.stubEnv('PATH', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await findTool('python3', { platform: 'win32' }))?.path).toBe(join(folder, name));
});
