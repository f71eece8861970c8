/** Repairs the `#include` lines that work only on Windows or macOS, or only with the settings of the student's IDE. */
import { buildsWholeFolder } from '../languages/make.js';
import type { NamedFile, Program } from '../model/program.js';
import type { Repair } from '../model/upload.js';
import { fromCharCodes, toLatin1 } from '../text/bytes.js';
import { fileNameOf, folderOf } from '../text/path.js';
import { C_FAMILY } from './names.js';

const INCLUDE = /^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\n]{1,300})(?=[">])/gm;

const STANDARD_HEADER = new RegExp(
  `^(${[
    '(assert|ctype|errno|float|limits|locale|malloc|math|signal|std[a-z]+|strings?|time|unistd|wchar)\\.h',
    'c(assert|ctype|float|limits|math|stdint|stdio|stdlib|string|time)',
    'algorithm|array|deque|[fs]stream|iomanip|iostream|list|map|numeric|queue|set|stack|string|utility|vector',
    '(sys|bits)/.+',
  ].join('|')})$`,
);

export function withPortableIncludes(program: Program, repairs: Repair[]): Program {
  const files = program.files.map((file) => {
    if (file.provided || !C_FAMILY.test(file.path)) return file;
    const text = fromCharCodes(file.content);
    const repaired = text.replace(INCLUDE, (line, start: string, quote: string, from: string) => {
      const to = /^[ -~]+$/.test(from) ? portableName(from, quote, file, program) : from;
      if (to === from || !/^[ -~]+$/.test(to)) return line;
      repairs.push({ kind: 'include', path: file.path, from, to });
      return start + quote + to;
    });
    return repaired === text ? file : { ...file, content: toLatin1(repaired) };
  });
  return { ...program, files };
}

function portableName(written: string, quote: string, includer: NamedFile, { files, language }: Program): string {
  const name = written.replace(/\\+/g, '/');
  const folder = folderOf(includer.path);
  const wanted = resolve(folder + name);
  if (STANDARD_HEADER.test(name) || files.some(({ path }) => path === wanted)) return name;
  const only = (fits: (path: string) => boolean): NamedFile | undefined => {
    const found = files.filter((file) => file !== includer && fits(file.path.toLowerCase()));
    return found.length === 1 ? found[0] : undefined;
  };
  const beside = only((path) => path === wanted.toLowerCase());
  const target = beside ?? only((path) => fileNameOf(path) === fileNameOf(name).toLowerCase());
  if (!target) return STANDARD_HEADER.test(name.toLowerCase()) ? name.toLowerCase() : name;
  // The build may name folders to search, and only those are searched for a name in angle brackets.
  const isSearched = quote === '<' || buildsWholeFolder(language) || language.flags.some((flag) => /^-I/.test(flag));
  if (isSearched && `/${target.path}`.toLowerCase().endsWith(`/${name.toLowerCase()}`))
    return target.path.slice(-name.length);
  return quote === '<' ? name : pathFrom(folder, target.path);
}

/** Removes `.` and `..` from a path, as far as it can. */
function resolve(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && (parts.at(-1) ?? '..') !== '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

function pathFrom(folder: string, path: string): string {
  return path.startsWith(folder) ? path.slice(folder.length) : `../${pathFrom(folderOf(folder.slice(0, -1)), path)}`;
}
