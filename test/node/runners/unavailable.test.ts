import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unavailable } from '../../../src/node/runners/unavailable.js';
import { aval } from '../../support/aval.js';
import { folderWith } from '../../support/folder.js';
import { fixture } from '../../support/judge.js';
import { suiteWith } from '../../support/plain.js';
import { PYTHON } from './harness.js';

const APPARMOR = 'kernel.apparmor_restrict_unprivileged_userns';
const LOOPBACK = 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted';
const UID_MAP = 'bwrap: setting up uid map: Permission denied';
const REFUSED = 'bwrap: No permissions to create new namespace';

test.for<[string, Record<string, string>, RegExp]>([
  [LOOPBACK, { [APPARMOR]: '1' }, /AppArmor restricts.*\n.*"\/opt\/bwrap".*userns.*\n.*apparmor_parser.*\nTo run/],
  [UID_MAP, { [APPARMOR]: '1', 'kernel.unprivileged_userns_clone': '1' }, /AppArmor restricts/],
  [UID_MAP, {}, /AppArmor may restrict.*--isolation user/s],
  [UID_MAP, { [APPARMOR]: '0' }, /denied\nThis machine may forbid/],
  [REFUSED, { [APPARMOR]: '1' }, /namespace\nThis machine may forbid/],
  [REFUSED, { 'kernel.unprivileged_userns_clone': '0' }, /echo kernel.unprivileged_userns_clone=1 /],
  ['bwrap: Creating new namespace failed', { 'user.max_user_namespaces': '0' }, /user.max_user_namespaces=15000/],
  ['bwrap: Unknown option --as-pid-1', { [APPARMOR]: '1' }, /as-pid-1\nTo run/],
])('the remedy for "%s" with %o', ([cause, settings, remedy]) => {
  const { text } = unavailable('sandbox', { cause, bubblewrap: '/opt/bwrap' }, (name) => settings[name]);
  expect(text.en).toMatch(remedy);
  expect(text.en + text['pt-BR']).not.toContain('install');
});

test.for(['not-linux', 'no-python', 'not-root'] as const)('%s is no reason to install bubblewrap', (obstacle) => {
  expect(unavailable('user', obstacle).text.en).not.toContain('bubblewrap');
});

test.runIf(process.platform === 'linux')('auto says once that it runs unconfined, and none does not', async () => {
  const PATH = folderWith();
  symlinkSync(PYTHON.path, join(PATH, 'python3'));
  const check = (...flags: string[]) =>
    aval(['check', suiteWith(), fixture('plain/doubles.py'), ...flags], { env: { PATH } });
  expect(await check()).toMatchObject({ exitCode: 0, stderr: expect.stringMatching(/^[^\n]*run unconfined[^\n]*$/) });
  expect(await check('--isolation=none')).toMatchObject({ exitCode: 0, stderr: '' });
});
