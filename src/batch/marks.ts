import { resolve } from 'node:path';
import { rubricOf } from '../core/kinds/rubric/kind.js';
import { InputError } from '../core/messages/errors.js';
import type { Decisions } from '../core/model/results.js';
import { listed } from '../core/text/listed.js';
import { combineMarks, decisionsFrom } from '../marks/combine.js';
import { rescaledCriteria, withEarlierFiles } from '../marks/history.js';
import { namesOf, worksOf } from '../marks/marked-class.js';
import { defaultMarksFolder, marksFilesIn, readMarks } from '../marks/read.js';
import { statOf } from '../node/files/read.js';
import { type Grading, marksOf } from '../store/grading.js';
import type { Marking } from '../store/marking.js';
import type { Batch } from './batch.js';

const MAX_SHOWN_ERRORS = 20;

export interface ClassMarks {
  /** By student id. */
  readonly decisions: ReadonlyMap<string, Decisions>;
  readonly marking: Marking;
}

/** Reads and checks the marks of a class. Undefined when the suite has no rubric. */
export async function marksOfClass(batch: Batch, previous: Grading | undefined): Promise<ClassMarks | undefined> {
  const { fullSuite, intake, out, options } = batch;
  const paths = marksOf(options);
  const rubric = rubricOf(fullSuite);
  if (rubric.length === 0) {
    if (paths.length > 0) throw new InputError(`--marks: the suite ${fullSuite.name} has no "rubric" to mark`);
    return undefined;
  }
  const works = withEarlierFiles(worksOf(intake.submissions), previous?.marking);
  const rescaled = rescaledCriteria(rubric, previous?.marking);
  const marked = { suite: fullSuite.name, rubric, rescaled, works, names: namesOf(intake.submissions) };
  const { sources, sheetRows, inputs, warnings } = await readMarks(paths, marked, previous?.marking);
  const combined = combineMarks(sources, marked);
  if (combined.errors.length > 0) throw new InputError(listed([...new Set(combined.errors)], MAX_SHOWN_ERRORS, '\n'));
  const unread = options.marks === false ? [] : warningsOnUnread(out, paths);
  for (const warning of [...warnings, ...combined.warnings, ...unread]) options.onWarning?.(warning);
  const decisions = combined.works.flatMap((each) => each.work.ids.map((id) => [id, decisionsFrom(each)] as const));
  return { decisions: new Map(decisions), marking: { rubric, rescaled, works, sheetRows, inputs } };
}

/** The marking page saves in the output folder, but its files count only when they are named. */
function warningsOnUnread(out: string, paths: readonly string[]): string[] {
  const folder = defaultMarksFolder(out);
  const read = new Set(marksFilesIn(paths).map((path) => resolve(path)));
  const unread = marksFilesIn(statOf(folder) ? [folder] : []).filter((path) => !read.has(resolve(path)));
  return unread.length > 0 ? [`the marks in ${listed(unread)} are not used. To use them, add --marks ${folder}`] : [];
}
