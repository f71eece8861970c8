/**
 * Builds the bubblewrap arguments that decide which paths a sandbox shows. The sandbox starts with an empty root. Shown
 * and hidden paths can be nested to any depth, so outer paths are mounted first, and the innermost mount decides.
 */
import { existsSync, mkdirSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { ignoreErrors } from '../../ignore-errors.js';

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/var/lib/ghc', '/nix/store'];

/** What the loader and the distributions' own toolchains keep in /etc. */
const SYSTEM_SETTINGS = /^(alternatives|ld\.so\.cache|ld-musl-.*|java.*|crypto-policies|fpc.*\.cfg|mono|R)$/;

/** The only entries shown from a folder that holds a toolchain but must not be shown whole, such as a home folder. */
const PREFIX_PARTS = ['bin', 'lib', 'lib64', 'libexec', 'include', 'pyvenv.cfg'];

export function mountArguments(toolchainPaths: readonly string[], hide: readonly string[]): string[] {
  const hidden = new Set(hide.map(realPath));
  const neverWhole = new Set([...hidden, '/', '/tmp', '/home', realPath(homedir())]);
  const settings = readdirSync('/etc').filter((name) => SYSTEM_SETTINGS.test(name));
  const wanted = [...SYSTEM, ...settings.map((name) => join('/etc', name)), ...toolchainPaths]
    .flatMap((path) => (neverWhole.has(realPath(path)) ? PREFIX_PARTS.map((part) => join(path, part)) : [path]))
    .filter((path) => existsSync(path))
    .flatMap((path) => linkChain(resolve(path)));

  const steps: string[] = [];
  const covers: string[] = [];
  const visible = new Map<string, boolean>();
  const made = new Set(['/', '/tmp', '/dev', '/dev/shm']);
  const makeParents = (path: string) => {
    const parent = dirname(path);
    if (made.has(parent)) return;
    makeParents(parent);
    made.add(parent);
    // Programs can write to these two folders, but must not be able to change the folders that lead to a toolchain.
    const exposed = ['/tmp', '/dev/shm'].includes(dirname(parent));
    if (exposed) covers.push(parent);
    // By default bubblewrap would create it with mode 0700, and the box's user could not enter it.
    steps.push(exposed ? '--tmpfs' : '--dir', parent);
  };
  const isVisible = (path: string): boolean => visible.get(path) ?? (path !== '/' && isVisible(dirname(path)));

  for (const path of [...new Set([...wanted, ...hidden])].sort((a, b) => a.length - b.length)) {
    const show = !hidden.has(path);
    if (show === isVisible(path)) continue;
    if (show) {
      makeParents(path);
      const real = realPath(path);
      steps.push(...(real === path ? ['--ro-bind', path, path] : ['--symlink', real, path]));
    } else if (isFolderOrMakeIt(path)) {
      steps.push('--tmpfs', path);
      covers.push(path);
    } else if (existsSync(path)) {
      steps.push('--ro-bind', '/dev/null', path);
    }
    made.add(path);
    visible.set(path, show);
  }
  return [...steps, ...covers.flatMap((path) => ['--remount-ro', path])];
}

/** A path, and each path in its chain of symbolic links. A virtualenv's interpreter is such a chain. */
function linkChain(path: string): string[] {
  const real = realPath(path);
  if (real === path) return [path];
  try {
    return [path, ...linkChain(resolve(realPath(dirname(path)), readlinkSync(path)))];
  } catch {
    return [path, real];
  }
}

/** Resolves as much of the path as exists. */
function realPath(path: string): string {
  const real = ignoreErrors(() => realpathSync.native(path));
  const parent = dirname(path);
  return real ?? (parent === path ? path : join(realPath(parent), path.slice(parent.length)));
}

/** Only an existing path can be hidden by a mount, and an output folder may not exist yet when the sandbox starts. */
function isFolderOrMakeIt(path: string): boolean {
  try {
    if (!existsSync(path)) mkdirSync(path, { recursive: true });
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
