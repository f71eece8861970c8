import { defineCatalogue } from '../core/messages/catalogue.js';
import type { CompactResult } from '../core/model/compact-result.js';
import type { SubmissionScore } from '../core/model/results.js';
import type { Authors } from '../lms/teams/authors.js';
import type { Grading } from '../store/grading.js';
import { readSubmission } from '../store/gradings.js';
import { feedbackPage } from './html/feedback-page.js';

const messages = defineCatalogue(
  {
    ownGrade: "This is the score of your team's work, before any penalty or adjustment. Your own grade is in the LMS.",
  },
  {
    ownGrade:
      'Esta é a pontuação do trabalho da sua equipe, antes de descontos e ajustes. A sua nota está no ambiente da disciplina.',
  },
);

/** The one page that all the authors read. What the staff decided for only some members of a team is left out. */
export function authorsPage(report: string, grading: Grading, { team, members }: Authors<CompactResult>): string {
  const member = members.find(({ status }) => status !== 'excused') ?? members[0];
  const stored = readSubmission(report, grading, member);
  if (!team) return feedbackPage(grading, stored);
  const decided = ({ status, adjustments, score, lateness, comment }: SubmissionScore): string =>
    JSON.stringify([status, adjustments, score, lateness, comment]);
  const undecided = {
    adjustments: [],
    score: member.status === 'graded' ? member.rawScore : null,
    lateness: undefined,
    comment: messages[grading.feedback?.locale ?? 'en'].ownGrade,
  };
  const result = {
    ...stored.grade.result,
    ...(members.some((each) => decided(each) !== decided(member)) && undecided),
    id: team.id,
    student: { name: team.name === team.id ? undefined : team.name },
  };
  const counterexamples = grading.counterexamples?.flatMap((each) =>
    each.id === member.id ? [{ ...each, id: team.id }] : [],
  );
  return feedbackPage({ ...grading, counterexamples }, { ...stored, grade: { ...stored.grade, result } });
}
