/**
 * Decides which notebooks of an upload are the work, and puts a Python file in the place of each. A source file comes
 * before a notebook, unless it is the notebook's own export, a module that the notebook imports, or the starter.
 */
import type { SupportFiles } from '../../host.js';
import { ReviewError } from '../../messages/reasons.js';
import type { NamedFile } from '../../model/program.js';
import type { UploadRules } from '../../model/suite.js';
import type { Repair, Upload } from '../../model/upload.js';
import { NOTEBOOK_NAME } from '../../source/cells.js';
import { isImportedBy, outlineOf } from '../../source/outline.js';
import { toBytes, toText } from '../../text/bytes.js';
import { toUtf8 } from '../../text/encoding.js';
import { folderOf } from '../../text/path.js';
import { findChosen } from '../chosen.js';
import { pathsOf } from '../files.js';
import { expectedPaths, isProvided, isSource, isStarter, matchesName, plainName } from '../names.js';
import { readNotebook } from './read.js';
import { type Script, scriptOf } from './script.js';

export interface Notebook {
  readonly original: NamedFile;
  /** The Python file that is made from it. */
  readonly file: NamedFile;
  readonly script: Script;
}

/** An upload and its rules, with Python files in the place of notebooks. */
export interface Conversion {
  readonly upload: Upload;
  readonly rules: UploadRules;
  readonly converted: readonly Notebook[];
  /** The paths of the notebooks that have code and were not converted. */
  readonly unused: readonly string[];
  /** The paths of the modules that may be the work, with a notebook that only tries them out. */
  readonly modules: readonly string[];
}

const MAX_LISTED_LINES = 3;

export async function convertNotebooks(support: SupportFiles, given: UploadRules, upload: Upload): Promise<Conversion> {
  const rules = rulesForScripts(given);
  const { id, files, runAsIs, chosenByStaff } = upload;
  const unchanged = { upload, rules, converted: [], unused: [], modules: [] };
  const own = files.filter(({ path }) => !isProvided(path, rules));
  const all = own.filter(({ path }) => NOTEBOOK_NAME.test(path));
  if (all.length === 0 || !isSource('.py', rules)) return unchanged;
  const name = runAsIs ?? chosenByStaff;
  if (name !== undefined && !NOTEBOOK_NAME.test(name)) return unchanged;
  const candidates = name === undefined ? all.filter((file) => !isCheckpoint(file, all)) : [findChosen(id, all, name)];
  const readable = candidates.flatMap((file) => notebookOf(file) ?? []);
  const written = readable.filter(({ file }) => codeOf(file) !== '' && !isStarter(file, rules));
  const sources = own.filter(({ path }) => isSource(plainName(path), rules));
  const work = name === undefined ? sources.filter((file) => codeOf(file) !== '' && !isStarter(file, rules)) : [];

  const unreadable = candidates.find((file) => !readable.some(({ original }) => original === file));
  if (unreadable && work.length + written.length === 0)
    throw new ReviewError(id, {
      kind: 'unreadable-notebook',
      path: unreadable.path,
      ...readNotebook(unreadable.content),
    });

  const exports = work.filter((file) => written.some((notebook) => codeOf(notebook.file) === codeOf(file)));
  const others = work.filter((file) => !exports.includes(file));
  const expectedNames = (file: NamedFile): string[] =>
    expectedPaths(rules).filter((path) => !isProvided(path, rules) && matchesName(file.path, path));
  const isFree = ({ file }: Notebook): boolean =>
    !others.some(({ path }) => [file.path, ...expectedNames(file)].some((taken) => matchesName(path, taken)));
  const asked = written.filter((notebook) => isFree(notebook) && expectedNames(notebook.file).length > 0);
  const modules: NamedFile[] = [];
  for (const file of asked.length === 0 && written.every(isFree) ? others : []) {
    const isImported = await isImportedBy(support, [...written.map((each) => each.file), ...others], file.path);
    if (isImported && expectedNames(file).length === 0 && (await outlineOf(support, file)).onlyDefines)
      modules.push(file);
  }
  const chosen = others.length > modules.length ? asked : written;
  // An empty or untouched notebook is run only when there is nothing else.
  const isAlone = chosen.length === 0 && (name !== undefined || sources.length === 0);
  const converted = isAlone ? readable.slice(0, 1) : chosen;
  const twins = converted.filter(({ file }) =>
    converted.some((other) => other.file !== file && other.file.path === file.path),
  );
  if (twins.length > 0)
    throw new ReviewError(id, { kind: 'several-programs', files: twins.map(({ original }) => original.path) });

  const repairs: Repair[] = [...(upload.repairs ?? [])];
  const kept = files.flatMap((file) => {
    const notebook = converted.find(({ original }) => original === file);
    if (notebook) return notebook.file;
    const twin = converted.find((each) => exports.includes(file) && codeOf(each.file) === codeOf(file));
    if (twin) repairs.push({ kind: 'left-out-copy', path: file.path, original: twin.original.path });
    const isIdle = all.includes(file) && file !== unreadable && !written.some(({ original }) => original === file);
    return twin || isIdle || converted.some((each) => each.file.path === file.path) ? [] : file;
  });
  for (const { original, script } of converted) {
    for (const place of script.leftOut.slice(0, MAX_LISTED_LINES))
      repairs.push({ kind: 'left-out-command', path: original.path, place });
  }
  const path = converted[0]?.file.path;
  return {
    upload: { ...upload, files: kept, repairs, runAsIs: runAsIs && path, chosenByStaff: chosenByStaff && path },
    rules,
    converted,
    unused: written.filter((notebook) => !converted.includes(notebook)).map(({ original }) => original.path),
    modules: pathsOf(converted.length > 0 ? modules : []),
  };
}

/** The suite's `entry` and `starter` may be notebooks too. */
function rulesForScripts(rules: UploadRules): UploadRules {
  const { entry, starter, perLanguage } = rules;
  const named = [...(perLanguage ?? [])].map(([id, own]) => [id, { ...own, entry: scriptPathOf(own.entry) }] as const);
  return {
    ...rules,
    entry: scriptPathOf(entry),
    starter: starter?.map((file) => (NOTEBOOK_NAME.test(file.path) && notebookOf(file)?.file) || file),
    ...(perLanguage && { perLanguage: new Map(named) }),
  };
}

function scriptPathOf(path: string | undefined): string | undefined {
  return path?.replace(NOTEBOOK_NAME, '.py');
}

function notebookOf(original: NamedFile): Notebook | undefined {
  const reading = readNotebook(original.content);
  if (!('cells' in reading)) return undefined;
  const script = scriptOf(original.path, reading.cells);
  const path = scriptPathOf(original.path) ?? original.path;
  return { original, script, file: { path, content: toBytes(script.text) } };
}

/** A copy that was taken out of `.ipynb_checkpoints`. That folder itself is never read. */
function isCheckpoint({ path }: NamedFile, all: readonly NamedFile[]): boolean {
  const original = path.replace(/-checkpoint(?=\.ipynb$)/, '');
  return (
    original !== path &&
    all.some((other) => folderOf(path).startsWith(folderOf(other.path)) && matchesName(other.path, original))
  );
}

/** What is left without the lines that an export adds or changes: comments, magics and Colab's text cells. */
function codeOf({ content }: NamedFile): string {
  const text = toText(toUtf8(content).content).replaceAll('\r\n', '\n');
  const fromColab = /^Automatically generated by Colab/m.test(text);
  return (fromColab ? text.replace(/(?<=^#.*\n|\n\n)"""[\s\S]*?"""$/gm, '') : text)
    .split('\n')
    .filter((line) => !/^\s*(#|$|pass {2}#|get_ipython\(\)\.)/.test(line))
    .map((line) => line.trimEnd())
    .join('\n');
}
