/**
 * Writes `index.html`, and for each student a feedback page and the evidence that the class page loads on demand.
 *
 * The name of an evidence file is a hash of all the data from which it and the student's page are made. Outdated
 * evidence files are removed first, and each new one is written after its page. So if an evidence file exists, its page
 * is up to date, even when an earlier run was interrupted.
 */
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from '../core/once.js';
import type { Insights } from '../insights/insights.js';
import { digest } from '../node/files/fingerprint.js';
import { BUILD_ID } from '../node/files/package.js';
import { listFolder } from '../node/files/read.js';
import { writeAtomically, writeError } from '../node/files/write.js';
import type { Grading } from '../store/grading.js';
import { gradingNumbers, readGrading, readSubmission } from '../store/gradings.js';
import type { ClassData } from './html/class-data.js';
import { classPage, evidenceScript, type StudentFiles } from './html/class-page.js';
import { feedbackPage } from './html/feedback-page.js';
import { pageNamer } from './html/page-names.js';

const EVIDENCE_NAME = /^[0-9a-f]{24}\.js$/;

export function publishPages(
  out: string,
  grading: Grading,
  insights: Insights,
  similarity?: ClassData['similarity'],
): void {
  const students = nameFiles(grading);
  const evidence = removeStaleFiles(
    join(out, 'evidence'),
    students.map((student) => student.evidence),
    (name) => EVIDENCE_NAME.test(name),
  );
  const earlierPages = new Map<string, Set<string>>();
  const pages = removeStaleFiles(
    join(out, 'feedback'),
    students.map((student) => student.page),
    (name) => once(earlierPages, out, () => pagesOfKeptGradings(out)).has(name),
  );
  for (const student of students) {
    if (evidence.has(student.evidence) && pages.has(student.page)) continue;
    const stored = readSubmission(out, grading, student.result);
    writePage(join(out, 'feedback'), student.page, feedbackPage(grading, stored));
    writePage(join(out, 'evidence'), student.evidence, evidenceScript(student.evidence, grading, stored));
  }
  writeAtomically(join(out, 'index.html'), classPage(grading, insights, students, { similarity }));
}

/** Writes `index.html` again, with its section on similar code. */
export function publishSimilarity(
  out: string,
  grading: Grading,
  insights: Insights,
  similarity: ClassData['similarity'],
): void {
  writeAtomically(join(out, 'index.html'), classPage(grading, insights, nameFiles(grading), { similarity }));
}

function nameFiles({ results, tests, feedback, records, counterexamples = [] }: Grading): StudentFiles[] {
  // `fingerprint` would take ten times as long. Here a different order of keys only makes us write the files again.
  const hash = (...parts: unknown[]): string => digest(Buffer.from(JSON.stringify(parts))).slice(0, 24);
  const shared = hash(BUILD_ID, results.suite, tests, feedback);
  const recordNames = new Map(records.map(({ id, name }) => [id, name]));
  const counterexampleOf = new Map(counterexamples.map((counterexample) => [counterexample.id, counterexample]));
  const pageOf = pageNamer(results.submissions.map(({ id }) => id));
  return results.submissions.map((result) => {
    const page = pageOf(result.id);
    return {
      result,
      page,
      evidence: `${hash(shared, page, result, recordNames.get(result.id), counterexampleOf.get(result.id))}.js`,
    };
  });
}

function pagesOfKeptGradings(out: string): Set<string> {
  const classes = gradingNumbers(out).map(
    (number) => readGrading(out, number)?.results.submissions.map(({ id }) => id) ?? [],
  );
  return new Set(classes.flatMap((ids) => ids.map(pageNamer(ids))));
}

/** Creates the folder, and removes the files that aval wrote and no longer needs. Returns the names found in it. */
function removeStaleFiles(
  folder: string,
  wanted: readonly string[],
  wasWrittenByAval: (name: string) => boolean,
): Set<string> {
  const keep = new Set(wanted);
  try {
    mkdirSync(folder, { recursive: true });
    const names = listFolder(folder).flatMap((entry) => (entry.isFile() ? [entry.name] : []));
    for (const name of names) if (!keep.has(name) && wasWrittenByAval(name)) rmSync(join(folder, name));
    return new Set(names);
  } catch (error) {
    throw writeError(folder, error);
  }
}

/** Writes a file atomically. The temporary name is always the same, so interrupted runs leave at most one behind. */
function writePage(folder: string, name: string, content: string): void {
  const unfinished = join(folder, '.unfinished');
  try {
    writeFileSync(unfinished, content);
    renameSync(unfinished, join(folder, name));
  } catch (error) {
    throw writeError(join(folder, name), error);
  }
}
