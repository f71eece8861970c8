/**
 * The rules that decide which worker takes which jobs. Workers and coordinators both apply them. A worker never opens a
 * job queue that it declines, so declining uses none of a job's attempts and needs no polling.
 *
 * A batch uses one isolation and one version of each toolchain, because they are part of the key of a stored result,
 * and because all students must be graded with the same compiler.
 */

import { toolsOf } from '../core/languages/command.js';
import type { Language } from '../core/model/program.js';
import { ISOLATIONS, type IsolationSetting } from '../core/runner.js';
import { sum } from '../core/score/points.js';
import { BUILD_ID } from '../node/files/package.js';
import type { QueueInfo, Requirements, WorkerInfo } from './messages.js';

/** Languages that differ only in their flags have one toolchain. */
export function toolchainName(language: Language): string {
  return toolsOf(language).join('+');
}

/** Undefined until the worker has checked for the toolchain. */
export function versionOn(worker: WorkerInfo, toolchain: string): string | null | undefined {
  return Object.hasOwn(worker.toolchains, toolchain) ? worker.toolchains[toolchain] : undefined;
}

/** Why a worker declines a whole batch. Undefined if it accepts the batch. */
export function batchMismatch(worker: Requirements, batch: Requirements): string | undefined {
  if (worker.build !== batch.build) return `it runs aval ${worker.build}, and the batch is for aval ${batch.build}`;
  if (worker.isolation !== batch.isolation)
    return `its isolation is "${worker.isolation}", and the batch is for "${batch.isolation}"`;
  if (worker.supervised === batch.supervised) return undefined;
  return `it ${worker.supervised ? 'measures' : 'cannot measure'} CPU time and memory, unlike the batch's other workers`;
}

/** Why a worker declines one job queue of a batch. Undefined if it has the right toolchains. */
export function toolchainMismatch(worker: WorkerInfo, { needs }: QueueInfo): string | undefined {
  for (const { language, version } of needs) {
    const own = versionOn(worker, toolchainName(language));
    if (own === version) continue;
    return own ? `it has ${own}, and the batch is for ${version}` : `it has no ${toolchainName(language)}`;
  }
  return undefined;
}

/** Prefers the requested isolation, then the strongest one above it. Undefined when no worker is suitable. */
export function chooseRequirements(
  workers: readonly WorkerInfo[],
  requested: IsolationSetting,
): Requirements | undefined {
  const least = requested === 'auto' ? 0 : ISOLATIONS.indexOf(requested);
  const chosen = best(
    workers.filter(({ build, isolation }) => build === BUILD_ID && ISOLATIONS.indexOf(isolation) >= least),
    ({ isolation, supervised }) => [Number(isolation === requested), ISOLATIONS.indexOf(isolation), Number(supervised)],
  );
  return chosen && { build: chosen.build, isolation: chosen.isolation, supervised: chosen.supervised };
}

/**
 * Prefers the version of the stored results. Next it prefers a worker that also has the versions already chosen,
 * because a job may need the checker's toolchain too. Last, it prefers the version that can run the most jobs at once.
 */
export function chooseVersion(
  workers: readonly WorkerInfo[],
  toolchain: string,
  stored: string | undefined,
  chosen: ReadonlyMap<string, string>,
): string | undefined {
  const candidates = workers.flatMap((worker) => {
    const version = versionOn(worker, toolchain);
    return typeof version === 'string' ? [{ worker, version }] : [];
  });
  return best(
    candidates.toSorted((a, b) => Number(a.version < b.version) - Number(a.version > b.version)),
    ({ worker, version }) => [
      Number(version === stored),
      [...chosen].filter(([name, each]) => versionOn(worker, name) === each).length,
      sum(candidates.filter((other) => other.version === version).map((other) => other.worker.jobs)),
    ],
  )?.version;
}

/** The first item with the highest ranks. Ranks are compared in order, so a later one only breaks ties. */
function best<Item>(items: readonly Item[], ranksOf: (item: Item) => readonly number[]): Item | undefined {
  return items
    .map((item) => ({ item, ranks: ranksOf(item) }))
    .sort((a, b) => b.ranks.map((rank, at) => rank - (a.ranks[at] ?? 0)).find(Boolean) ?? 0)[0]?.item;
}
