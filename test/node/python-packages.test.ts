import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { unseenModuleFolder } from '../../src/core/host.js';
import { withHost } from '../../src/node/host.js';
import { describePackages } from '../../src/node/python-packages.js';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { PYTHON } from './runners/harness.js';

const INSTALLED = {
  'site-packages/plots/__init__.py': '',
  'site-packages/plots-1.0.dist-info/RECORD': 'plots/__init__.py,,\n../../bin/plots,sha256=a,1\n',
  'site-packages/local/__init__.py': '',
  'site-packages/local-1.0.dist-info/RECORD': 'local/__init__.py,,\n',
  'site-packages/local-1.0.dist-info/direct_url.json': '{}',
  'site-packages/loose.py': '',
  'site-packages/copied/inner/part.py': '',
  'site-packages/paths.pth': '',
  'project/edited/__init__.py': '',
};

function describeWith(changes: Record<string, string> = {}) {
  const root = folderWith({ ...INSTALLED, ...changes });
  return describePackages(['site-packages', 'project', 'absent.zip'].map((name) => join(root, name)));
}

test('the description is short, and absent without packages', () => {
  expect(describeWith()).toMatch(/^5 packages \([0-9a-f]{8}\)$/);
  expect(describePackages([folderWith()])).toBeUndefined();
});

test.for<[string, boolean]>([
  ['site-packages/plots-1.1.dist-info/RECORD', true],
  ['site-packages/fast.cpython-311-x86_64-linux-gnu.so', true],
  ['site-packages/loose.py', true],
  ['site-packages/copied/inner/part.py', true],
  ['site-packages/local/__init__.py', true],
  ['site-packages/paths.pth', true],
  ['project/edited/__init__.py', true],
  ['site-packages/__pycache__/loose.cpython-311.pyc', false],
  ['site-packages/copied/__pycache__/part.cpython-311.pyc', false],
  ['site-packages/plots-1.0.dist-info/INSTALLER', false],
  ['project/submissions/s001.py', false],
])('writing %s changes the description: %s', ([path, changes]) => {
  expect(describeWith({ [path]: 'new' }) !== describeWith()).toBe(changes);
});

test.runIf(process.platform === 'linux')('modules that only the user can import are named', async () => {
  const { stdout: site } = await execa(PYTHON.path, ['-c', 'import site; print(site.getusersitepackages())'], {
    env: { PYTHONUSERBASE: '/' },
  });
  const base = folderWith({ [`${site}/only_mine/__init__.py`]: '', 'extra/on_my_path.py': '', 'bin/.keep': '' });
  symlinkSync(PYTHON.path, join(base, 'bin/python3'));
  const env = { PYTHONUSERBASE: base, PYTHONPATH: join(base, 'extra'), PATH: join(base, 'bin') };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const folders = await withHost({ isolation: 'none' }, [], (host) =>
    Promise.all(['only_mine.part', 'on_my_path', 'nowhere'].map((name) => unseenModuleFolder(host, name))),
  );
  expect(folders).toEqual([join(base, site), env.PYTHONPATH, undefined]);
  expect((await aval(['doctor'], { env })).stdout).toMatch(/Programs cannot import.*only_mine.*on_my_path/s);
});
