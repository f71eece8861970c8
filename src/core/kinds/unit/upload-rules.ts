import { InputError } from '../../messages/errors.js';
import type { SuiteDraft } from '../../model/suite.js';
import { wordsIn } from '../../source/outline.js';
import { toText } from '../../text/bytes.js';
import { stemOf } from '../../text/path.js';
import { visible } from '../../text/visible.js';
import { testFileOf, type UnitTask } from './model.js';

/**
 * A test file is in one language, and imports the student's file by one name. With these rules, an upload in another
 * language goes to review, and one that is called `s017.py` is renamed.
 */
export function uploadRulesFor(suite: SuiteDraft, task: UnitTask): Pick<SuiteDraft, 'languages' | 'entry'> {
  const { file } = task;
  const languages = suite.languages.filter(({ id }) => id === file.language.id);
  if (languages.length === 0) {
    const problem = `${file.entry}: these tests are for ${file.language.title}, but the suite's "languages" or its other unit tests are not`;
    throw new InputError(visible(problem));
  }
  const { entry, reference } = suite;
  if (entry !== undefined) return { languages, entry };
  const isImported = reference && wordsIn(toText(testFileOf(task).content)).has(stemOf(reference.entry));
  if (isImported && reference.language.id === file.language.id) return { languages, entry: reference.entry };
  return { languages, entry: undefined };
}
