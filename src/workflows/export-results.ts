import { join } from 'node:path';
import { InputError, JudgeError } from '../core/messages/errors.js';
import type { Program } from '../core/model/program.js';
import { studentView } from '../core/student-view.js';
import { listFolder, statOf } from '../node/files/read.js';
import type { RunOptions } from '../node/run-options.js';
import { findProgram } from '../node/uploads/read-upload.js';
import type { Attempt } from '../report/platforms/attempt.js';
import { loadSuite } from '../suite/load.js';
import { publicIds } from '../suite/select.js';
import { checkProgram } from './check.js';

/** Judges what one student handed in to a platform, on all the tests of a suite. */
export async function judgeAttempt(suite: string, path: string | undefined, options: RunOptions): Promise<Attempt> {
  const draft = await loadSuite(suite);
  const maxScore = draft.points;
  let program: Program;
  try {
    program = findProgram(path && insideWrappers(path), draft);
  } catch (error) {
    if (error instanceof InputError) return { kind: 'refused', reason: error.text, maxScore };
    throw error;
  }
  try {
    const checked = await checkProgram(draft, program, { ...options, hidden: true, reveal: true });
    const { status, reason = 'a test met a judge error' } = checked.report.result;
    if (status === 'judge-error') return { kind: 'judge-error', detail: reason, maxScore };
    const together = draft.groups.filter(({ scoring }) => scoring !== 'sum');
    // `results` is left behind: like the report before it is narrowed, it tells all about hidden tests.
    const { results, ...view } = checked;
    return {
      kind: 'graded',
      view: { ...view, report: studentView(view.report, publicIds(draft.tests)) },
      scoredTogether: new Set(together.map(({ name }) => name)),
    };
  } catch (error) {
    if (error instanceof JudgeError) return { kind: 'judge-error', detail: error.message, maxScore };
    throw error;
  }
}

/** A student who uploads a folder, or a zip of one, leaves their files a level down. Links are never followed. */
function insideWrappers(path: string): string {
  const [only, ...others] = statOf(path)?.isDirectory() ? listFolder(path) : [];
  return only?.isDirectory() && others.length === 0 ? insideWrappers(join(path, only.name)) : path;
}
