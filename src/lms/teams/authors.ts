import type { SubmissionResult, Team } from '../../core/model/results.js';

/** Those who handed in one piece of work: a team, or one student. */
export interface Authors {
  readonly team?: Team;
  readonly members: readonly [SubmissionResult, ...SubmissionResult[]];
}

/** In the order of each one's first member. */
export function authorsOf(results: readonly SubmissionResult[]): Authors[] {
  const authors = new Map<string | SubmissionResult, Authors>();
  for (const result of results) {
    const { team } = result;
    const earlier = team && authors.get(team.id);
    authors.set(team?.id ?? result, { team, members: earlier ? [...earlier.members, result] : [result] });
  }
  return [...authors.values()];
}
