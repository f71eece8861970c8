import type { Suite } from '../../core/model/suite.js';
import { hasTestName } from '../../core/source/own-tests.js';
import type { Grading, HardCodedProgram } from '../../store/grading.js';
import { readRecordFiles } from '../../store/records.js';
import { type Candidate, suspectPrograms } from './suspects.js';

/** Searches the stored programs for one exercise, or for a suite without exercises. */
export function searchClass(out: string, suite: Suite, grading: Grading): HardCodedProgram[] {
  return suspectPrograms(suite, candidatesIn(out, suite, grading));
}

function* candidatesIn(out: string, suite: Suite, { results, tests, records }: Grading): Generator<Candidate> {
  const positions = new Map(tests.map(({ id }, at) => [id, at]));
  const exercise = suite.tests[0]?.exercise;
  const names = new Map(records.filter((record) => record.exercise === exercise).map(({ id, name }) => [id, name]));
  for (const result of results.submissions) {
    const own = result.exercises?.find(({ id }) => id === exercise) ?? result;
    const language = suite.languages.find(({ id }) => id === own.language);
    const name = names.get(result.id);
    if (!language || !name) continue;
    const isWork = (path: string): boolean =>
      path === own.entry || !(hasTestName(path) || own.unusedPrograms?.includes(path));
    yield {
      id: result.id,
      language,
      passed: { has: (id) => result.tests[positions.get(id) ?? -1]?.verdict === 'accepted' },
      readFiles: () => readRecordFiles(out, name).filter(({ path }) => isWork(path)),
    };
  }
}
