import { posix } from 'node:path';
import type { NamedFile } from '../model/program.js';
import {
  type Assignment,
  expectedPaths,
  goesBy,
  importsOf,
  isCode,
  isProvided,
  isSource,
  ownPath,
  plainName,
} from './names.js';

/** Is told of each repair. */
export type Note = (repair: string) => void;

/** Gives back to each file the name that the suite, or another file, knows it by, unless a second file could claim it. */
export function withPlainNames(files: readonly NamedFile[], suite: Assignment, note: Note): NamedFile[] {
  const sources = files.filter(({ path }) => isSource(path, suite));
  const expected = expectedPaths(suite);
  const isImported = importsOf([...sources, ...suite.provide]);
  const isWanted = (path: string): boolean =>
    isCode(path, suite) && (sources.length === 0 || /(^|\/)main\.\w+$/i.test(path) || isImported(path));
  return files.map((file) => {
    const folder = posix.dirname(file.path);
    const plain = posix.join(folder, plainName(file.path));
    const known = expected.find((path) => posix.dirname(path) === folder && goesBy(file.path, path));
    const path = known ?? (plain !== file.path && isWanted(plain) ? plain : file.path);
    const isRival = (other: NamedFile): boolean =>
      other !== file && posix.dirname(other.path) === folder && goesBy(other.path, path);
    if (path === file.path || expected.includes(file.path) || files.some(isRival)) return file;
    note(`renamed ${file.path} to ${path}`);
    return { ...file, path };
  });
}

/** A student's only source file is the one that the suite asks for, whatever they called it. */
export function withLoneSourceNamed(files: readonly NamedFile[], suite: Assignment, note: Note): readonly NamedFile[] {
  const [only, ...others] = files.filter(({ path }) => isSource(path, suite) && !isProvided(path, suite));
  const path = only && ownPath(only.path, suite);
  if (!only || !path || others.length > 0 || expectedPaths(suite).includes(only.path)) return files;
  note(`renamed ${only.path} to ${path}`);
  return files.map((file) => (file === only ? { ...file, path } : file));
}
