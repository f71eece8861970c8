import type { NamedFile } from '../model/program.js';
import { sameBytes } from '../text/bytes.js';
import { cleanText } from '../text/encoding.js';
import { splitTop } from '../text/path.js';

/** Lays one set of files over another. */
export function overlay(below: readonly NamedFile[], above: readonly NamedFile[]): NamedFile[] {
  return [...new Map([...below, ...above].map((file) => [file.path, file])).values()];
}

export function pathsOf(files: readonly NamedFile[]): string[] {
  return files.map((file) => file.path);
}

/** Whether the two sets cannot share a folder: one path with two contents, or both a file and a folder. */
export function clashes(files: readonly NamedFile[], others: readonly NamedFile[]): boolean {
  return others.some((other) =>
    files.some(({ path, content }) =>
      path === other.path
        ? !sameBytes(content, other.content)
        : splitTop(path)[0] === splitTop(other.path)[0] &&
          (path.startsWith(`${other.path}/`) || other.path.startsWith(`${path}/`)),
    ),
  );
}

export function sameText(a: NamedFile, b: NamedFile): boolean {
  return sameBytes(cleanText(a.content), cleanText(b.content));
}
