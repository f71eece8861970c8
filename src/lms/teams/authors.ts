import type { SubmissionScore, Team } from '../../core/model/results.js';

/** Those who handed in one piece of work: a team, or one student. */
export interface Authors<Member = SubmissionScore> {
  readonly team?: Team;
  readonly members: readonly [Member, ...Member[]];
}

/** In the order of each one's first member. */
export function authorsOf<Member extends SubmissionScore>(results: readonly Member[]): Authors<Member>[] {
  const authors = new Map<string | Member, Authors<Member>>();
  for (const result of results) {
    const { team } = result;
    const earlier = team && authors.get(team.id);
    authors.set(team?.id ?? result, { team, members: earlier ? [...earlier.members, result] : [result] });
  }
  return [...authors.values()];
}
