import { join, resolve } from 'node:path';
import { InputError } from '../core/messages/errors.js';
import { once } from '../core/once.js';
import { compareText } from '../core/text/natural-order.js';
import { digest } from '../node/files/fingerprint.js';
import { listFolder, readLimited, statOf } from '../node/files/read.js';
import { splitSheetPath } from '../node/files/sheet.js';
import { type Grading, marksOf } from '../store/grading.js';
import type { Marking, SheetRow } from '../store/marking.js';
import { MAX_MARKER_FILE_BYTES, readMarkerFile } from './marker-file.js';
import type { MarkedClass, MarkSource } from './model.js';
import { readMarkSheet } from './sheet.js';

export interface ReadMarks {
  readonly sources: readonly MarkSource[];
  /** Those of `previous`, and the new ones. */
  readonly sheetRows: readonly SheetRow[];
  readonly inputs: Marking['inputs'];
  readonly warnings: readonly string[];
}

const MARKS_FILE = /\.(json|csv|tsv|xlsx)$/i;
/** A spreadsheet makes these beside a file that is open. */
const LOCK_FILE = /^(~\$|\.)/;
/** aval cannot read these, and they probably hold marks. */
const OTHER_SHEET = /\.(xls|xlsm|ods|numbers)$/i;

/** Where `aval mark` saves, unless it is told another folder. */
export function defaultMarksFolder(report: string): string {
  return join(report, 'marks');
}

/** Reads sheets, markers' files, and folders of them. `previous` is from the last grading. */
export async function readMarks(paths: readonly string[], marked: MarkedClass, previous?: Marking): Promise<ReadMarks> {
  const sheetRows = new Map(previous?.sheetRows.map((each) => [`${each.row} ${each.id}`, each]));
  // A marker has seen the files of the last grading. Files that arrive with this one are new to them, also when the
  // student had none: a zero for missing work must not pass as the mark of the late work.
  const seen = new Map(
    [...marked.works, ...(previous?.works ?? [])].flatMap(({ ids, files }) => ids.map((id) => [id, files])),
  );
  const filesFor = (id: string, row: string): string =>
    once(sheetRows, `${row} ${id}`, () => ({ id, row, files: seen.get(id) ?? '' })).files;
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const sources: MarkSource[] = [];
  const inputs: string[] = [];
  for (const path of marksFilesIn(paths, warn)) {
    inputs.push(hashOf(path));
    if (/\.json$/i.test(path)) sources.push({ ...readMarkerFile(path, marked.suite), path });
    else sources.push(await readMarkSheet(path, marked, filesFor, warn));
  }
  return { sources, sheetRows: [...sheetRows.values()], inputs, warnings };
}

/** The files of marks that a grading did not read, or that have changed since. */
export function changedMarks(report: string, { given, marking }: Grading): string[] {
  return marking ? marksFilesOf(report, given).filter((path) => !marking.inputs.includes(hashOf(path))) : [];
}

/** The files of marks that exist now, in the paths that a grading was given and in its output folder. */
export function marksFilesOf(report: string, given: Grading['given']): string[] {
  const paths = [defaultMarksFolder(report), ...marksOf(given)];
  return marksFilesIn(paths.filter((path) => statOf(splitSheetPath(path).file)));
}

function hashOf(path: string): string {
  return digest(readLimited(splitSheetPath(path).file, MAX_MARKER_FILE_BYTES)).slice(0, 16);
}

/** Each file once. The subfolders of a folder are not read. */
export function marksFilesIn(paths: readonly string[], warn = (_: string): void => {}): string[] {
  const files = paths.flatMap((path) => {
    const stats = statOf(splitSheetPath(path).file);
    if (!stats) throw new InputError(`${path}: no such file or folder of marks`);
    if (!stats.isDirectory()) return [path];
    const names = listFolder(path)
      .flatMap(({ name }) => (LOCK_FILE.test(name) ? [] : name))
      .sort(compareText);
    for (const name of names.filter((each) => OTHER_SHEET.test(each)))
      warn(`${join(path, name)} is not read. If it holds marks, save it as CSV or .xlsx`);
    const found = names.filter((name) => MARKS_FILE.test(name));
    if (found.length === 0) warn(`${path} holds no sheet and no marker's file. Its subfolders are not read`);
    return found.map((name) => join(path, name));
  });
  return [...new Map(files.map((path) => [resolve(path), path])).values()];
}
