/** The environment and the fixed limits of a program. They are the same under every runner. */
import { posix, win32 } from 'node:path';
import { MB } from '../../core/model/limits.js';
import type { Limits } from '../../core/model/test.js';
import { packagePath } from '../files/package.js';

export const STACK_KB = 128 * 1024;

/** A shell script that limits the stack size and the file size, and then executes the command. */
export const LAUNCHER = packagePath('src/node/runners/launch.sh');

/** How many files and folders one run may create. */
export const MAX_WRITTEN_ENTRIES = 10_000;

/** When a program has this much unread input in a conversation, aval stops reading from the other side. */
export const MAX_UNREAD_BYTES = 16 * MB;

/** How much one run may write to files, in addition to the files that it was given. */
export function writableBytes(limits: Limits): number {
  return Math.max(64 * MB, 2 * limits.outputBytes);
}

/** The operating system that programs run on. Tests pass a different one, to check the code for Windows and macOS. */
export interface System {
  readonly platform: NodeJS.Platform;
  readonly env: Readonly<Record<string, string | undefined>>;
}

export const THIS_SYSTEM: System = { platform: process.platform, env: process.env };

/** The name that programs find for their user, whoever runs aval. */
export const USER_NAME = 'student';

const FIXED = {
  TZ: 'UTC',
  PYTHONHASHSEED: '0',
  PYTHONDONTWRITEBYTECODE: '1',
  PYTHONUTF8: '1',
};

/** The user's environment variables are not passed on, so that verdicts do not depend on them. */
export function environmentFor(executable: string, privateFolder: string, system: System): Record<string, string> {
  if (system.platform === 'win32') return windowsEnvironment(executable, privateFolder, system);
  const own = posix.isAbsolute(executable) ? [posix.dirname(executable)] : [];
  return {
    ...FIXED,
    PATH: [...new Set([...own, '/usr/local/bin', '/usr/bin', '/bin'])].join(':'),
    // macOS has no C.UTF-8 before version 15.
    LANG: system.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    USER: USER_NAME,
    LOGNAME: USER_NAME,
    HOME: privateFolder,
    TMPDIR: privateFolder,
  };
}

export function systemRoot(system: System): string {
  return system.env.SystemRoot ?? system.env.SYSTEMROOT ?? 'C:\\Windows';
}

function windowsEnvironment(executable: string, privateFolder: string, system: System): Record<string, string> {
  const root = systemRoot(system);
  // A program built by MinGW finds its runtime's DLLs only on the user's PATH.
  const first = win32.isAbsolute(executable) ? win32.dirname(executable) : (system.env.PATH ?? system.env.Path);
  return {
    ...FIXED,
    PATH: [...(first ? [first] : []), win32.join(root, 'System32'), root].join(';'),
    PATHEXT: '.COM;.EXE;.BAT;.CMD',
    USERNAME: USER_NAME,
    SystemRoot: root,
    ComSpec: win32.join(root, 'System32', 'cmd.exe'),
    ...Object.fromEntries(['HOME', 'USERPROFILE', 'TMPDIR', 'TEMP', 'TMP'].map((name) => [name, privateFolder])),
  };
}
