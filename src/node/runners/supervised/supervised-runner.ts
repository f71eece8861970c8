import which from 'which';
import type { Isolation } from '../../../core/model/isolation.js';
import type { Runner } from '../../../core/runner.js';
import { packagePath } from '../../files/package.js';
import { OpenBoxes } from '../open-boxes.js';
import { type Obstacle, unavailable } from '../unavailable.js';
import { compileSupervisor } from './bytecode.js';
import { planLaunch } from './launch.js';
import { mountArguments } from './mounts.js';
import { type Recipe, SupervisorPool } from './pool.js';
import { SupervisedBox } from './supervised-box.js';

export interface Python {
  /** The resolved interpreter. */
  readonly path: string;
  /** The folders that it is installed in. */
  readonly paths: readonly string[];
}

type Cookbook = (toolchainPaths: readonly string[]) => Recipe;

/** Whether an isolation works is found out by starting a supervisor, which then serves the first box. */
export async function openSupervisedRunner(
  isolation: Isolation,
  python: Python | undefined,
  hide: readonly string[],
): Promise<Runner> {
  const refuse = (obstacle: Obstacle) => unavailable(isolation, obstacle);
  if (process.platform !== 'linux') throw refuse({ kind: 'not-linux' });
  if (!python) throw refuse({ kind: 'no-python' });
  if (isolation === 'user' && process.getuid?.() !== 0) throw refuse({ kind: 'not-root' });
  const bubblewrap = isolation === 'sandbox' ? which.sync('bwrap', { nothrow: true }) : undefined;
  if (bubblewrap === null) throw refuse({ kind: 'no-bubblewrap' });

  await compileSupervisor(python.path);
  const pool = new SupervisorPool();
  const cookbook = (sized: boolean): Cookbook =>
    bubblewrap
      ? sandboxRecipes(bubblewrap, sized, python, hide)
      : () => ({ key: '', plan: () => planLaunch(isolation, python.path, undefined) });
  let recipes = cookbook(true);
  let complaint = await tryOut(pool, recipes([]));
  if (complaint?.includes('--size')) {
    recipes = cookbook(false);
    complaint = await tryOut(pool, recipes([]));
  }
  if (complaint !== undefined) throw refuse({ kind: 'failed', complaint });

  const boxes = new OpenBoxes();
  return {
    isolation,
    supervised: true,
    async open({ files, toolchainPaths }) {
      const recipe = recipes(toolchainPaths);
      return boxes.add((onClosed) => new SupervisedBox(files, { pool, recipe, python: python.path, onClosed }));
    },
    async close() {
      await Promise.all([boxes.close(), pool.close()]);
    },
  };
}

function sandboxRecipes(bubblewrap: string, sized: boolean, python: Python, hide: readonly string[]): Cookbook {
  const known = new Map<string, Recipe>();
  return (toolchainPaths) => {
    const id = toolchainPaths.join('\0');
    let recipe = known.get(id);
    if (!recipe) {
      // aval's own folder holds the bundled suites' references, and a global install lies under /usr.
      const mounts = mountArguments([python.path, ...python.paths, ...toolchainPaths], [...hide, packagePath()]);
      recipe = {
        key: mounts.join('\0'),
        plan: () => planLaunch('sandbox', python.path, { bubblewrap, sized, mounts }),
      };
      known.set(id, recipe);
    }
    return recipe;
  };
}

/** Gives the reason, if no supervisor starts. */
async function tryOut(pool: SupervisorPool, recipe: Recipe): Promise<string | undefined> {
  const supervisor = pool.take(recipe);
  const impatience = setTimeout(() => supervisor.close(), 30_000);
  const ready = await supervisor.ready;
  clearTimeout(impatience);
  if (!ready) return supervisor.complaint || 'the supervisor did not start';
  pool.giveBack(recipe, supervisor);
  return undefined;
}
