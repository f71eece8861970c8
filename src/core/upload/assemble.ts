import { basename, dirname, join } from 'node:path';
import { listFolder, readFolder, readLimited, type SizeLimits, statOf } from '../../node/files/read.js';
import { LANGUAGES, languageOf } from '../languages/table.js';
import { translate } from '../messages/catalogue.js';
import { InputError } from '../messages/errors.js';
import { fileMessages } from '../messages/files.js';
import { MB } from '../model/limits.js';
import type { Language, NamedFile, Program } from '../model/program.js';
import { toLf, toUtf8 } from '../text/encoding.js';
import { entryCandidates } from './entry.js';

export const PROGRAM_LIMITS: SizeLimits = { bytes: 32 * MB, files: 2000 };

/** What a suite asks of a program. */
export interface ProgramRules {
  readonly languages: readonly Language[];
  readonly entry?: string;
  readonly provide?: readonly NamedFile[];
}

export const HEADER = /\.(h|hh|hpp)$/i;

/** Reads the program in a source file or a folder. */
export function readProgram(path: string, rules: ProgramRules, name = path): Program {
  return assembleProgram(name, readProgramFiles(path), rules);
}

/** Like `readProgram`, but a lone C or C++ file brings the headers beside it, as a checker needs `testlib.h`. */
export function readAuthorProgram(path: string, rules: ProgramRules, name = path): Program {
  const files = readProgramFiles(path);
  const wantsHeaders = statOf(path)?.isFile() && files.some((file) => file.content.includes('#include "'));
  const headers = (wantsHeaders ? listFolder(dirname(path)) : [])
    .filter((entry) => HEADER.test(entry.name))
    .flatMap((entry) => readProgramFiles(join(dirname(path), entry.name)));
  return assembleProgram(name, overlay(headers, files), rules);
}

export function readProgramFiles(path: string): NamedFile[] {
  if (statOf(path)?.isDirectory()) return readFolder(path, PROGRAM_LIMITS);
  return [{ path: basename(path), content: readLimited(path, PROGRAM_LIMITS.bytes) }];
}

/** Lays the provided files over a program's own, and decides its language and the file to run. */
export function assembleProgram(name: string, given: readonly NamedFile[], rules: ProgramRules): Program {
  const provide = (rules.provide ?? []).map((file) => ({ ...file, provided: true }));
  const isSource = (file: NamedFile): boolean => languageOf(file.path, rules.languages) !== undefined;
  const own = given.map((file) => (isSource(file) ? withLowerCaseExtension(file) : file));
  const sources = own.filter(isSource).map(cleanSource);
  if (sources.length === 0) throw noSource(name, own, rules.languages);
  const provided = provide.filter(isSource).map(cleanSource);
  const entry = provided.find((file) => file.path === rules.entry) ?? chooseEntry(name, sources, rules);
  const language = languageOf(entry.path, rules.languages);
  if (!language) throw noSource(name, own, rules.languages);
  const headers = own.filter((file) => HEADER.test(file.path)).map(cleanSource);
  return { name, language, entry: entry.path, files: overlay(own, [...sources, ...headers, ...provide, ...provided]) };
}

export function overlay(below: readonly NamedFile[], above: readonly NamedFile[]): NamedFile[] {
  return [...new Map([...below, ...above].map((file) => [file.path, file])).values()];
}

function chooseEntry(name: string, sources: readonly NamedFile[], rules: ProgramRules): NamedFile {
  const candidates = entryCandidates(sources, rules.languages, rules.entry);
  const [only] = candidates;
  if (only && candidates.length === 1) return only;
  const names = candidates.slice(0, 8).map((file) => file.path);
  throw new InputError(translate(fileMessages, (m) => m.severalPrograms(name, names.join(', '))));
}

/** gcc would take `LAB.C` for C++, and javac refuses `Main.JAVA`. */
function withLowerCaseExtension(file: NamedFile): NamedFile {
  return { ...file, path: file.path.replace(/\.[^./]+$/, (extension) => extension.toLowerCase()) };
}

/** Source as an editor saved it, made clean UTF-8. A Python file that declares an encoding is read by that. */
function cleanSource(file: NamedFile): NamedFile {
  const { content, encoding } = toUtf8(file.content);
  const declares = /^([^\n]*\n)?[ \t]*#.*coding[:=]\s*(?!utf-?8)\w/i.test(content.subarray(0, 400).toString());
  return encoding === 'binary' || (declares && encoding === 'Windows-1252')
    ? file
    : { ...file, content: toLf(content) };
}

function noSource(name: string, files: readonly NamedFile[], allowed: readonly Language[]): InputError {
  const used = files.map((file) => languageOf(file.path, LANGUAGES)).find((language) => language !== undefined);
  const titles = allowed.map((language) => language.title).join(', ');
  const extensions = allowed.map((language) => language.extensions[0]).join(', ');
  return new InputError(
    translate(fileMessages, (m) =>
      used ? m.languageNotAllowed(name, used.title, titles) : m.noSource(name, extensions),
    ),
  );
}
