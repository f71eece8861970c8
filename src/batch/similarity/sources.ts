/** Reads the sources of `aval similar`. Each source is a class of its own, except that single files are put together. */
import { dirname, normalize, resolve } from 'node:path';
import { LANGUAGES } from '../../core/languages/table.js';
import { AvalError, InputError } from '../../core/messages/errors.js';
import { sayReason } from '../../core/messages/reasons.js';
import type { NamedFile } from '../../core/model/program.js';
import type { Reason } from '../../core/model/reason.js';
import type { UploadRules } from '../../core/model/suite.js';
import type { Upload } from '../../core/model/upload.js';
import { once } from '../../core/once.js';
import { listed } from '../../core/text/listed.js';
import { withoutLeftovers } from '../../core/upload/leftovers.js';
import { LANGUAGE_NAMES } from '../../insights/similarity/languages.js';
import type { CodeFile } from '../../insights/similarity/model.js';
import { readDownloads } from '../../lms/downloads.js';
import { type IntakeOptions, openIntake } from '../../lms/intake.js';
import { reasonFrom } from '../../lms/submission.js';
import { SUPPORT } from '../../node/files/package.js';
import { fileError, isZip, statOf } from '../../node/files/read.js';
import { listedFile, listTree } from '../../node/uploads/listing.js';
import { unpack } from '../../node/uploads/unpack.js';
import { currentGrading, gradingNumbers } from '../../store/gradings.js';
import { type Code, givenFilesOf } from './code.js';
import { codeWithNotebooks, starterCodeIn } from './notebooks.js';
import { type Entry, storedClassOf, storedEntries } from './stored.js';

export interface Source {
  /** Its path as the user wrote it. For single files, the path of their folder. */
  readonly name: string;
  readonly paths: readonly string[];
  readonly isOutput: boolean;
}

export interface SourceOptions extends Pick<IntakeOptions, 'roster' | 'pattern'> {
  readonly onWarning?: (warning: string) => void;
}

const NO_SUITE: UploadRules = { languages: LANGUAGES };

export async function findSources(paths: readonly string[], { pattern }: SourceOptions): Promise<Source[]> {
  const sources = new Map<string, Source & { paths: string[] }>();
  for (const path of new Map(paths.map((each) => [resolve(each), each])).values()) {
    const stats = statOf(path);
    if (!stats) throw fileError((m) => m.notFound(path));
    const isClass = stats.isDirectory() || (isZip(path) && (await holdsClass(path, pattern)));
    const name = isClass ? normalize(path).replace(/(?<=.)[\\/]$/, '') : dirname(path);
    const isOutput = stats.isDirectory() && gradingNumbers(path).length > 0;
    const source = once(sources, resolve(name), () => ({ name, paths: [], isOutput }));
    if (source.isOutput !== isOutput) throw new InputError(`${name}: name this output folder or files in it, not both`);
    source.paths.push(path);
  }
  return [...sources.values()];
}

async function holdsClass(zip: string, pattern: string | undefined): Promise<boolean> {
  const open: { close(): void }[] = [];
  try {
    const [download] = await readDownloads([zip], NO_SUITE, { pattern }, (each) => open.push(each));
    return download?.attempts[0]?.source === zip;
  } finally {
    for (const each of open) each.close();
  }
}

export async function* entriesOf({ name, paths, isOutput }: Source, options: SourceOptions): AsyncGenerator<Entry> {
  if (isOutput) return yield* storedEntries(name, storedClassOf(currentGrading(name)));
  const intake = await openIntake(paths, NO_SUITE, {
    roster: options.roster,
    pattern: options.pattern,
    filesOnly: true,
  });
  try {
    for (const warning of intake.warnings) options.onWarning?.(warning);
    if (intake.unmatched.length > 0) options.onWarning?.(`these files match no student: ${listed(intake.unmatched)}`);
    for (const submission of intake.submissions) {
      if (submission.state === 'missing') continue;
      const { id, student, team } = submission;
      const unread = (reason: Reason): Code => ({
        files: [],
        reasons: [sayReason(reason, id).replace(`${id}: `, '')],
      });
      const code =
        'read' in submission
          ? await submission
              .read()
              .then(codeOfUpload)
              .catch((error) => unread(reasonFrom(error)))
          : unread(submission.reason);
      yield { id, student, group: team?.id, ...code };
    }
  } finally {
    await intake.close();
  }
}

async function codeOfUpload(upload: Upload): Promise<Code> {
  if (upload.files.some(({ path }) => /(^|\/)store\/gradings\/\d+\.json\.gz$/.test(path)))
    return { files: [], reasons: ['it holds an output folder of aval. Name that folder as a source'] };
  return codeWithNotebooks(await withoutLeftovers(SUPPORT, upload, NO_SUITE, []));
}

/** The code in a file, a folder or an archive. */
export async function readStarter(path: string): Promise<CodeFile[]> {
  const stats = statOf(path);
  if (!stats) throw fileError((m) => m.notFound(path));
  const listing = stats.isDirectory() ? listTree(path).files.filter(({ isLink }) => !isLink) : [listedFile(path)];
  const code = await starterCodeIn((await unpack(path, listing)).files);
  if (code.length === 0) throw new InputError(`${path}: no starter code here. It must be in ${LANGUAGE_NAMES}`);
  return code;
}

/** The starter and provided code of an output folder's suite, if that suite can still be read. */
export async function starterOfOutput(out: string, { onWarning }: SourceOptions): Promise<CodeFile[]> {
  const { loadSuite } = await import('../../suite/load.js');
  const { suitePath } = currentGrading(out);
  const files = await loadSuite(suitePath).then(givenFilesOf, (error): NamedFile[] => {
    if (!(error instanceof AvalError)) throw error;
    onWarning?.(`the suite of ${out} cannot be read at ${suitePath}. If it has starter code, name that with --starter`);
    return [];
  });
  return starterCodeIn(files);
}
