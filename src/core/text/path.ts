/** The parts of a relative path that has `/` between its names. */

/** `a/b/c.py` gives `a/b/`, and `c.py` gives the empty string. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** `a/b/c.py` gives `c.py`. */
export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** `a/b/c.py` gives `c`. */
export function stemOf(path: string): string {
  return fileNameOf(path).replace(/(?<=.)\.[^.]*$/s, '');
}

/** `a/b/c.py` gives `a` and `b/c.py`. The second is undefined for a file that is in no folder. */
export function splitTop(path: string): [top: string, rest: string | undefined] {
  const slash = path.indexOf('/');
  return slash < 0 ? [path, undefined] : [path.slice(0, slash), path.slice(slash + 1)];
}

/** The one folder that holds all of these paths, with its `/`. Making or opening a zip often adds such a folder. */
export function wrapperOf(paths: readonly string[]): string | undefined {
  const [top, rest] = splitTop(paths[0] ?? '');
  return rest !== undefined && top !== '..' && paths.every((path) => path.startsWith(`${top}/`))
    ? `${top}/`
    : undefined;
}

/** The files that are in a folder, with their paths relative to it. `folder` ends in `/`. */
export function filesInside<File extends { readonly path: string }>(folder: string, files: readonly File[]): File[] {
  return files
    .filter(({ path }) => path.startsWith(folder))
    .map((file) => ({ ...file, path: file.path.slice(folder.length) }));
}
