import { resolve } from 'node:path';
import { writeTree } from '../files/write-tree.js';
import { prepareSuite } from '../grading/prepare.js';
import { withSession } from '../grading/session.js';
import { InputError } from '../messages/errors.js';
import type { NamedFile } from '../model/program.js';
import type { SuiteDraft } from '../model/suite.js';
import { bundleFiles } from '../suite/bundle.js';
import { loadSuite } from '../suite/load.js';
import type { RunOptions } from './options.js';

export interface Packed {
  readonly path: string;
  readonly openTests: number;
  readonly hiddenTests: number;
  readonly files: readonly string[];
}

/** Writes the students' bundle of a suite, as a folder or a zip. */
export async function pack(reference: string, out: string, options: RunOptions = {}): Promise<Packed> {
  const whole = await loadSuite(reference);
  for (const warning of whole.warnings) options.onWarning?.(warning);
  if (resolve(out) === whole.path) throw new InputError(`${out}: this is the suite itself. Name another file`);
  const open = whole.tests.filter((test) => !test.hidden);
  if (open.length === 0) throw new InputError(`${whole.name} has no open tests to hand out`);
  const hiddenTests = whole.withheldTests + whole.tests.length - open.length;
  const suite = await withSession(options, whole.folders, (session) =>
    prepareSuite(session, { ...whole, tests: open }),
  );
  const files = bundleFiles(suite, hiddenTests);
  refuseAnswers(whole, files);
  if (files.some((file) => file.path.startsWith('judge/'))) {
    options.onWarning?.(
      'the bundle holds the source of the checker or interactor, which students need in order to check their work',
    );
  }
  writeTree(out, files);
  return { path: out, openTests: open.length, hiddenTests, files: files.map((file) => file.path).sort() };
}

/** `starter: .` or a checker's folder can take in more than was meant. */
function refuseAnswers({ reference, generator, solutions }: SuiteDraft, files: readonly NamedFile[]): void {
  const accepted = solutions.filter(({ filedAs }) => filedAs === 'accepted').map(({ program }) => program);
  for (const program of [reference, generator, ...accepted]) {
    const entry = program?.files.find((file) => file.path === program.entry && !file.provided);
    const copy = entry && files.find((file) => !file.path.startsWith('tests/') && file.content.equals(entry.content));
    if (copy)
      throw new InputError(
        `the bundle would hand out ${program?.name}, as ${copy.path}. Take it out of the files that go to students`,
      );
  }
}
