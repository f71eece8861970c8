/** Tests that are kept as pairs of files: an input, and its expected output beside it. */

import { basename, dirname, extname, join, resolve } from 'node:path';
import picomatch from 'picomatch';
import { listPaths, type SuiteReader } from './reader.js';
import { filesUnder, findPath, portablePath, shownPath, type Tree } from './tree.js';

export const EXPECTED_EXTENSIONS = ['.out', '.ans', '.res'];

export interface FilePair {
  readonly inputPath: string;
  readonly input: Buffer;
  readonly expectedPath?: string;
  readonly expected?: Buffer;
}

export interface Pairs {
  readonly pairs: readonly FilePair[];
  /** Set when some input has several expected files that differ. */
  readonly conflict?: string;
}

/** Windows hides extensions, so Notepad's users save `arq01.in.txt` without knowing it. */
export function splitName(path: string): { readonly stem: string; readonly extension: string } {
  const meant = path.replace(/(?<=\.(?:in|out|ans|res))\.txt$/i, '');
  const extension = extname(meant);
  return { stem: meant.slice(0, meant.length - extension.length), extension: extension.toLowerCase() };
}

export function isInput(path: string): boolean {
  return splitName(path).extension === '.in';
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
  const byStem = indexByStem(reader.tree, inputs);
  const conflicts: string[][] = [];
  const found = inputs.map((inputPath) => {
    const near = (byStem.get(stemKey(inputPath)) ?? []).filter((path) =>
      extensions.includes(splitName(path).extension),
    );
    const stem = splitName(inputPath).stem.normalize('NFC');
    const sameCase = near.filter((path) => splitName(path).stem.normalize('NFC') === stem);
    const paths = sameCase.length > 0 ? sameCase : near;
    const [expected, ...others] = paths.map((path) => (exact ? reader.exact(path) : reader.text(path)));
    if (expected && others.some((other) => !other.equals(expected))) conflicts.push(paths);
    return { paths, pair: { inputPath, input: reader.text(inputPath), expectedPath: paths[0], expected } };
  });
  warnOfOrphans(reader, byStem, inputs, extensions);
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
  return { pairs: found.map(({ pair }) => pair), conflict };
}

/** Says which inputs have no expected file, if any. */
export function describeUnanswered(pairs: readonly FilePair[], extensions: readonly string[]): string | undefined {
  const paths = pairs.filter((pair) => !pair.expected).map((pair) => pair.inputPath);
  return paths.length > 0 ? `no expected file (${extensions.join(', ')}) beside ${listPaths(paths)}` : undefined;
}

export function warnOfEmpty(reader: SuiteReader, pairs: readonly FilePair[]): void {
  for (const { expected, expectedPath } of pairs) {
    if (expectedPath && expected?.length === 0)
      reader.warn(expectedPath, 'empty, so a program passes by printing nothing');
  }
}

export function stemKey(path: string): string {
  return join(dirname(path), splitName(basename(path)).stem.normalize('NFC').toLowerCase());
}

function indexByStem(tree: Tree, inputs: readonly string[]): Map<string, string[]> {
  const byStem = new Map<string, string[]>();
  for (const folder of new Set(inputs.map((input) => dirname(input)))) {
    for (const path of tree.list(folder).map((name) => join(folder, name))) {
      byStem.set(stemKey(path), [...(byStem.get(stemKey(path)) ?? []), path]);
    }
  }
  return byStem;
}

/** An expected file on its own may be all that is left of a test. `a.out` is a compiler's. */
function warnOfOrphans(
  reader: SuiteReader,
  byStem: ReadonlyMap<string, readonly string[]>,
  inputs: readonly string[],
  extensions: readonly string[],
): void {
  const inputExtensions = new Set(['.in', ...inputs.map((input) => splitName(input).extension)]);
  for (const paths of byStem.values()) {
    if (paths.some((path) => inputExtensions.has(splitName(path).extension))) continue;
    for (const path of paths) {
      const isOrphan = extensions.includes(splitName(path).extension) && basename(path) !== 'a.out';
      if (isOrphan) reader.warn(path, 'has no input file beside it, so it is not a test');
    }
  }
}
