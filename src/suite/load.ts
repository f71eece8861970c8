import { basename, dirname, resolve } from 'node:path';
import { translate } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import { fileMessages } from '../core/messages/files.js';
import { suiteMessages } from '../core/messages/suite.js';
import { MAX_FILE_BYTES, MAX_FILES, MAX_SUITE_BYTES, MAX_TESTS } from '../core/model/limits.js';
import type { NamedFile } from '../core/model/program.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { suggest } from '../core/text/suggest.js';
import { visible } from '../core/text/visible.js';
import { packagePath } from '../node/files/package.js';
import { openZip, readZip } from '../node/files/zip.js';
import { endingOnInterrupt } from '../node/interrupts.js';
import type { ExerciseFinder } from './exercises.js';
import { SUITE_FILE } from './file-names.js';
import { bundledNames, findBundled, suiteFileIn } from './find.js';
import { suiteFromFolder } from './from-folder.js';
import { suiteFromYaml } from './from-yaml.js';
import { isPackageFile, suiteFromKattis } from './kattis/package.js';
import { withListedTests } from './list-tests.js';
import { checkTestCount, listPaths } from './reader.js';
import type { RunOptions } from './run-options.js';
import { hasPair, isInput } from './test-files.js';
import { DISK, filesUnder, findPath, isInside, shownPath, type Tree, unwrap, zipTree } from './tree.js';

/** The headers of one entry of a zip take at least this much. */
const ZIP_ENTRY_BYTES = 76;

/** Reads a suite, given its path or the name of a bundled suite. It runs a program only to list the cases of a unit test. */
export async function loadSuite(reference: string, options: RunOptions = {}): Promise<SuiteDraft> {
  return withListedTests(await endingOnInterrupt(() => findAndLoad(reference, exerciseFinder(options))), options);
}

/** Reads the suite at an absolute path. Undefined when there is none. `pathOfBundled` finds a bundled exercise in `tree`. */
export async function loadSuiteIn(
  tree: Tree,
  path: string,
  options: RunOptions,
  pathOfBundled: typeof findBundled,
): Promise<SuiteDraft | undefined> {
  const finder: ExerciseFinder = {
    ...exerciseFinder(options),
    bundled(name) {
      const found = pathOfBundled(name);
      if (found === undefined) return undefined;
      return suiteFromYaml(tree, found).then((suite) => withListedTests({ ...suite, bundled: true }, options));
    },
  };
  const suite = await loadPath(tree, path, false, finder);
  return suite && withListedTests(suite, options);
}

/** Reads a bundle that is in memory, as if a student had it in a zip. */
export async function loadBundle(files: readonly NamedFile[], options: RunOptions = {}): Promise<SuiteDraft> {
  const path = resolve('bundle.zip');
  const suite = await loadFolder(zipTree(path, files), path, false, exerciseFinder(options));
  if (!suite) throw new InputError('the bundle has no suite file');
  return withListedTests(suite, options);
}

function exerciseFinder(options: RunOptions): ExerciseFinder {
  return {
    async atPath(tree, path) {
      const suite = await loadPath(tree, path, false);
      return suite && withListedTests(suite, options);
    },
    bundled(name) {
      const path = findBundled(name);
      return path === undefined ? undefined : loadSuite(path, options);
    },
  };
}

async function findAndLoad(reference: string, finder: ExerciseFinder): Promise<SuiteDraft> {
  const path = reference === '' ? undefined : findPath(DISK, resolve(reference));
  const bundled = findBundled(reference);
  const found = path === undefined ? undefined : await loadPath(DISK, path, bundled !== undefined, finder);
  if (found) {
    const isBundled = isInside(packagePath('suites'), found.path);
    const shadowing = `${visible(reference)}: this folder was read as the suite, not the one of that name that comes with aval`;
    const warnings = bundled && !isBundled ? [shadowing, ...found.warnings] : found.warnings;
    return { ...found, bundled: isBundled, warnings };
  }
  if (bundled) return { ...(await suiteFromYaml(DISK, bundled)), bundled: true };
  throw noSuite(reference, path);
}

async function loadPath(
  tree: Tree,
  path: string,
  isBundledName: boolean,
  finder?: ExerciseFinder,
): Promise<SuiteDraft | undefined> {
  if (tree.kindOf(path) === 'folder') return loadFolder(tree, path, isBundledName, finder);
  if (isPackageFile(tree, path)) return suiteFromKattis(tree, dirname(path));
  if (/\.ya?ml(\.txt)?$/i.test(path)) return suiteFromYaml(tree, path, finder);
  if (!isZip(path) || tree.zip) return undefined;
  return loadFolder(zipTree(path, await readSuiteZip(tree, path)), path, false, finder);
}

async function readSuiteZip(tree: Tree, path: string): Promise<NamedFile[]> {
  const { bytes } = tree.measure(path);
  // Many small entries are read much faster from memory.
  const source = bytes > MAX_FILE_BYTES && tree === DISK ? path : tree.read(path, MAX_SUITE_BYTES);
  if (bytes > MAX_TESTS * ZIP_ENTRY_BYTES) {
    const { entries, close } = await openZip(source, MAX_FILES, shownPath(path));
    close();
    // A suite file may use only some of the inputs.
    if (!entries.some((entry) => SUITE_FILE.test(basename(entry.path))))
      checkTestCount(path, entries.filter((entry) => isInput(entry.path)).length);
  }
  return readZip(source, { bytes: MAX_SUITE_BYTES, files: MAX_FILES }, shownPath(path));
}

async function loadFolder(
  tree: Tree,
  root: string,
  isBundledName: boolean,
  finder?: ExerciseFinder,
): Promise<SuiteDraft | undefined> {
  for (const folder of unwrap(tree, root)) {
    const path = suiteFileIn(tree, folder);
    const suite = await (path ? suiteFromYaml(tree, path, finder) : suiteFromKattis(tree, folder));
    if (suite) return suite;
  }
  const files = filesUnder(tree, root);
  // A student's folder may have the name of a bundled suite, and contain a few inputs that the student tried.
  if (isBundledName && !hasPair(tree, files)) return undefined;
  // If a suite in a subfolder were read as plain test files, it would lose its settings and its hidden tests would be
  // open.
  const inner = files.filter((path) => SUITE_FILE.test(basename(path)) || isPackageFile(tree, path));
  const [only] = inner;
  if (only && tree.zip && inner.length === 1) return loadFolder(tree, dirname(only), false, finder);
  if (only) {
    const names = listPaths(inner.map((path) => dirname(path)));
    throw new InputError(translate(suiteMessages, (m) => visible(m.severalSuites(shownPath(root), names))));
  }
  return files.some(isInput) ? suiteFromFolder(tree, root, files) : undefined;
}

function isZip(path: string): boolean {
  return /\.(zip|kpp)$/i.test(path);
}

function noSuite(reference: string, path: string | undefined): InputError {
  const names = bundledNames();
  const nearby = path === undefined && reference !== '' ? findPath(DISK, resolve(reference), suggest) : undefined;
  const near = suggest(reference, names) ?? (nearby && shownPath(nearby));
  const say = (locale: keyof typeof suiteMessages): string => {
    const m = suiteMessages[locale];
    const holdsFiles = path !== undefined && (DISK.kindOf(path) === 'folder' || isZip(path));
    const cause = path === undefined ? m.noSuchSuite : holdsFiles ? m.noTestsInside : m.notASuite;
    const advice = near ? fileMessages[locale].didYouMean(near) : m.bundledSuites(names.join(', '));
    return visible(`${cause(reference)} ${advice}`);
  };
  return new InputError({ en: say('en'), 'pt-BR': say('pt-BR') });
}
