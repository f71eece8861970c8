import type { Outcome } from '../core/model/outcome.js';
import type { Team } from '../core/model/results.js';
import { once } from '../core/once.js';
import type { Executor } from '../core/run/run-units.js';
import { fingerprint } from '../node/files/fingerprint.js';

/** The members of a team share one run. Otherwise a program whose behaviour varies could give them different scores. */
export function teamExecutors(executor: Executor): (team: Team | undefined) => Executor {
  const runs = new Map<string, Promise<Outcome[][]>>();
  return (team) =>
    team === undefined
      ? executor
      : {
          ...executor,
          run(program, units, progress) {
            const key = fingerprint([team.id, program.entry, program.files, units.flat().map(({ id }) => id)]);
            return once(runs, key, () => executor.run(program, units, progress));
          },
        };
}
