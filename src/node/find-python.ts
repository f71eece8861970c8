/** Every host needs Python. Finding it can take over 100 ms, in which a command can load the rest of aval. */
import type { Tool } from '../core/host.js';
import type { IsolationSetting } from '../core/runner.js';
import { findTool } from './toolchain.js';

let early: { readonly forOthers: boolean; readonly python: Promise<Tool | undefined> } | undefined;

export function startFindingPython(isolation: IsolationSetting | undefined): void {
  early = { forOthers: isolation === 'user', python: findPython(isolation) };
  // The command may end before it opens a host.
  early.python.catch(() => {});
}

/** An early answer is used only once, because Python and its packages can change while `check --watch` runs. */
export function findPython(isolation: IsolationSetting | undefined): Promise<Tool | undefined> {
  const forOthers = isolation === 'user';
  const started = early?.forOthers === forOthers ? early.python : undefined;
  early = undefined;
  return started ?? findTool('python3', { forOthers });
}
