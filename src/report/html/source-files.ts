import type { NamedFile } from '../../core/model/program.js';
import { decode } from '../../core/text/decode.js';
import type { SourceFile } from './class-data.js';

/** The limit for all of a submission's files together. */
const SHOWN_BYTES = 256 * 1024;

/** A submission's files, with those that were run first. A file's text is included if it fits within the limit. */
export function sourceFiles(files: readonly NamedFile[], entries: readonly string[]): SourceFile[] {
  let room = SHOWN_BYTES;
  return files
    .toSorted((a, b) => Number(entries.includes(b.path)) - Number(entries.includes(a.path)))
    .map(({ path, content }) => {
      const shown = content.length <= room && !content.includes(0);
      if (shown) room -= content.length;
      return { path, bytes: content.length, ...(shown && { text: decode(content) }) };
    });
}
