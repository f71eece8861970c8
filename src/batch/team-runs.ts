import type { Outcome } from '../core/model/outcome.js';
import { once } from '../core/once.js';
import type { Executor } from '../core/run/run-units.js';
import type { Submission } from '../lms/submission.js';
import { fingerprint } from '../node/files/fingerprint.js';

/** A student who works alone is a group of one. */
export function groupByTeam(submissions: readonly Submission[]): Submission[][] {
  const groups = new Map<string | Submission, Submission[]>();
  for (const submission of submissions) once(groups, submission.team?.id ?? submission, () => []).push(submission);
  return [...groups.values()];
}

/**
 * The executor of one team, whose members share one run. Otherwise a program whose behaviour varies could give them
 * different scores. It holds the outcomes of its runs, so keep it only while the team is graded.
 */
export function teamExecutor(executor: Executor): Executor {
  const runs = new Map<string, Promise<Outcome[][]>>();
  return {
    ...executor,
    run(program, units, progress) {
      const key = fingerprint([program.entry, program.files, units.flat().map(({ id }) => id)]);
      return once(runs, key, () => executor.run(program, units, progress));
    },
  };
}
