/**
 * A team hands in once, and each member gets a grade. So a team's attempt is repeated for each member, with `team` set.
 * If the members are not certain, those who may be members get an attempt with a doubt, which sends them to review.
 */
import type { Reason } from '../../core/model/reason.js';
import type { Team } from '../../core/model/results.js';
import type { Attempt } from '../downloads.js';

export interface Shared {
  readonly attempts: readonly Attempt[];
  readonly warnings?: readonly string[];
}

export function shareWith(ids: readonly string[], attempt: Attempt, team: Team): Attempt[] {
  return ids.map((id) => ({ ...attempt, id, student: undefined, team }));
}

/** These attempts have no files, because the files may be another team's. */
export function doubtFor(ids: readonly string[], { source, order, layout }: Attempt, doubt: Reason): Attempt[] {
  return ids.map((id) => ({ id, source, order, layout, files: [], doubt }));
}
