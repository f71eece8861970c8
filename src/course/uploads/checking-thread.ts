/** The thread that looks for the programs in an upload, as the grading will. It builds and runs nothing. */
import type { Catalogue, Locale } from '../../core/messages/catalogue.js';
import { InputError } from '../../core/messages/errors.js';
import { withoutId } from '../../core/messages/reasons.js';
import { sayRepair } from '../../core/messages/repairs.js';
import { MB } from '../../core/model/limits.js';
import type { NamedFile } from '../../core/model/program.js';
import type { SuiteDraft } from '../../core/model/suite.js';
import { sum } from '../../core/score/points.js';
import { choosePrograms } from '../../core/upload/choose-programs.js';
import { HEADER, isSource } from '../../core/upload/names.js';
import { SUPPORT } from '../../node/files/package.js';
import type { HostOptions } from '../../node/host.js';
import { unpack } from '../../node/uploads/unpack.js';
import type { UploadNotes } from '../data/attempts.js';
import { loadSuiteCopy } from '../data/suite-copy.js';
import { offerMethods } from '../thread.js';
import { refusalMessages } from './messages.js';

export type Checked = UploadNotes | { readonly refusal: Catalogue<string> };

export type CheckingMethods = typeof methods;

/** Reading a megabyte of source takes over a second, during which no other attempt is graded. */
const MAX_SOURCE_BYTES = 2 * MB;

/** By the hash of the copy. */
const suites = new Map<string, SuiteDraft>();

const methods = {
  async load(data: string, copy: string, options: HostOptions): Promise<void> {
    if (!suites.has(copy)) suites.set(copy, await loadSuiteCopy(data, copy, options));
  },

  async check(copy: string, student: string, files: readonly NamedFile[]): Promise<Checked> {
    const suite = suites.get(copy);
    if (!suite) throw new Error('the suite has not been loaded');
    try {
      const listed = files.map((file) => ({ origin: file.path, path: file.path, read: async () => file }));
      const upload = await unpack(student, listed);
      const sources = upload.files.filter(({ path }) => HEADER.test(path) || isSource(path, suite));
      if (sum(sources.map(({ content }) => content.length)) > MAX_SOURCE_BYTES)
        return { refusal: inEachLanguage((locale) => refusalMessages[locale].tooMuchCode(MAX_SOURCE_BYTES / MB)) };
      const choices = await choosePrograms(SUPPORT, suite, upload);
      const repairs = choices.flatMap((choice) => choice.repairs);
      const exercises = (suite.exercises ?? []).map(({ exercise }) => exercise.id);
      return {
        repairs: inEachLanguage((locale) => [...new Set(repairs.map((repair) => sayRepair(repair, locale)))]),
        missing: exercises.filter((id) => !choices.some(({ exercise }) => exercise === id)),
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return {
        refusal: inEachLanguage((locale) => refusalMessages[locale].cannotRun(withoutId(error.text[locale], student))),
      };
    }
  },
};

offerMethods(methods);

function inEachLanguage<Text>(say: (locale: Locale) => Text): Catalogue<Text> {
  return { en: say('en'), 'pt-BR': say('pt-BR') };
}
