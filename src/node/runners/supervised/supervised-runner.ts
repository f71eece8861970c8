import { realpathSync } from 'node:fs';
import which from 'which';
import type { Tool } from '../../../core/host.js';
import { once } from '../../../core/once.js';
import type { Isolation, Runner } from '../../../core/runner.js';
import { packagePath } from '../../files/package.js';
import { manageBoxes } from '../boxes.js';
import { unavailable } from '../unavailable.js';
import { compileSupervisor } from './bytecode.js';
import { planLaunch } from './launch.js';
import { mountArguments } from './mounts.js';
import { SupervisorPool, type SupervisorSpec } from './pool.js';
import { SupervisedBox } from './supervised-box.js';

export type Python = Pick<Tool, 'path' | 'paths'>;

/** Checks that the isolation works by starting a supervisor, which is then used for the first box. */
export async function openSupervisedRunner(
  isolation: Isolation,
  python: Python | undefined,
  hide: readonly string[],
): Promise<Runner> {
  if (process.platform !== 'linux') throw unavailable(isolation, 'not-linux');
  if (!python) throw unavailable(isolation, 'no-python');
  if (isolation === 'user' && process.getuid?.() !== 0) throw unavailable(isolation, 'not-root');
  const bubblewrap = isolation === 'sandbox' ? which.sync('bwrap', { nothrow: true }) : undefined;
  if (bubblewrap === null) throw unavailable(isolation, 'no-bubblewrap');

  await compileSupervisor(python.path);
  const pool = new SupervisorPool();
  const knownMounts = new Map<string, string[]>();
  let sized = true;
  const specFor = (toolchainPaths: readonly string[]): SupervisorSpec => {
    if (!bubblewrap) return { key: '', plan: () => planLaunch(isolation, python.path, undefined) };
    // aval's own folder is hidden: it holds the reference programs of the bundled suites, and may be under /usr.
    const mounts = once(knownMounts, toolchainPaths.join('\0'), () =>
      mountArguments([python.path, ...python.paths, ...toolchainPaths], [...hide, packagePath()]),
    );
    return { key: mounts.join('\0'), plan: () => planLaunch(isolation, python.path, { bubblewrap, sized, mounts }) };
  };
  let cause = await tryToStart(pool, specFor([]));
  if (cause?.includes('--size')) {
    sized = false;
    cause = await tryToStart(pool, specFor([]));
  }
  if (cause !== undefined) throw unavailable(isolation, { cause, bubblewrap: bubblewrap && realpathSync(bubblewrap) });

  const boxes = manageBoxes(
    ({ toolchainPaths }) => new SupervisedBox(pool, specFor(toolchainPaths), python.path, !bubblewrap),
  );
  return {
    isolation,
    supervised: true,
    open: boxes.open,
    async close() {
      await Promise.all([boxes.close(), pool.close()]);
    },
  };
}

/** Returns the cause if the supervisor fails to start. */
async function tryToStart(pool: SupervisorPool, spec: SupervisorSpec): Promise<string | undefined> {
  const supervisor = pool.take(spec);
  const timer = setTimeout(() => supervisor.close(), 30_000);
  const ready = await supervisor.ready;
  clearTimeout(timer);
  if (!ready) return supervisor.lastErrorLine || 'the supervisor did not start';
  pool.giveBack(spec, supervisor);
  return undefined;
}
