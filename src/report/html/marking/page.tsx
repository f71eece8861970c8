/** Makes the marking page, and the data that it asks for. */
import { describePartChecks, sayFindings } from '../../../core/describe.js';
import type { CompactResult } from '../../../core/model/compact-result.js';
import { entriesOf } from '../../../core/model/exercises.js';
import { withoutRubric } from '../../../core/score/score.js';
import { takesMarks } from '../../../marks/marked-class.js';
import type { MarkedClass } from '../../../marks/model.js';
import { fingerprint } from '../../../node/files/fingerprint.js';
import type { Grading } from '../../../store/grading.js';
import type { StoredSubmission } from '../../../store/gradings.js';
import type { Work } from '../../../store/marking.js';
import { renderDocument } from '../document.js';
import { sourceFiles } from '../source-files.js';
import { studentNamer } from '../student-names.js';
import type { ClassToMark, PageSettings, WorkEvidence } from './data.js';

export function markingPage(title: string, data: PageSettings): string {
  const files = { style: 'marking-style.css', script: 'marking-script.js' };
  return renderDocument(
    { locale: 'en', title: `${title}: marking`, ...files, data, usesServer: true },
    <>
      <noscript>This page needs JavaScript. Without it, you can mark in a sheet: see "aval export marking".</noscript>
      <div id="marking" />
    </>,
  );
}

export function classToMark({ suite, rubric, works }: MarkedClass, { results }: Grading, version: string): ClassToMark {
  const resultOf = new Map(results.submissions.map((result) => [result.id, result]));
  const nameOf = studentNamer(results.submissions);
  return {
    version,
    suite,
    title: results.suite.title ?? suite,
    rubric,
    notReady: works.filter(({ ids }) => ids.some((id) => awaitsReview(resultOf.get(id)))).length,
    works: works.map((work) => {
      const members = work.ids.flatMap((id) => resultOf.get(id) ?? []);
      const names = members.map(nameOf);
      const details = members.flatMap(({ id, student, team }) => [team?.name ?? team?.id, id, student?.key]);
      const parts = resultToMark(work, members)?.parts ?? [];
      return {
        ...work,
        key: fingerprint([suite, work.ids[0]]).slice(0, 16),
        name: names.join(', '),
        details: [...new Set(details)].filter((each) => each && !names.includes(each)).join(' · '),
        criteria: parts.flatMap(({ id, rubric }) => (rubric ? id : [])),
      };
    }),
  };
}

function awaitsReview(result: CompactResult | undefined): boolean {
  return result?.status === 'needs-review' && result.score === null && !takesMarks(result);
}

/** The result of one author whose grade the marks can change. The policy may excuse the other members of a team. */
export function resultToMark(work: Work, results: readonly CompactResult[]): CompactResult | undefined {
  return work.files ? results.find((result) => work.ids.includes(result.id) && takesMarks(result)) : undefined;
}

export function workEvidence(hash: string, { grade: { result, tests }, files }: StoredSubmission): WorkEvidence {
  const { rawScore, maxScore } = withoutRubric(result);
  const entries = entriesOf(result);
  return {
    files: hash,
    // The limit on size applies to each file alone, so that a large file of data does not hide the code.
    sources: files
      .toSorted((a, b) => Number(entries.includes(b.path)) - Number(entries.includes(a.path)))
      .flatMap((file) => sourceFiles([file], entries)),
    result,
    automatic: { points: rawScore, maxPoints: maxScore },
    tests: tests.map((test) => ({ test, explanations: sayFindings(test.outcome) })),
    checks: describePartChecks(result, 'en'),
  };
}
