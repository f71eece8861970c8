import { afterEach, expect, test, vi } from 'vitest';
import { findPython, startFindingPython } from '../../src/node/find-python.js';
import { folderWith } from '../support/folder.js';
import { needsPrograms } from '../support/needs.js';

afterEach(() => vi.unstubAllEnvs());

test('an early answer is used once', async (context) => {
  needsPrograms(context, 'python3');
  startFindingPython(undefined);
  vi.stubEnv('PATH', folderWith({}));
  expect(await findPython('sandbox')).toBeDefined();
  expect(await findPython('sandbox')).toBeUndefined();
});

test('an early answer is not used when programs run as another user', async (context) => {
  needsPrograms(context, 'python3');
  startFindingPython(undefined);
  vi.stubEnv('PATH', folderWith({}));
  expect(await findPython('user')).toBeUndefined();
});
