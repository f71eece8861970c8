/** Puts the files that a student drops or chooses among those in the page. */
import { unzipSync } from 'fflate';
import { MB } from '../../core/model/limits.js';
import { type NamedFile, NamedFileSchema } from '../../core/model/program.js';
import type { FileFormat } from '../../core/model/reason.js';
import { NOTEBOOK_NAME } from '../../core/source/cells.js';
import { toText } from '../../core/text/bytes.js';
import { fileNameOf, filesInside, folderOf, stemOf, wrapperOf } from '../../core/text/path.js';
import { overlay, pathsOf } from '../../core/upload/files.js';
import { ARCHIVE_FORMATS, formatOf } from '../../core/upload/formats.js';
import { isOtherExercise, matchesName, plainName } from '../../core/upload/names.js';
import { withoutToolFolders } from '../../core/upload/tool-folders.js';
import { isOtherLanguage, isPythonFile, isSameProgram } from './starting-files.js';

export const MAX_BYTES = 8 * MB;
const MAX_FILES = 100;

const JUNK = /(^|\/)(\.[^/]*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)(\/|$)/i;
const DOCUMENTS: readonly (FileFormat | undefined)[] = ['document', 'pdf', 'rtf', 'shortcut', 'compiled'];

/** What happened to one of the files. */
export type FileNote =
  | { readonly kind: 'opened'; readonly path: string; readonly as: string }
  | { readonly kind: 'other-language' | 'too-large' | 'unreadable' | 'archive' | 'not-code'; readonly path: string };

export type MayReplace = (path: string, replaced: NamedFile) => boolean;

export interface Added {
  readonly files: readonly NamedFile[];
  readonly notes: readonly FileNote[];
}

/**
 * `expected` are the paths that the assignment asks for, and `open` is the file in the editor. A file takes the place of
 * the one that it is a version of, so that the page never checks old code in its place. A lone program with an
 * unrelated name may be the main program or a module of it, so `mayReplace` decides whether it replaces a file.
 */
export function addFiles(
  present: readonly NamedFile[],
  given: readonly NamedFile[],
  expected: readonly string[],
  open: string | undefined,
  mayReplace: MayReplace,
): Added {
  const notes: FileNote[] = [];
  const usable = given
    .flatMap((file) => unpacked(file, expected, notes))
    .filter((file) => {
      const kind = whyRefused(file);
      if (kind) notes.push({ kind, path: file.path });
      return !kind;
    });
  let files = present;
  const taken = new Set(pathsOf(usable));
  for (const file of usable) {
    const wanted = placeFor(file, usable, present, expected, open, mayReplace);
    const path = taken.has(wanted) ? file.path : wanted;
    taken.add(path);
    // A notebook and a Python file of one name are two forms of one program.
    const isOtherForm = (other: NamedFile): boolean =>
      other.path !== path && !taken.has(other.path) && isSameProgram(other.path, path);
    files = overlay(files, [{ path, content: file.content }]).filter((other) => !isOtherForm(other));
    notes.push({ kind: 'opened', path: file.path, as: path });
  }
  return { files, notes };
}

function unpacked(file: NamedFile, expected: readonly string[], notes: FileNote[]): NamedFile[] {
  if (formatOf(file.content) !== 'zip' || file.content.length > MAX_BYTES) return [file];
  try {
    const sizes = new Map<string, number>();
    unzipSync(file.content, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
    const listed = [...sizes].map(([name, size]) => ({ name, size, path: name.replaceAll('\\', '/') }));
    const wanted = withoutToolFolders(listed, []).filter(
      ({ path }) => !JUNK.test(path) && NamedFileSchema.shape.path.safeParse(path).success,
    );
    if (wanted.length > MAX_FILES || wanted.reduce((total, { size }) => total + size, 0) > MAX_BYTES) {
      notes.push({ kind: 'too-large', path: file.path });
      return [];
    }
    if (wanted.length === 0) notes.push({ kind: 'not-code', path: file.path });
    const contents = unzipSync(file.content, { filter: ({ name }) => wanted.some((each) => each.name === name) });
    const files = wanted.map(({ name, path }) => ({ path, content: contents[name] ?? new Uint8Array() }));
    return withoutWrappers(files, expected);
  } catch {
    notes.push({ kind: 'unreadable', path: file.path });
    return [];
  }
}

function withoutWrappers(files: NamedFile[], expected: readonly string[]): NamedFile[] {
  const wrapper = wrapperOf(pathsOf(files));
  if (wrapper === undefined || expected.some((path) => path.startsWith(wrapper))) return files;
  return withoutWrappers(filesInside(wrapper, files), expected);
}

function whyRefused({ path, content }: NamedFile): Exclude<FileNote['kind'], 'opened'> | undefined {
  const format = formatOf(content);
  if (content.length > MAX_BYTES) return 'too-large';
  if (isOtherLanguage(plainName(path))) return 'other-language';
  if (format && ARCHIVE_FORMATS.includes(format)) return 'archive';
  const isFalseSource = /\.py$/.test(plainName(path)) && format !== undefined && format !== 'notebook';
  return DOCUMENTS.includes(format) || isFalseSource ? 'not-code' : undefined;
}

function placeFor(
  file: NamedFile,
  given: readonly NamedFile[],
  present: readonly NamedFile[],
  expected: readonly string[],
  open: string | undefined,
  mayReplace: MayReplace,
): string {
  const { path } = file;
  const known = [...new Set([...expected, ...pathsOf(present)])];
  if (known.includes(path)) return path;
  const name = plainName(path);
  const inOwnForm = (other: string): string =>
    isPythonFile(other) ? `${folderOf(other)}${stemOf(other)}${NOTEBOOK_NAME.test(name) ? '.ipynb' : '.py'}` : other;
  const choose = (paths: readonly string[]): string | undefined =>
    paths.length === 1 ? paths[0] : paths.find((each) => open !== undefined && isSameProgram(each, open));
  const versions = [...new Set(known.map(inOwnForm))].filter(
    (each) => matchesName(path, each) && (folderOf(path) === '' || folderOf(path) === folderOf(each)),
  );
  if (versions.length > 0) return choose(versions) ?? path;
  const isAlone = isPythonFile(name) && given.filter((each) => isPythonFile(plainName(each.path))).length === 1;
  if (!isAlone || present.some((other) => imports(other, stemOf(name)))) return path;
  const programs = expected.filter((each) => isPythonFile(each) && !isOtherExercise(fileNameOf(path), each));
  const guess = choose(programs.map(inOwnForm));
  if (guess === undefined) return path;
  return present.every((other) => !isSameProgram(other.path, guess) || mayReplace(path, other)) ? guess : path;
}

function imports({ path, content }: NamedFile, module: string): boolean {
  const lines = isPythonFile(path) ? (toText(content).match(/\b(from|import) .*/g) ?? []) : [];
  return lines.some((line) => line.split(/[^\p{L}\d_]+/u).includes(module));
}
