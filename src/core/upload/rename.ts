import type { SupportFiles } from '../host.js';
import type { NamedFile } from '../model/program.js';
import type { UploadRules } from '../model/suite.js';
import type { Repair } from '../model/upload.js';
import { isImportedBy, wordsIn } from '../source/outline.js';
import { toText } from '../text/bytes.js';
import { folderOf, stemOf } from '../text/path.js';
import { sourcePathOf } from './assemble.js';
import {
  expectedPaths,
  expectedStudentPath,
  isCode,
  isProvided,
  isSource,
  matchesName,
  ownBuildFileOf,
  plainName,
} from './names.js';

/** Gives each file the name by which the suite or another file knows it, unless a second file could have that name. */
export async function withPlainNames(
  support: SupportFiles,
  files: readonly NamedFile[],
  suite: UploadRules,
  repairs: Repair[],
): Promise<NamedFile[]> {
  const sources = files.filter(({ path }) => isSource(path, suite));
  const expected = expectedPaths(suite);
  const isWanted = async (file: NamedFile, path: string): Promise<boolean> =>
    isCode(path, suite) &&
    (sources.length === 0 ||
      /(^|\/)main\.\w+$/i.test(path) ||
      isImportedBy(support, [...sources.filter((other) => other !== file), ...(suite.provide ?? [])], path));
  const renamed: NamedFile[] = [];
  for (const file of files) {
    const folder = folderOf(file.path);
    const plain = folder + plainName(sourcePathOf(file));
    const known = expected.find((path) => folderOf(path) === folder && matchesName(file.path, path));
    const path = known ?? (plain !== file.path && (await isWanted(file, plain)) ? plain : file.path);
    const isRival = (other: NamedFile): boolean =>
      other !== file && folderOf(other.path) === folder && matchesName(other.path, path);
    const stays = path === file.path || expected.includes(file.path) || files.some(isRival);
    if (!stays) repairs.push({ kind: 'renamed', from: file.path, to: path });
    renamed.push(stays ? file : { ...file, path });
  }
  return renamed;
}

/** A student's only source file is the one that the suite asks for, unless the student's own Makefile needs its name. */
export function withLoneSourceNamed(
  files: readonly NamedFile[],
  suite: UploadRules,
  repairs: Repair[],
): readonly NamedFile[] {
  const [only, ...others] = files.filter(({ path }) => isSource(path, suite) && !isProvided(path, suite));
  const path = only && expectedStudentPath(only.path, suite);
  if (!only || !path || others.length > 0 || expectedPaths(suite).includes(only.path)) return files;
  const buildFile = ownBuildFileOf(files, suite);
  if (buildFile && wordsIn(toText(buildFile.content)).has(stemOf(only.path))) return files;
  repairs.push({ kind: 'renamed', from: only.path, to: path });
  return files.map((file) => (file === only ? { ...file, path } : file));
}
