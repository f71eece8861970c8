/** The command that starts a supervisor, under each isolation. */
import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { MB } from '../../../core/model/limits.js';
import type { Isolation } from '../../../core/runner.js';
import { packagePath } from '../../files/package.js';
import { LAUNCHER, STACK_KB, USER_NAME } from '../conditions.js';
import { borrowUid, returnUid } from './box-users.js';

export const SUPERVISOR_CODE = packagePath('src/node/runners/supervisor');
const SANDBOX_CODE = '/.aval';
const SANDBOX_WORK = '/box';
const SANDBOX_HOME = '/tmp';
const SANDBOX_HOST = 'aval';

/** A shell script that gives bubblewrap the text of these files of /etc, on the descriptors from 4. */
const NAME_FILES_SCRIPT = packagePath('src/node/runners/supervised/name-files.sh');
const NAME_FILES = ['passwd', 'group', 'hosts', 'nsswitch.conf'];

/** Only a fallback: the supervisor enforces a much lower limit on written bytes. */
const TMPFS_BYTES = 2048 * MB;

export interface Sandbox {
  readonly bubblewrap: string;
  /** Bubblewrap has `--size` from version 0.7. */
  readonly sized: boolean;
  readonly mounts: readonly string[];
}

export interface Launch {
  readonly command: readonly string[];
  /** A program's HOME and TMPDIR. */
  readonly privateFolder: string;
  /** The folder that the supervisor makes outside a sandbox, and leaves behind if it is killed. */
  readonly ownFolder?: string;
  /** Must be called after the supervisor has exited. */
  release(): void;
}

export function planLaunch(isolation: Isolation, python: string, sandbox: Sandbox | undefined): Launch {
  const ownUid = process.getuid?.() ?? 0;
  const uid = ownUid === 0 && isolation !== 'none' ? borrowUid() : ownUid;
  const release = () => returnUid(uid);
  // The stack size must be set before Python starts, so that it also applies to threads.
  const launcher = ['/bin/sh', LAUNCHER, String(STACK_KB), 'unlimited'];
  const supervisor = (code: string, folder: string) => [
    ...[python, '-S', '-s', '-B', join(code, 'supervise.py')],
    ...[isolation, String(uid), folder],
  ];
  if (sandbox) {
    const gid = ownUid === 0 ? uid : (process.getgid?.() ?? uid);
    const names = ['/bin/sh', NAME_FILES_SCRIPT, USER_NAME, String(uid), String(gid), SANDBOX_HOME, SANDBOX_HOST];
    const confined = [...bubblewrap(sandbox, ownUid === 0), ...supervisor(SANDBOX_CODE, SANDBOX_WORK)];
    return { command: [...launcher, ...names, ...confined], privateFolder: SANDBOX_HOME, release };
  }
  const ownFolder = resolve(tmpdir(), `aval-box-${randomBytes(8).toString('hex')}`);
  const command = [...launcher, ...supervisor(SUPERVISOR_CODE, ownFolder)];
  return { command, privateFolder: join(ownFolder, 'tmp'), ownFolder, release };
}

function bubblewrap(sandbox: Sandbox, asRoot: boolean): string[] {
  // In a user namespace root would still be root, and the process limit does not apply to root. So the supervisor gets
  // these capabilities, uses them to switch to another uid, and then drops them.
  const rights = ['CAP_SETUID', 'CAP_SETGID', 'CAP_CHOWN', 'CAP_DAC_OVERRIDE'].flatMap((name) => ['--cap-add', name]);
  const tmpfs = (path: string) => [...(sandbox.sized ? ['--size', String(TMPFS_BYTES)] : []), '--tmpfs', path];
  return [
    sandbox.bubblewrap,
    ...(asRoot ? ['--cap-drop', 'ALL', ...rights] : ['--unshare-user']),
    ...['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ...['--hostname', SANDBOX_HOST, '--as-pid-1', '--die-with-parent', '--new-session'],
    ...['--proc', '/proc', '--dev', '/dev', ...[SANDBOX_WORK, '/tmp', '/dev/shm'].flatMap(tmpfs)],
    ...['--dir', '/etc', ...NAME_FILES.flatMap((name, at) => ['--file', String(4 + at), `/etc/${name}`])],
    ...sandbox.mounts,
    ...['--ro-bind', SUPERVISOR_CODE, SANDBOX_CODE, '--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/'],
  ];
}
