/**
 * Finds the compilers and interpreters that a language's commands name. A known tool is checked by running it. That
 * detects a stub, and gives the real file behind a version manager's shim. Shims are avoided because they add 100 ms to
 * each run and need a home folder.
 */
import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import type { Tool } from '../core/host.js';
import { packagePath } from './files/package.js';
import { describePackages, modulesOnlyIn, versionOfPackage } from './python-packages.js';
import { isFramework } from './test-frameworks.js';

interface KnownTool {
  /** The commands to try, best first. By default, the tool's own name. */
  commands?(platform: NodeJS.Platform): readonly string[];
  probe(path: string): Promise<Tool | undefined>;
  /** On Linux, the name of Debian's and Ubuntu's package. Elsewhere, a command. */
  readonly install: Partial<Record<NodeJS.Platform, string>>;
}

const JDK = {
  linux: 'default-jdk-headless',
  // Homebrew does not put its own `openjdk` on the PATH. macOS's `javac` finds this JDK with no further step.
  darwin: 'brew install --cask temurin',
  win32: 'winget install Microsoft.OpenJDK.21',
};
const C_COMPILERS = {
  linux: 'build-essential',
  darwin: 'xcode-select --install',
  win32: 'winget install BrechtSanders.WinLibs.POSIX.UCRT',
};

const KNOWN_TOOLS: Readonly<Record<string, KnownTool>> = {
  python3: {
    // On Windows `python3` is usually a stub that opens the store, and `py` is the launcher that the installer adds.
    commands: (platform) => (platform === 'win32' ? ['python', 'py', 'python3'] : ['python3', 'python']),
    probe: probePython,
    install: {
      linux: 'python3',
      darwin: 'brew install python',
      win32: 'winget install Python.Python.3.12',
    },
  },
  gcc: { commands: () => ['gcc', 'cc', 'clang'], probe: probeVersion, install: C_COMPILERS },
  'g++': { commands: () => ['g++', 'c++', 'clang++'], probe: probeVersion, install: C_COMPILERS },
  make: { probe: probeVersion, install: { linux: 'build-essential', darwin: 'xcode-select --install' } },
  // Both come from the JDK that `javac` belongs to, because another JDK's `java` may be too old for its classes.
  javac: { probe: (path) => probeJdk(path, 'javac'), install: JDK },
  java: { commands: () => ['javac'], probe: (path) => probeJdk(path, 'java'), install: JDK },
  node: {
    commands: () => [process.execPath],
    probe: async (path) => ({ path, version: `Node.js ${process.versions.node}`, paths: installedIn(prefixOf(path)) }),
    install: {},
  },
  ghc: { probe: probeVersion, install: { linux: 'ghc', darwin: 'brew install ghc' } },
  swipl: { probe: probeVersion, install: { linux: 'swi-prolog-nox', darwin: 'brew install swi-prolog' } },
  rustc: {
    probe: probeRust,
    install: { linux: 'rustc', darwin: 'brew install rust', win32: 'winget install Rustlang.Rustup' },
  },
};

/** Returns undefined if no such command works here. `forOthers` skips a tool that other users cannot access. */
export async function findTool(
  name: string,
  { platform = process.platform, forOthers = false } = {},
): Promise<Tool | undefined> {
  const known = knownTool(name);
  for (const command of known?.commands?.(platform) ?? [name]) {
    // The Microsoft Store installs Python as an alias. Windows can start it by name, but `which` does not find it.
    const byName = platform === 'win32' && name === 'python3' ? [command] : [];
    for (const path of [...byName, ...(which.sync(command, { all: true, nothrow: true }) ?? [])]) {
      const tool = await (known?.probe ?? probeUnknown)(path);
      if (tool && (!forOthers || [tool.path, realpathSync(tool.path)].every(isOpenToAll))) return tool;
    }
  }
  return undefined;
}

export function installCommand(name: string, platform = process.platform): string | undefined {
  const how = knownTool(name)?.install[platform];
  return how && platform === 'linux' ? `sudo apt install ${how}` : how;
}

export function aptPackage(name: string): string | undefined {
  return isFramework(name) ? name : knownTool(name)?.install.linux;
}

function knownTool(name: string): KnownTool | undefined {
  return Object.hasOwn(KNOWN_TOOLS, name) ? KNOWN_TOOLS[name] : undefined;
}

function isOpenToAll(path: string): boolean {
  return (statSync(path).mode & 0o001) !== 0 && (dirname(path) === path || isOpenToAll(dirname(path)));
}

async function probePython(command: string): Promise<Tool | undefined> {
  const output = await outputOf(command, ['-I', packagePath('src/node/locate_python.py')]);
  const [path, version, prefix, basePrefix, userSite = '', ...folders] = output?.stdout.split(/\r?\n/) ?? [];
  // The path is not looked up on the disk, because the Store's alias looks like a missing file there.
  if (!path || !isAbsolute(path) || !prefix || !basePrefix) return undefined;
  let fullVersion: string | undefined;
  const ownFolders = [userSite, ...(process.env.PYTHONPATH?.split(delimiter) ?? [])].filter(Boolean);
  return {
    // Links are not resolved, because a virtualenv's packages are found only through its own link to Python.
    path,
    // Reading the packages takes time, and a command that makes no key never asks.
    get version() {
      fullVersion ??= [version, describePackages(folders)].filter(Boolean).join(' with ');
      return fullVersion;
    },
    paths: [...new Set([prefix, basePrefix].flatMap(installedIn))],
    unseenModules: () => modulesOnlyIn(ownFolders, folders),
    packageVersion: (name) => versionOfPackage(folders, name),
  };
}

async function probeJdk(javac: string, name: 'java' | 'javac'): Promise<Tool | undefined> {
  const output = await outputOf(javac, ['-J-XshowSettings:properties', '-version']);
  const property = (key: string): string | undefined =>
    new RegExp(`^ +${key} = (.*?)\\r?$`, 'm').exec(output?.stderr ?? '')?.[1];
  const home = property('java.home')?.replace(/[\\/]jre$/, '');
  const path = home && which.sync(join(home, 'bin', name), { nothrow: true });
  return home && path ? { path, version: `Java ${property('java.version')}`, paths: installedIn(home) } : undefined;
}

/**
 * rustup's `rustc` only selects a toolchain, using files in the home folder. The real compiler is in that toolchain.
 */
async function probeRust(command: string): Promise<Tool | undefined> {
  const sysroot = (await outputOf(command, ['--print', 'sysroot']))?.stdout.trim();
  return sysroot ? probeVersion(which.sync(join(sysroot, 'bin', 'rustc'), { nothrow: true }) ?? command) : undefined;
}

async function probeVersion(command: string): Promise<Tool | undefined> {
  const path = await resolveShim(command);
  // ccache can be installed under a compiler's name, and it needs a home folder. The real compiler is later in PATH.
  if (basename(realpathSync(path)) === 'ccache') return undefined;
  const version = (await outputOf(path, ['--version']))?.stdout.split('\n')[0];
  // One compiler can give different results on two processors. For example, C's `char` has no sign on ARM.
  return version ? { path, version: `${version.trim()} on ${process.arch}`, paths: pathsOf(path) } : undefined;
}

/** There is no version flag that every program accepts, so the file's size and date serve as its version. */
async function probeUnknown(command: string): Promise<Tool> {
  const path = await resolveShim(command);
  const { size, mtime } = statSync(path);
  return { path, version: `${basename(path)}, ${size} bytes, ${mtime.toISOString()}`, paths: pathsOf(path) };
}

/** pyenv, rbenv, asdf, mise and similar tools keep shims in MANAGER/shims, and support `MANAGER which NAME`. */
async function resolveShim(path: string): Promise<string> {
  const manager = /[\\/]\.?(\w+)[\\/]shims[\\/][^\\/]+$/.exec(path)?.[1];
  const real = manager && (await outputOf(manager, ['which', basename(path)]))?.stdout.trim();
  return real && existsSync(real) ? real : path;
}

async function outputOf(
  command: string,
  args: readonly string[],
): Promise<{ stdout: string; stderr: string } | undefined> {
  const result = await execa(command, args, {
    reject: false,
    stdin: 'ignore',
    timeout: 30_000,
    env: { LC_ALL: 'C.UTF-8' },
  });
  return result.failed ? undefined : result;
}

function pathsOf(path: string): string[] {
  return [...new Set([path, realpathSync(path)].map(prefixOf).flatMap(installedIn))];
}

/**
 * The folder above `bin`. For a program outside `bin` it is the program itself, because its folder could hold anything.
 */
function prefixOf(path: string): string {
  return basename(dirname(path)) === 'bin' ? dirname(dirname(path)) : path;
}

/**
 * If the prefix also holds other things, as a home folder does, only the subfolders that hold programs are returned.
 */
function installedIn(prefix: string): string[] {
  const toHome = relative(prefix, homedir());
  const shared = basename(prefix) === '.local' || !(toHome.startsWith('..') || isAbsolute(toHome));
  return shared
    ? ['bin', 'lib', 'lib64', 'libexec', 'include'].map((part) => join(prefix, part)).filter(existsSync)
    : [prefix];
}
