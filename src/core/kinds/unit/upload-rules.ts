import { InputError } from '../../messages/errors.js';
import type { SuiteDraft } from '../../model/suite.js';
import { wordsIn } from '../../source/outline.js';
import { sameBytes, toText } from '../../text/bytes.js';
import { stemOf } from '../../text/path.js';
import { visible } from '../../text/visible.js';
import { testFileOf, type UnitTask } from './model.js';

/**
 * A test file is in one language, and imports the student's file by one name. With these rules, an upload in another
 * language goes to review, and one that is called `s017.py` is renamed.
 */
export function uploadRulesFor(
  suite: SuiteDraft,
  task: UnitTask,
): Pick<SuiteDraft, 'languages' | 'entry' | 'testFiles'> {
  const { file } = task;
  const languages = suite.languages.filter(({ id }) => id === file.language.id);
  if (languages.length === 0) {
    const problem = `${file.entry}: these tests are for ${file.language.title}, but the suite's "languages" or its other unit tests are not`;
    throw new InputError(visible(problem));
  }
  const { entry, reference, testFiles = [] } = suite;
  const { path, content } = testFileOf(task);
  const isImported =
    reference?.language.id === file.language.id && wordsIn(toText(content)).has(stemOf(reference.entry));
  // A bundle has one entry for each case of a file.
  const isKnown = testFiles.some((known) => known.path === path && sameBytes(known.content, content));
  return {
    languages,
    entry: entry ?? (isImported ? reference.entry : undefined),
    testFiles: isKnown ? testFiles : [...testFiles, { path, content }],
  };
}
