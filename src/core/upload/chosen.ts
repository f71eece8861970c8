/** The instructor's word on which of a student's files to run. */
import { posix } from 'node:path';
import { clashes } from '../../node/uploads/unpack.js';
import { languageOf } from '../languages/table.js';
import { InputError } from '../messages/errors.js';
import type { NamedFile } from '../model/program.js';
import { overlay } from './assemble.js';
import { type Assignment, goesBy, isSource, listedPaths, plainName } from './names.js';

export function findChosen(id: string, files: readonly NamedFile[], entry: string): NamedFile {
  const wanted = entry.normalize('NFC');
  const exact = files.filter(({ path }) => path === wanted);
  const near = files.filter(({ path }) => path.endsWith(`/${wanted}`) || wanted.endsWith(`/${path}`));
  const [only, ...others] = exact.length > 0 ? exact : near;
  if (only && others.length === 0) return only;
  throw new InputError(`${id}: the policy names ${entry}, which is not one of these files: ${listedPaths(files)}`);
}

/** The chosen file under the name `path`, with its folder as the top, and without its rivals. */
export function aroundChosen(
  files: readonly NamedFile[],
  chosen: NamedFile,
  path: string,
  suite: Assignment,
): NamedFile[] {
  const marker = languageOf(chosen.path, suite.languages)?.mainMarker;
  const isRival = (file: NamedFile): boolean =>
    goesBy(file.path, path) ||
    goesBy(file.path, plainName(chosen.path)) ||
    (marker !== undefined && isSource(file.path, suite) && new RegExp(marker, 'm').test(file.content.toString()));
  const others = files.filter((file) => !isRival(file));
  const prefix = chosen.path.slice(0, chosen.path.lastIndexOf('/') + 1);
  const beside = others
    .filter((file) => file.path.startsWith(prefix))
    .map((file) => ({ ...file, path: posix.join(posix.dirname(path), file.path.slice(prefix.length)) }));
  const elsewhere = others.filter(
    (file) => !file.path.startsWith(prefix) && !beside.some((near) => goesBy(file.path, near.path)),
  );
  return overlay([...elsewhere.filter((file) => !clashes(beside, [file])), ...beside], [{ ...chosen, path }]);
}
