/**
 * Gradescope builds an autograder from a zip. Ours holds two scripts with their settings, aval itself, and the suite.
 */

import { resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { warningsOnSuite } from '../batch/batch.js';
import { automaticPoints } from '../core/kinds/rubric/kind.js';
import { toolsOf } from '../core/languages/command.js';
import type { Locale } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import { MAX_FILE_BYTES } from '../core/model/limits.js';
import type { Language, NamedFile } from '../core/model/program.js';
import type { Suite } from '../core/model/suite.js';
import { programsOf } from '../core/registry.js';
import { prepareSuite } from '../core/run/prepare.js';
import { packagePath } from '../node/files/package.js';
import { isZip, readLimited } from '../node/files/read.js';
import { writeTree } from '../node/files/write-tree.js';
import { withHost } from '../node/host.js';
import { aptPackage } from '../node/toolchain.js';
import type { Visibility } from '../report/platforms/visibility.js';
import { bundleFiles } from '../suite/bundle.js';
import { loadSuite } from '../suite/load.js';
import type { RunOptions } from '../suite/run-options.js';

export interface AutograderOptions extends RunOptions {
  /** The language of what students read. */
  readonly locale: Locale;
  readonly hiddenVisibility: Visibility;
}

export interface Autograder {
  readonly path: string;
  readonly openTests: number;
  readonly hiddenTests: number;
  readonly points: number;
  /** What `setup.sh` installs. */
  readonly packages: readonly string[];
}

/** The files of its own package that aval needs for judging. The bundled suites are left out: they hold references. */
const OWN_FILES = ['package.json', 'LICENSE', 'dist/{*-id,*.txt,support/*}', 'dist/**/*.js', 'src/node/**/*.{py,sh}'];
const SELF_CHECK_FILES = ['dist/self-check/**', 'dist/pages/self-check-*'];

export async function writeAutograder(suitePath: string, out: string, options: AutograderOptions): Promise<Autograder> {
  if (!isZip(out)) throw new InputError(`${out}: Gradescope takes a zip. Name a file that ends in .zip`);
  const draft = await loadSuite(suitePath, options);
  if (resolve(out) === draft.path) throw new InputError(`${out}: this is the suite itself. Name another file`);
  const suite = await withHost(options, draft.folders, (host) => prepareSuite(host, draft));
  const tools = toolsNeeded(suite);
  for (const warning of warningsOnSuite(suite, {})) options.onWarning?.(warning);
  for (const tool of tools.filter((each) => !aptPackage(each))) {
    options.onWarning?.(
      `setup.sh does not install "${tool}". Add its Ubuntu package to PACKAGES, in the zip's settings.sh`,
    );
  }
  const packages = [...new Set(tools.flatMap((tool) => aptPackage(tool) ?? []))];
  const settings = { PACKAGES: packages.join(' '), LOCALE: options.locale, HIDDEN: options.hiddenVisibility };
  const assignments = Object.entries(settings).map(([name, value]) => `${name}='${value}'\n`);
  writeTree(out, [
    { ...ownFile('src/lms/gradescope/setup.sh'), path: 'setup.sh', executable: true },
    { ...ownFile('src/lms/gradescope/run_autograder.sh'), path: 'run_autograder', executable: true },
    { path: 'settings.sh', content: Buffer.from(assignments.join('')) },
    ...under('aval', globSync(OWN_FILES, { cwd: packagePath(), ignore: SELF_CHECK_FILES }).sort().map(ownFile)),
    ...under('suite', bundleFiles(suite)),
  ]);
  const hiddenTests = suite.tests.filter((test) => test.hidden).length;
  return {
    path: out,
    openTests: suite.tests.length - hiddenTests,
    hiddenTests,
    points: automaticPoints(suite),
    packages,
  };
}

/** Python is always needed, for the supervisor. `setup.sh` installs Node.js separately. */
function toolsNeeded({ languages, tests }: Suite): string[] {
  const used = [...languages, ...tests.flatMap(programsOf).map(({ language }) => language)];
  // A build script may call any tool, but most call a C++ compiler.
  const toolsFor = (language: Language): string[] => (language.id === 'script' ? ['g++'] : toolsOf(language));
  return [...new Set(['python3', ...used.flatMap(toolsFor)])].filter((tool) => tool !== 'node');
}

function ownFile(path: string): NamedFile {
  return { path, content: readLimited(packagePath(path), MAX_FILE_BYTES) };
}

function under(folder: string, files: readonly NamedFile[]): NamedFile[] {
  return files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
}
