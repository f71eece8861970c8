/**
 * A batch is judged under one isolation and one version of each toolchain, since stored results are filed under
 * those, and since two students must not be held to different compilers. These choose which.
 */

import { ISOLATIONS, type IsolationSetting } from '../core/model/isolation.js';
import { BUILD_ID } from '../node/files/package.js';
import { type Offer, type Terms, versionOn } from './notices.js';

/** The isolation asked for, or failing that the strongest on offer above it. Undefined when no worker will do. */
export function chooseTerms(workers: readonly Offer[], asked: IsolationSetting): Terms | undefined {
  const least = asked === 'auto' ? 0 : ISOLATIONS.indexOf(asked);
  const chosen = best(
    workers.filter(({ build, isolation }) => build === BUILD_ID && ISOLATIONS.indexOf(isolation) >= least),
    ({ isolation, supervised }) => [Number(isolation === asked), ISOLATIONS.indexOf(isolation), Number(supervised)],
  );
  return chosen && { build: chosen.build, isolation: chosen.isolation, supervised: chosen.supervised };
}

/**
 * The version that the stored results have, if any worker has it. Otherwise the one that the most jobs can run, where
 * a worker that also has the versions chosen so far comes first: a job may need the checker's toolchain as well.
 */
export function chooseVersion(
  workers: readonly Offer[],
  toolchain: string,
  stored: string | undefined,
  chosen: ReadonlyMap<string, string>,
): string | undefined {
  const able = workers.flatMap((worker) => {
    const version = versionOn(worker, toolchain);
    return typeof version === 'string' ? [{ worker, version }] : [];
  });
  return best(
    able.toSorted((a, b) => Number(a.version < b.version) - Number(a.version > b.version)),
    ({ worker, version }) => [
      Number(version === stored),
      [...chosen].filter(([name, each]) => versionOn(worker, name) === each).length,
      able.reduce((jobs, other) => jobs + (other.version === version ? other.worker.jobs : 0), 0),
    ],
  )?.version;
}

/** The first of those with the highest marks, where each mark only breaks the ties of those before it. */
function best<Item>(items: readonly Item[], marksOf: (item: Item) => readonly number[]): Item | undefined {
  return items
    .map((item) => ({ item, marks: marksOf(item) }))
    .sort((a, b) => b.marks.map((mark, at) => mark - (a.marks[at] ?? 0)).find(Boolean) ?? 0)[0]?.item;
}
