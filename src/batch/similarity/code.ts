/** Picks out the code that can be compared, from the files of a submission or of a suite. */
import { exercisesOf } from '../../core/model/exercises.js';
import type { NamedFile } from '../../core/model/program.js';
import type { SuiteDraft } from '../../core/model/suite.js';
import { toText } from '../../core/text/bytes.js';
import { cleanText } from '../../core/text/encoding.js';
import { listed } from '../../core/text/listed.js';
import { LANGUAGE_NAMES, languageNumberOf } from '../../insights/similarity/languages.js';
import type { CodeFile } from '../../insights/similarity/model.js';

export interface Code {
  readonly files: readonly CodeFile[];
  /** Why files were left out. When there are no files, there is a reason. */
  readonly reasons: readonly string[];
}

/** For one submission. It is about 8,000 lines. */
const MAX_CODE_KB = 256;

/** Past the limit, the largest files are left out, because those are often data or a library. */
export function codeIn(all: readonly NamedFile[]): Code {
  const sources = all.filter(({ path }) => languageNumberOf(path) !== undefined);
  if (sources.length === 0) return { files: [], reasons: [`no code in ${LANGUAGE_NAMES}`] };
  let bytes = 0;
  const tooLarge = sources
    .toSorted((a, b) => a.content.length - b.content.length)
    .filter(({ content }) => {
      bytes += content.length;
      return bytes > MAX_CODE_KB * 1024;
    });
  const read = sources
    .filter((file) => !tooLarge.includes(file))
    .map(({ path, content }) => ({ path, text: toText(cleanText(content)) }));
  const binary = read.filter(({ text }) => text.includes('\0'));
  const say = (files: readonly { readonly path: string }[], cause: string): string[] =>
    files.length > 0 ? [`${listed(files.map(({ path }) => path))}: ${cause}`] : [];
  return {
    files: read.filter((file) => !binary.includes(file)),
    reasons: [...say(tooLarge, `past the limit of ${MAX_CODE_KB} KB of code`), ...say(binary, 'not text')],
  };
}

/** The files that a suite gives to every student. */
export function givenFilesOf(suite: SuiteDraft): NamedFile[] {
  return exercisesOf(suite).flatMap(({ starter, provide, perLanguage }) => [
    ...starter,
    ...provide,
    ...[...(perLanguage?.values() ?? [])].flatMap((own) => own.provide),
  ]);
}
