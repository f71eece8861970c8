import { resolve } from 'node:path';
import { InputError } from '../core/messages/errors.js';
import { exercisesOf, inExercise } from '../core/model/exercises.js';
import { MAX_SUITE_BYTES } from '../core/model/limits.js';
import type { NamedFile } from '../core/model/program.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { kindOf } from '../core/registry.js';
import { prepareSuite } from '../core/run/prepare.js';
import { cleanText } from '../core/text/encoding.js';
import { digest } from '../node/files/fingerprint.js';
import { readLimited, statOf } from '../node/files/read.js';
import { writeTree } from '../node/files/write-tree.js';
import { withHost } from '../node/host.js';
import { bundleFiles } from '../suite/bundle.js';
import { warningsOnProvided } from '../suite/given-away.js';
import { loadSuite } from '../suite/load.js';
import type { RunOptions } from '../suite/run-options.js';

export interface Packed {
  readonly path: string;
  readonly openTests: number;
  readonly hiddenTests: number;
  readonly files: readonly string[];
}

interface Bundle extends Pick<Packed, 'openTests' | 'hiddenTests'> {
  readonly files: readonly NamedFile[];
}

/** Writes the students' bundle of a suite, as a folder or a zip. */
export async function pack(suitePath: string, out: string, options: RunOptions = {}): Promise<Packed> {
  const fullSuite = await loadSuite(suitePath, options);
  if (resolve(out) === fullSuite.path) throw new InputError(`${out}: this is the suite itself. Name another file`);
  const { files, ...counts } = await studentBundle(fullSuite, options);
  writeTree(out, files);
  return { path: out, ...counts, files: files.map((file) => file.path).sort() };
}

/** All that students may get of a suite. */
export async function studentBundle(fullSuite: SuiteDraft, options: RunOptions): Promise<Bundle> {
  for (const warning of fullSuite.warnings) options.onWarning?.(warning);
  const open = fullSuite.tests.filter((test) => !test.hidden);
  if (open.length === 0) throw new InputError(`${fullSuite.name} has no open tests to hand out`);
  const hiddenTests = fullSuite.withheldTests + fullSuite.tests.length - open.length;
  const suite = await withHost(options, fullSuite.folders, (host) => prepareSuite(host, { ...fullSuite, tests: open }));
  const files = bundleFiles(
    suite,
    fullSuite.tests.filter((test) => test.hidden),
  );
  const inFolder = (name: string): NamedFile[] =>
    exercisesOf(suite).flatMap(({ exercise }) =>
      files.filter(({ path }) => path.startsWith(inExercise(exercise?.id, name))),
    );
  const ofTests = new Set(inFolder('tests/'));
  const handedOut = files.filter((file) => !ofTests.has(file) && file.content.length > 0);
  for (const exercise of exercisesOf(fullSuite)) refusePrivateFiles(exercise, handedOut);
  for (const warning of exercisesOf(fullSuite).flatMap(warningsOnProvided)) options.onWarning?.(warning);
  if (inFolder('judge/').length > 0) {
    options.onWarning?.(
      'the bundle holds the source of the checker or interactor, which students need in order to check their work',
    );
  }
  return { openTests: open.length, hiddenTests, files };
}

/** `starter: .` or a checker's folder can include files that students must not get. */
function refusePrivateFiles(suite: SuiteDraft, handedOut: readonly NamedFile[]): void {
  const accepted = suite.solutions.filter(({ folderName }) => folderName === 'accepted').map(({ program }) => program);
  const programs = [suite.reference, suite.generator, ...accepted].flatMap((program) =>
    (program?.files ?? [])
      .filter((file) => file.path === program?.entry && !file.provided)
      .map(({ content }) => ({ name: program?.name, content })),
  );
  const inputs = suite.tests
    .filter(({ hidden }) => hidden)
    .flatMap((test) => {
      const kind = kindOf(test);
      const files = kind.listTests ? (kind.programs?.(test.task) ?? []).flatMap(({ files }) => files) : [];
      return [test.input, ...files.map(({ content }) => content)].flatMap((content) =>
        content instanceof Uint8Array && content.length > 0 ? { name: `the hidden test ${test.id}`, content } : [],
      );
    });
  const suiteFile =
    suite.withheldTests === 0 && statOf(suite.path)?.isFile()
      ? [{ name: 'the suite file', content: readLimited(suite.path, MAX_SUITE_BYTES) }]
      : [];
  const textDigest = (content: Uint8Array): string => digest(cleanText(content));
  const privateNames = new Map(
    [...programs, ...inputs, ...suiteFile].map(({ name, content }) => [textDigest(content), name]),
  );
  for (const { path, content } of handedOut) {
    const name = privateNames.get(textDigest(content));
    if (name)
      throw new InputError(
        `the bundle would hand out ${name}, as ${path}. Take it out of the files that go to students`,
      );
  }
}
