/** Handles a policy that names the file to run. */

import { languageOf } from '../languages/table.js';
import { ReviewError } from '../messages/reasons.js';
import type { NamedFile } from '../model/program.js';
import type { UploadRules } from '../model/suite.js';
import { toText } from '../text/bytes.js';
import { folderOf } from '../text/path.js';
import { clashes, overlay, pathsOf } from './files.js';
import { isSource, matchesName, plainName } from './names.js';

export function findChosen(id: string, files: readonly NamedFile[], entry: string): NamedFile {
  const wanted = entry.normalize('NFC');
  const exact = files.filter(({ path }) => path === wanted);
  const near = files.filter(({ path }) => path.endsWith(`/${wanted}`) || wanted.endsWith(`/${path}`));
  const [only, ...others] = exact.length > 0 ? exact : near;
  if (only && others.length === 0) return only;
  throw new ReviewError(id, { kind: 'unknown-entry', entry, files: pathsOf(files) });
}

/**
 * Gives the chosen file the name `path`, moves the files beside it along with it, and leaves out other main programs.
 */
export function withChosenAsEntry(
  files: readonly NamedFile[],
  chosen: NamedFile,
  path: string,
  suite: UploadRules,
): NamedFile[] {
  const marker = languageOf(chosen.path, suite.languages)?.mainMarker;
  const isRival = (file: NamedFile): boolean =>
    matchesName(file.path, path) ||
    matchesName(file.path, plainName(chosen.path)) ||
    (marker !== undefined && isSource(file.path, suite) && new RegExp(marker, 'm').test(toText(file.content)));
  const others = files.filter((file) => !isRival(file));
  const prefix = folderOf(chosen.path);
  const beside = others
    .filter((file) => file.path.startsWith(prefix))
    .map((file) => ({ ...file, path: folderOf(path) + file.path.slice(prefix.length) }));
  const elsewhere = others.filter(
    (file) => !file.path.startsWith(prefix) && !beside.some((near) => matchesName(file.path, near.path)),
  );
  return overlay([...elsewhere.filter((file) => !clashes(beside, [file])), ...beside], [{ ...chosen, path }]);
}
