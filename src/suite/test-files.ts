/** Tests that are stored as pairs of files: an input and its expected output, in the same folder. */

import { basename, dirname, extname, join, resolve } from 'node:path';
import picomatch from 'picomatch';
import { MAX_FILE_BYTES } from '../core/model/limits.js';
import { once } from '../core/once.js';
import { sameBytes } from '../core/text/bytes.js';
import { checkTestCount, listPaths, type SuiteReader } from './reader.js';
import { filesUnder, findPath, portablePath, shownPath, type Tree } from './tree.js';

export const EXPECTED_EXTENSIONS = ['.out', '.ans', '.res'];

/** The first bytes of ELF and Mach-O executables, in hexadecimal. */
const EXECUTABLE = /^(7f454c46|c[ef]faedfe|cafebabe)/;

interface FilePair {
  readonly inputPath: string;
  readonly input: Uint8Array;
  readonly expectedPath?: string;
  readonly expected?: Uint8Array;
}

interface Pairs {
  readonly pairs: readonly FilePair[];
  /** Everything in the folders of the inputs. */
  readonly neighbours: readonly string[];
  /** A message, when some input has several expected files that differ. */
  readonly conflict?: string;
  /** A message, when some input has no expected file. */
  readonly unanswered?: string;
}

/** Ignores an extra `.txt`. Windows hides extensions, so Notepad users save `arq01.in.txt` without knowing it. */
export function splitName(path: string): { readonly stem: string; readonly extension: string } {
  const intended = path.replace(/(?<=\.(?:in|out|ans|res))\.txt$/i, '');
  const extension = extname(intended);
  return { stem: intended.slice(0, intended.length - extension.length), extension: extension.toLowerCase() };
}

export function isInput(path: string): boolean {
  return splitName(path).extension === '.in';
}

/** Whether a file has the extension of an expected output. A compiler's `a.out` is excluded by its first bytes. */
function isExpectedFile(tree: Tree, path: string, extensions: readonly string[] = EXPECTED_EXTENSIONS): boolean {
  if (!extensions.includes(splitName(path).extension) || tree.kindOf(path) === 'folder') return false;
  if (basename(path) !== 'a.out') return true;
  return !EXECUTABLE.test(Buffer.from(tree.read(path, MAX_FILE_BYTES).subarray(0, 4)).toString('hex'));
}

/** Whether some input among these files has its expected output beside it. */
export function hasPair(tree: Tree, files: readonly string[]): boolean {
  const inputs = new Set(files.filter(isInput).map(stemKey));
  return files.some((path) => inputs.has(stemKey(path)) && isExpectedFile(tree, path));
}

/** The files that a path, a folder or a glob names. Case is ignored, so that a suite is the same on every system. */
export function matchFiles(tree: Tree, folder: string, pattern: string): string[] {
  const literal = findPath(tree, resolve(folder, pattern));
  if (literal) return tree.kindOf(literal) === 'folder' ? filesUnder(tree, literal).filter(isInput) : [literal];
  const { base, glob } = picomatch.scan(pattern.normalize('NFC'));
  const root = findPath(tree, resolve(folder, base));
  if (!glob || !root || tree.kindOf(root) !== 'folder') return [];
  const matches = picomatch(glob, { nocase: true });
  return filesUnder(tree, root, glob.includes('**') ? undefined : glob.split('/').length).filter((path) => {
    const name = portablePath(root, path);
    const { stem, extension } = splitName(name);
    return matches(name) || matches(stem + extension);
  });
}

export function readPairs(
  reader: SuiteReader,
  inputs: readonly string[],
  { extensions, exact }: { readonly extensions: readonly string[]; readonly exact: boolean },
): Pairs {
  checkTestCount(reader.path, inputs.length);
  const folders = new Set(inputs.map((input) => dirname(input)));
  const neighbours = [...folders].flatMap((folder) => reader.tree.list(folder).map((name) => join(folder, name)));
  const byStem = new Map<string, string[]>();
  for (const path of neighbours) once(byStem, stemKey(path), () => []).push(path);
  const expectedNear = (input: string): string[] =>
    (byStem.get(stemKey(input)) ?? []).filter((path) => isExpectedFile(reader.tree, path, extensions));
  const candidates = inputs.map((inputPath) => ({ inputPath, near: expectedNear(inputPath) }));
  reader.checkSize(candidates.flatMap(({ inputPath, near }) => [inputPath, ...near]));
  const conflicts: string[][] = [];
  const found = candidates.map(({ inputPath, near }) => {
    const stem = splitName(inputPath).stem.normalize('NFC');
    const sameCase = near.filter((path) => splitName(path).stem.normalize('NFC') === stem);
    const paths = sameCase.length > 0 ? sameCase : near;
    const [expected, ...others] = paths.map((path) => (exact ? reader.exact(path) : reader.text(path)));
    if (expected && others.some((other) => !sameBytes(other, expected))) conflicts.push(paths);
    return { paths, pair: { inputPath, input: reader.text(inputPath), expectedPath: paths[0], expected } };
  });
  const answered = found.filter(({ paths }) => paths.length > 0);
  const isEverywhere = (extension: string): boolean =>
    answered.every(({ paths }) => paths.some((path) => splitName(path).extension === extension));
  if (!extensions.some(isEverywhere)) {
    const warning = 'its expected files do not all have one extension; "expected: .res" in a suite file picks one';
    reader.warn(dirname(inputs[0] ?? reader.path), warning);
  }
  const [first] = conflicts;
  const more = conflicts.length > 1 ? `, as do those of ${conflicts.length - 1} more` : '';
  const conflict =
    first && `${first.map(shownPath).join(' and ')} differ${more}: cannot tell which is the expected output`;
  const alone = found.filter(({ paths }) => paths.length === 0).map(({ pair }) => pair.inputPath);
  const unanswered =
    alone.length > 0 ? `no expected file (${extensions.join(', ')}) beside ${listPaths(alone)}` : undefined;
  return { pairs: found.map(({ pair }) => pair), neighbours, conflict, unanswered };
}

export function warnOfEmpty(reader: SuiteReader, pairs: readonly FilePair[]): void {
  for (const { expected, expectedPath } of pairs) {
    if (expectedPath && expected?.length === 0)
      reader.warn(expectedPath, 'empty, so a program passes by printing nothing');
  }
}

/** Warns about each expected file among `files` that has no input, because the input of a test may have been lost. */
export function warnOfOrphans(
  reader: SuiteReader,
  files: readonly string[],
  inputs: readonly string[],
  extensions: readonly string[],
): void {
  const inputExtensions = new Set(['.in', ...inputs.map((input) => splitName(input).extension)]);
  const stems = new Set(files.filter((path) => inputExtensions.has(splitName(path).extension)).map(stemKey));
  for (const path of files) {
    if (stems.has(stemKey(path)) || !isExpectedFile(reader.tree, path, extensions)) continue;
    reader.warn(path, 'has no input file beside it, so it is not a test');
  }
}

function stemKey(path: string): string {
  return join(dirname(path), splitName(basename(path)).stem.normalize('NFC').toLowerCase());
}
