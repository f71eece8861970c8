/** Kills a program and the processes that it started, always by process id. */
import { win32 } from 'node:path';
import { execa } from 'execa';
import { ignoreErrors } from '../../ignore-errors.js';
import { type System, systemRoot } from '../conditions.js';

export interface ProcessTree {
  /** Kills a running program and its descendants. */
  end(pid: number): Promise<void>;
  /** Kills the processes that are left after the program has ended. */
  endOrphans(pid: number): void;
  /** A slower search for those processes. It is used when one of them still has the program's output open. */
  searchAndEndOrphans(pid: number, startedAt: Date, endedAt: Date): Promise<void>;
}

/** Runs a tool of the operating system. Returns its output, or the empty string if it failed. */
export type RunTool = (file: string, args: readonly string[]) => Promise<string>;

export function processTreeFor(system: System, runTool: RunTool = runSystemTool): ProcessTree {
  return system.platform === 'win32' ? windowsTree(system, runTool) : posixTree(runTool);
}

/** The program leads a process group. Descendants that left the group are found through their parents. */
function posixTree(runTool: RunTool): ProcessTree {
  return {
    async end(pid) {
      sendSignal(-pid, 'SIGSTOP');
      const table = numberRows(await runTool('/bin/ps', ['-A', '-o', 'pid=', '-o', 'ppid=']));
      const descendants = new Set([pid]);
      for (const member of descendants) {
        for (const [child, parent] of table) if (child && parent === member) descendants.add(child);
      }
      descendants.delete(pid);
      for (const target of [-pid, ...descendants]) sendSignal(target, 'SIGKILL');
    },
    endOrphans: (pid) => sendSignal(-pid, 'SIGKILL'),
    searchAndEndOrphans: async (pid) => sendSignal(-pid, 'SIGKILL'),
  };
}

function windowsTree(system: System, runTool: RunTool): ProcessTree {
  const tools = win32.join(systemRoot(system), 'System32');
  const end = async (pid: number) => {
    await runTool(win32.join(tools, 'taskkill.exe'), ['/PID', String(pid), '/T', '/F']);
  };
  return {
    end,
    endOrphans() {},
    // An orphan keeps its parent's id, but Windows soon reuses that id. So the creation dates are checked too.
    async searchAndEndOrphans(pid, startedAt, endedAt) {
      const filter = `ParentProcessId=${pid} AND CreationDate>='${cimDate(startedAt)}' AND CreationDate<='${cimDate(endedAt)}'`;
      const listing = await runTool(win32.join(tools, 'WindowsPowerShell', 'v1.0', 'powershell.exe'), [
        '-NoProfile',
        '-Command',
        `(Get-CimInstance Win32_Process -Filter "${filter}").ProcessId`,
      ]);
      for (const [orphan] of numberRows(listing)) if (orphan) await end(orphan);
    },
  };
}

function cimDate(date: Date): string {
  return `${date.toISOString().replace(/[-:TZ]/g, '')}000+000`;
}

function numberRows(text: string): number[][] {
  return text.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
}

/** A negative id means a process group. It is not an error if the process has already ended. */
export function sendSignal(pid: number, name: NodeJS.Signals): void {
  ignoreErrors(() => process.kill(pid, name));
}

async function runSystemTool(file: string, args: readonly string[]): Promise<string> {
  const result = await execa(file, args, { reject: false, stdin: 'ignore', timeout: 10_000 });
  return result.failed ? '' : result.stdout;
}
