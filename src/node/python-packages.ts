/**
 * Describes the packages that a Python interpreter can import. The description is part of the interpreter's version, and
 * so of every key. It holds no folder names and no dates, so it is equal on two machines with the same packages.
 */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { count } from '../core/messages/catalogue.js';
import { fingerprint } from './files/fingerprint.js';
import { ignoreErrors } from './ignore-errors.js';

/** An installer's record of one package. Its name holds the package's name and version. */
const METADATA = /\.(dist-info|egg-info)$/;
/** A source file, a native module such as `x.cpython-311-x86_64-linux-gnu.so`, or a folder. */
const MODULE = /^(?!__)([\p{L}_][\p{L}\p{N}_]*)(\.py|(?:\.[\w-]+)?\.(?:so|pyd))?$/u;
/** Reading more of one package would delay every command. */
const MAX_ENTRIES_READ = 200;

/** Such as `12 packages (3fa9c1d2)`. Undefined when the folders hold none. */
export function describePackages(folders: readonly string[]): string | undefined {
  const contents = folders.map(contentsOf).filter(({ names }) => names.length > 0);
  if (contents.length === 0) return undefined;
  const modules = new Set(contents.flatMap(({ names }) => names.flatMap((name) => MODULE.exec(name)?.[1] ?? [])));
  return `${count(modules.size, 'package')} (${fingerprint(contents).slice(0, 8)})`;
}

/** The version in the installer's record of a package, from the first folder that has one. */
export function versionOfPackage(folders: readonly string[], name: string): string | undefined {
  const record = folders
    .flatMap(namesIn)
    .find((each) => METADATA.test(each) && each.startsWith(`${name}-`) && /\d/.test(each.charAt(name.length + 1)));
  return record?.replace(METADATA, '').split('-')[1];
}

/** The modules that are in one of the `others` folders and in none of the `seen` ones, each with its folder. */
export function modulesOnlyIn(others: readonly string[], seen: readonly string[]): Map<string, string> {
  const modulesIn = (folder: string): string[] => importableIn(folder).flatMap((name) => MODULE.exec(name)?.[1] ?? []);
  const known = new Set(seen.flatMap(modulesIn));
  return new Map(
    others.flatMap((folder) => modulesIn(folder).flatMap((name) => (known.has(name) ? [] : [[name, folder] as const]))),
  );
}

/** A released package is known by its name and version. Any other code may change at any time, so it is read. */
function contentsOf(folder: string): { names: string[]; sources: unknown[] } {
  const names = importableIn(folder);
  const released = new Set(names.filter((name) => METADATA.test(name)).flatMap((name) => releasedBy(folder, name)));
  const others = names.filter((name) => !METADATA.test(name) && !released.has(name.replace(/\.py$/, '')));
  return { names, sources: others.map((name) => sourcesOf(folder, name)) };
}

function importableIn(folder: string): string[] {
  const names = namesIn(folder);
  if (/^(site|dist)-packages$/.test(basename(folder)))
    return names.filter((name) => MODULE.test(name) || METADATA.test(name) || name.endsWith('.pth'));
  // An editable install adds a project's own folder, which may also hold submissions and results.
  return names.filter(
    (name) => MODULE.test(name) && (name.includes('.') || existsSync(join(folder, name, '__init__.py'))),
  );
}

/** The top-level modules of a package. None if it came from a folder or a URL, where one version can have any content. */
function releasedBy(folder: string, metadata: string): string[] {
  const read = (name: string): string | undefined =>
    ignoreErrors(() => readFileSync(join(folder, metadata, name), 'utf8'));
  if (existsSync(join(folder, metadata, 'direct_url.json'))) return [];
  return (read('top_level.txt') ?? read('RECORD'))?.match(/^\w+/gm) ?? [];
}

/** The source files at or under a name, with their content. Those nearest to the top come first. */
function sourcesOf(folder: string, name: string): unknown[] {
  const paths = [name];
  const sources: unknown[] = [];
  for (const path of paths) {
    if (/\.(py|pth)$/.test(path)) sources.push([path, ignoreErrors(() => readFileSync(join(folder, path)))]);
    else if (paths.length < MAX_ENTRIES_READ) {
      const inside = namesIn(join(folder, path)).filter((each) => each === '__init__.py' || MODULE.test(each));
      paths.push(...inside.slice(0, MAX_ENTRIES_READ - paths.length).map((each) => `${path}/${each}`));
    }
  }
  return sources;
}

function namesIn(folder: string): string[] {
  return ignoreErrors(() => readdirSync(folder).sort()) ?? [];
}
