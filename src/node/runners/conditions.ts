/** What a program finds around it, the same under every runner. */
import { posix, win32 } from 'node:path';
import { MB } from '../../core/model/limits.js';
import type { Limits } from '../../core/model/test.js';
import { packagePath } from '../files/package.js';

export const STACK_KB = 128 * 1024;

/** A shell script that sets the stack's size and the largest file's, and then becomes the command. */
export const LAUNCHER = packagePath('src/node/runners/launch.sh');

/** The files and folders that one run may make. */
export const MAX_WRITTEN_ENTRIES = 10_000;

/** A program that leaves this much of a conversation unread gets no more of it. */
export const MAX_UNREAD_BYTES = 128 * MB;

/** What one run may write to files, beyond those that it was given. */
export function writableBytes(limits: Limits): number {
  return Math.max(64 * MB, 2 * limits.outputBytes);
}

/** The machine that programs run on. Tests pass another system's, to run its logic here. */
export interface System {
  readonly platform: NodeJS.Platform;
  readonly env: Readonly<Record<string, string | undefined>>;
}

export const THIS_SYSTEM: System = { platform: process.platform, env: process.env };

const FIXED = {
  TZ: 'UTC',
  PYTHONHASHSEED: '0',
  PYTHONDONTWRITEBYTECODE: '1',
  PYTHONUTF8: '1',
};

/** Nothing of the user's own environment is passed on, so that verdicts do not depend on it. */
export function environmentFor(executable: string, privateFolder: string, system: System): Record<string, string> {
  if (system.platform === 'win32') return windowsEnvironment(executable, privateFolder, system);
  const own = posix.isAbsolute(executable) ? [posix.dirname(executable)] : [];
  return {
    ...FIXED,
    PATH: [...new Set([...own, '/usr/local/bin', '/usr/bin', '/bin'])].join(':'),
    // macOS has no C.UTF-8 before version 15.
    LANG: system.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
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
    SystemRoot: root,
    ComSpec: win32.join(root, 'System32', 'cmd.exe'),
    ...Object.fromEntries(['HOME', 'USERPROFILE', 'TMPDIR', 'TEMP', 'TMP'].map((name) => [name, privateFolder])),
  };
}
