import { posix } from 'node:path';
import { LANGUAGES, languageOf } from '../../core/languages/table.js';
import type { UploadRules } from '../../core/model/suite.js';
import { NOTEBOOK_NAME } from '../../core/source/cells.js';
import { splitTop } from '../../core/text/path.js';
import { ARCHIVE_NAME } from '../../core/upload/formats.js';
import { isSource } from '../../core/upload/names.js';
import type { ListedFile } from '../../node/uploads/listing.js';
import type { Layout } from './layout.js';

/** Archives and notebooks count as a student's work, even when aval cannot open them. */
const PACKED = new RegExp(`${ARCHIVE_NAME.source}|${NOTEBOOK_NAME.source}`, 'i');

/** `ID/…`, `ID.py` and `ID.zip`. */
export function plain(suite: UploadRules): Layout {
  return {
    name: 'one entry a student',
    claim(file) {
      const [top, rest] = splitTop(file.path);
      if (isStray(file, suite) || top === '' || top === '..') return [];
      if (rest !== undefined) return [{ id: top, attempt: `${top}/`, path: rest }];
      return [{ id: idInName(top), attempt: top, path: top, namedForStudent: true }];
    },
  };
}

/** A file at the top that cannot be a program, such as a README or a roster. */
export function isStray({ path }: ListedFile, suite: UploadRules): boolean {
  const name = path.replace(/\.txt$/i, '');
  return !(path.includes('/') || PACKED.test(path) || isSource(name, suite) || languageOf(name, LANGUAGES));
}

export function idInName(name: string): string {
  return PACKED.test(name) ? name.replace(PACKED, '') : posix.parse(name.replace(/(?<=\.\w+)\.txt$/i, '')).name;
}
