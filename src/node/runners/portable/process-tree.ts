/** Ending a program together with what it started, always by process id. */
import { win32 } from 'node:path';
import { execa } from 'execa';
import { ignoreErrors } from '../../ignore-errors.js';
import { type System, systemRoot } from '../conditions.js';

export interface ProcessTree {
  /** While the program runs. */
  end(pid: number): Promise<void>;
  /** Once the program has ended. */
  endOrphans(pid: number): void;
  /** The slower search, for when something still holds the program's output. */
  searchAndEndOrphans(pid: number, startedAt: Date, endedAt: Date): Promise<void>;
}

/** Runs one of the system's own tools, and gives what it printed: nothing, if it failed. */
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
    // An orphan keeps its parent's id, which Windows soon gives to another process: hence the dates.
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
