/**
 * For each LMS: every grade and page that aval exports reaches only students who handed in that work, and every student
 * who handed in work gets both, unless the model says that the download cannot show whose it is.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/core/messages/errors.js';
import { exportFeedback, type FeedbackOptions } from '../../../src/workflows/export-feedback.js';
import { exportCanvas, exportMoodle } from '../../../src/workflows/export-grades.js';
import { zipOf } from '../../support/downloads.js';
import { folderWith } from '../../support/folder.js';
import { canvasSite } from './canvas.js';
import { type Class, classes, type Student, SUITE, worksOn } from './classes.js';
import type { Grader } from './graders.js';
import { LANGUAGES, moodleSite } from './moodle.js';
import { repositories } from './repositories.js';

export function testRoundTrips(grader: Grader, parameters: { seed: number; numRuns: number }) {
  test('Moodle', () => {
    const folderEnds = fc.constantFrom('/', '_/', '_');
    const languages = fc.constantFrom(...Object.values(LANGUAGES));
    return fc.assert(
      fc.asyncProperty(classes, languages, folderEnds, async (made, language, folderEnd) => {
        const site = moodleSite(made, language, folderEnd);
        const { at, statusOf } = await graded(grader, site.download, site.worksheet);
        await exportMoodle(at('out'), at('roster.csv'), { out: at('upload.csv') });
        const inReview = (student: Student) => site.hasLookalike(student) && statusOf(student.id) === 'needs-review';
        const certain = made.students.filter((student) => !inReview(student));
        expect(new Map(site.importGrades(readFileSync(at('upload.csv'), 'utf8')))).toEqual(scoresOf(certain));
        // Moodle has no way to give a file to its default group.
        const reachable = certain.filter(({ group }) => group || !made.hasTeams);
        await expectPages(at, { for: 'moodle' }, site.recipients, reachable);
      }),
      parameters,
    );
  });

  test('Canvas', () =>
    fc.assert(
      fc.asyncProperty(classes.map(withoutDefaultGroup), fc.constantFrom(1, 9001), async (made, firstFileId) => {
        const site = canvasSite(made, firstFileId);
        const { at, statusOf } = await graded(grader, site.download, site.groupList, {
          'gradebook.csv': site.gradebook,
        });
        await exportCanvas(at('out'), at('gradebook.csv'), { out: at('upload.csv'), column: '77' });
        // If the ids of files and of users overlap, two readings of one name can both fit the roster.
        const isUnclear = (student: Student) => firstFileId === 1 || site.hasLookalike(student);
        const certain = made.students.filter((each) => !isUnclear(each) || statusOf(each.id) !== 'needs-review');
        expect(new Map(site.importGrades(readFileSync(at('upload.csv'), 'utf8')))).toEqual(scoresOf(certain));
        // A group's page reaches every member, so it is left out while one of them is in review.
        const reachable = certain.filter((each) => site.teamOf(each).every((member) => certain.includes(member)));
        await expectPages(at, { for: 'canvas', like: at('download.zip') }, site.recipients, reachable);
      }),
      parameters,
    ));

  // None of these takes an upload from aval, so the results and the pages in the output folder are checked.
  test('Blackboard', () =>
    fc.assert(
      fc.asyncProperty(
        classes.filter(({ hasTeams }) => !hasTeams),
        async ({ students }) => {
          const idOf = ({ id }: Student) => `u${'_1'.repeat(id)}`;
          const files = students.flatMap((student) => {
            const { id, first, last, work } = student;
            if (!work) return [];
            const stem = `Lab_1_${idOf(student)}_attempt_2026-03-06-21-10-00`;
            const stored = work.late ? `${id}f3a9c.py` : `${stem}_${work.fileName}`;
            const receipt = `Name: ${first} ${last} (${idOf(student)})\n\nFiles:\n\tOriginal filename: ${work.fileName}\n\tFilename: ${stored}\n`;
            return [
              [`${stem}.txt`, receipt],
              [stored, work.source],
            ];
          });
          await expectFolder(grader, Object.fromEntries(files), students, idOf);
        },
      ),
      parameters,
    ));

  test('Gradescope', () =>
    fc.assert(
      fc.asyncProperty(classes, async ({ students }) => {
        const works = [...new Set(students.flatMap(({ work }) => work ?? []))];
        const metadata = works.map((work) => {
          const members = students.filter((student) => student.work === work);
          const submitters = members.map(({ id, first, last }) => ({ ':name': `${first} ${last}`, ':sid': `${id}` }));
          return `submission_${work.score}: ${JSON.stringify({ ':submitters': submitters })}\n`;
        });
        const files = works.map(({ score, fileName, source }) => [`submission_${score}/${fileName}`, source]);
        const download = { ...Object.fromEntries(files), 'submission_metadata.yml': metadata.join('') };
        await expectFolder(grader, download, students, ({ id }) => `${id}`);
      }),
      parameters,
    ));

  test('repositories that are named for students or teams', () =>
    fc.assert(
      fc.asyncProperty(classes.map(withoutDefaultGroup), fc.constantFrom('', 's'), async (made, prefix) => {
        const site = repositories(made, prefix);
        fc.pre(site.isPossible);
        const { submissions } = await graded(grader, site.download, site.roster);
        const outcomes = new Map(submissions.map(({ id, status, score }) => [id, score ?? status]));
        const expected = made.students.map((student) => {
          const inReview = site.isUnclear(student) && outcomes.get(prefix + student.id) === 'needs-review';
          return [prefix + student.id, inReview ? 'needs-review' : (student.work?.score ?? 'missing')] as const;
        });
        expect(outcomes).toEqual(new Map(expected));
      }),
      parameters,
    ));
}

/** Only Moodle has a default group. Elsewhere, one of the students who are in no group hands in that work alone. */
function withoutDefaultGroup({ hasTeams, students }: Class): Class {
  const alone = students.find(({ group }) => !group);
  return {
    hasTeams,
    students: students.map((each) => (hasTeams && !each.group && each !== alone ? { ...each, work: undefined } : each)),
  };
}

function scoresOf(students: readonly Student[]) {
  return new Map(students.flatMap(({ id, work }) => (work ? [[id, work.score]] : [])));
}

async function graded(grader: Grader, download: Record<string, string>, roster: string, others = {}) {
  const folder = folderWith({
    'lab/suite.yaml': SUITE,
    'download.zip': zipOf(download),
    'roster.csv': roster,
    ...others,
  });
  const at = (path: string) => join(folder, path);
  const { submissions, shownTo } = await grader(folder);
  return {
    at,
    submissions,
    shownTo,
    statusOf: (id: number) => submissions.find((each) => each.id === `${id}`)?.status,
  };
}

/** Exactly those of `reachable` who handed in work must get one page with source code, and it must be their own. */
async function expectPages(
  at: (path: string) => string,
  options: Omit<FeedbackOptions, 'out'>,
  recipients: (path: string) => Student[],
  reachable: readonly Student[],
) {
  const files = await exportFeedback(at('out'), { ...options, out: at('feedback.zip') }).then(
    () => Object.entries(unzipSync(readFileSync(at('feedback.zip')))),
    (error) => {
      if (error instanceof InputError && error.message.includes('no page can be addressed')) return [];
      throw error;
    },
  );
  const received = files.flatMap(([path, page]) =>
    recipients(path).map(({ id, work }) => ({ id, works: worksOn(strFromU8(page)), work })),
  );
  for (const { works, work } of received) expect(works).toEqual(work ? [work.score] : []);
  const served = received.flatMap(({ id, work }) => (work ? [id] : []));
  expect(served.sort()).toEqual([...scoresOf(reachable).keys()].sort());
}

async function expectFolder(
  grader: Grader,
  download: Record<string, string>,
  students: readonly Student[],
  idOf: (student: Student) => string,
) {
  const roster = stringify([['id', 'name'], ...students.map((each) => [idOf(each), `${each.first} ${each.last}`])]);
  const { submissions, shownTo } = await graded(grader, download, roster);
  expect(new Map(submissions.map(({ id, score }) => [id, [score, ...worksOn(shownTo(id))]]))).toEqual(
    new Map(students.map((each) => [idOf(each), each.work ? [each.work.score, each.work.score] : [null]])),
  );
}
