import type { SupportFiles } from '../host.js';
import { LANGUAGES, languageOf } from '../languages/table.js';
import { ReviewError } from '../messages/reasons.js';
import type { NamedFile, Program } from '../model/program.js';
import type { Reason } from '../model/reason.js';
import type { UploadRules } from '../model/suite.js';
import { toText } from '../text/bytes.js';
import { toLf, toUtf8 } from '../text/encoding.js';
import { entryCandidates } from './entry.js';
import { overlay, pathsOf } from './files.js';
import { ARCHIVE_FORMATS, ARCHIVE_NAME, formatOf } from './formats.js';
import { HEADER, isSource, ownBuildFileOf } from './names.js';

/** Decides the language and the entry of a set of files, and lays the suite's provided files over them. It repairs nothing. */
export async function assembleProgram(
  support: SupportFiles,
  name: string,
  given: readonly NamedFile[],
  rules: UploadRules,
): Promise<Program> {
  const provide = (rules.provide ?? []).map((file) => ({ ...file, provided: true }));
  const own = given.map((file) => (isSource(file.path, rules) ? { ...file, path: sourcePathOf(file) } : file));
  const [sources = [], provided = []] = [own, provide].map((files) =>
    files.filter(({ path }) => isSource(path, rules)).map(cleanSource),
  );
  const driver = provided.find((file) => file.path === rules.entry);
  const [entry, ...others] =
    driver && sources.length > 0
      ? [driver]
      : await entryCandidates(support, sources, rules, ownBuildFileOf(own, rules));
  const language = entry && languageOf(entry.path, rules.languages);
  if (!entry || !language) throw new ReviewError(name, whyNoSource(own, rules));
  if (others.length > 0) throw new ReviewError(name, { kind: 'several-programs', files: pathsOf([entry, ...others]) });
  const headers = own.filter((file) => HEADER.test(file.path)).map(cleanSource);
  return { name, language, entry: entry.path, files: overlay(own, [...sources, ...headers, ...provide, ...provided]) };
}

/** `LAB.C` is usually C from Windows. But `.C` is also an old extension of C++. */
export function sourcePathOf({ path, content }: NamedFile): string {
  const isCpp = path.endsWith('.C') && /^\s*#\s*include\s*<(\w+|bits\/stdc\+\+\.h)>/m.test(toText(content));
  return isCpp ? `${path.slice(0, -1)}cpp` : withLowerCaseExtension(path);
}

/** gcc would compile `LAB.C` as C++, and javac refuses `Main.JAVA`. */
export function withLowerCaseExtension(path: string): string {
  return path.replace(/\.[^./]+$/, (extension) => extension.toLowerCase());
}

/** Converts a source to UTF-8 with LF line ends. A Python file that declares its encoding is left as it is. */
function cleanSource(file: NamedFile): NamedFile {
  const { content, encoding } = toUtf8(file.content);
  const declares = /^([^\n]*\n)?[ \t]*#.*coding[:=]\s*(?!utf-?8)\w/i.test(toText(content.subarray(0, 400)));
  return encoding === 'binary' || (declares && encoding === 'Windows-1252')
    ? file
    : { ...file, content: toLf(content) };
}

/** The archives that aval can open are already gone from an upload. */
export function unopenedArchives(files: readonly NamedFile[]): (Reason & { kind: 'unopened-archive' })[] {
  return files.flatMap(({ path, content }) => {
    const format = ARCHIVE_NAME.test(path) ? formatOf(content) : undefined;
    return format && ARCHIVE_FORMATS.includes(format) ? { kind: 'unopened-archive', path, format } : [];
  });
}

function whyNoSource(given: readonly NamedFile[], { languages }: UploadRules): Reason {
  const [archive] = unopenedArchives(given);
  if (archive) return archive;
  const files = pathsOf(given);
  const used = files.map((path) => languageOf(path, LANGUAGES)).find((language) => language !== undefined);
  if (used)
    return { kind: 'language-not-allowed', language: used.title, allowed: languages.map(({ title }) => title), files };
  return files.length > 0
    ? { kind: 'no-source', extensions: languages.flatMap(({ extensions }) => extensions[0] ?? []), files }
    : { kind: 'no-files' };
}
